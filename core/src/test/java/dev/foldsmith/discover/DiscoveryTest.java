package dev.foldsmith.discover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.BuiltinVerifier;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiscoveryTest {
    private static final Discovery DISCOVERY = new Discovery(new Profitability(Toolchain.discover()));

    /** A source of the arguments, whose instructions are separated by semicolons. */
    private static Pair source(String type, String arguments, String body) {
        String function = "(" + arguments + ") {\n" + body.replace(";", "\n") + "\nret " + type + " %r\n}\n";
        return PairParser.parse("define " + type + " @src" + function + "define " + type + " @tgt" + function);
    }

    private static Finding find(Pair source, Method method) {
        return DISCOVERY.find(
                source, new Discovery.Plan(Set.of(method), 2000, 600_000, CostOptions.DEFAULT), Adviser.NONE);
    }

    private static String target(Pair source, Method method) {
        Finding finding = find(source, method);
        assertThat(finding).isInstanceOf(Finding.Found.class);
        Pair pair = ((Finding.Found) finding).pair();
        assertThat(new BuiltinVerifier()
                        .verify(Claim.of(pair), Effort.of(1000), true)
                        .holds())
                .isTrue();
        return new Printer(pair.layout()).add("tgt", pair.target()).toString();
    }

    @Test
    void solvesAThresholdThatTheSourceDoesNotName() {
        Pair source = source("i1", "i32 %x", "%q = udiv i32 %x, 1000; %r = icmp ugt i32 %q, 76");
        assertThat(target(source, Method.SYNTHESIS)).contains("icmp ugt i32 %x, 76999");
    }

    @Test
    void solvesAFactorAndAnOffsetTogether() {
        Pair source = source(
                "i16", "i16 %x", "%a = add i16 %x, 11; %b = mul i16 %a, 37; %c = add i16 %b, 5; %r = mul i16 %c, 23");
        assertThat(target(source, Method.SYNTHESIS)).contains("mul i16 %x, 851", "9476");
    }

    @Test
    void isFreeWhereTheSourceIsUndefined() {
        Pair source = source(
                "i32", "i32 %x", "%c = icmp ult i32 %x, 700; call void @llvm.assume(i1 %c); %r = urem i32 %x, 900");
        assertThat(target(source, Method.SYNTHESIS)).contains("ret i32 %x");
    }

    @Test
    void isNotMisledByAnInputThatNoTestHits() {
        Pair source = source(
                "i32",
                "i32 %x",
                "%m = mul i32 %x, 48271; %c = icmp eq i32 %m, 123456789; %r = select i1 %c, i32 0, i32 %x");
        assertThat(target(source, Method.SYNTHESIS)).contains("icmp", "select").doesNotContain("mul");
    }

    @Test
    void theWalkAloneShortensAProgram() {
        Pair source = source(
                "i32",
                "i32 %x, i32 %y",
                "%a = and i32 %x, %y; %o = or i32 %x, %y; %s = sub i32 %o, %a; %r = xor i32 %s, %y");
        assertThat(target(source, Method.STOCHASTIC)).contains("ret i32 %x");
    }

    @Test
    void aTargetThatReadsAnInputTwiceIsSafeForUndef() {
        Pair source = source("i32", "i32 %x", "%t = call i32 @llvm.cttz.i32(i32 %x, i1 true); %r = shl i32 1, %t");
        assertThat(target(source, Method.SYNTHESIS)).contains("freeze i32 %x");
    }

    @Test
    void findsNothingForWhatIsCheapestOrNeverDefined() {
        assertThat(find(source("i32", "i32 %x, i32 %y", "%r = add i32 %x, %y"), Method.SYNTHESIS))
                .isInstanceOf(Finding.Nothing.class);
        assertThat(find(source("i8", "i8 %x", "%r = shl i8 %x, 9"), Method.SYNTHESIS))
                .isInstanceOf(Finding.Nothing.class);
    }

    @Test
    void aSwappedComparisonIsNoTarget() {
        Pair source = source("i1", "i32 %x, i32 %y", "%r = icmp ugt i32 %x, %y");
        assertThat(find(source, Method.SYNTHESIS)).isInstanceOf(Finding.Nothing.class);
    }

    @Test
    void refusesFloats() {
        assertThatThrownBy(() -> find(source("float", "float %x", "%r = fneg float %x"), Method.SYNTHESIS))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("integer");
    }

    @Test
    void aMoveThatSucceedsIsDrawnMoreOftenAndNoneDiesOut() {
        MoveWeights weights = new MoveWeights();
        IntStream.range(0, 50).forEach(_ -> weights.observe(Mutations.Move.SWAP, true));
        SplittableRandom random = new SplittableRandom(0);
        List<Mutations.Move> drawn =
                Stream.generate(() -> weights.draw(random)).limit(1000).toList();
        assertThat(Collections.frequency(drawn, Mutations.Move.SWAP)).isGreaterThan(700);
        assertThat(drawn).contains(Mutations.Move.values());
    }
}
