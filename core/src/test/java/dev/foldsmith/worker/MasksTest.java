package dev.foldsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.workflow.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shuffle masks that stand for many. {@code V} is a vector of two lanes. */
class MasksTest {
    private static final String SIGNATURE = "V (V %x, V %y)";
    private static final String SUM_OF_SHUFFLES =
            "%a = shufflevector V %x, V poison, FIRST|%b = shufflevector V %y, V poison, SECOND|%r = add V %a, %b|ret V %r";

    private static String pair(String source, String target) {
        return Examples.pair(SIGNATURE, source, target).replace("V", "<2 x i8>");
    }

    private static String mask(int first, int second) {
        return "<2 x i32> <i32 %s, i32 %s>".formatted(first < 0 ? "poison" : first, second < 0 ? "poison" : second);
    }

    /** Whether the rule fires. Any rewrite is proved. */
    private static boolean rewrites(Rule rule, String body) {
        Pair host = PairParser.parse(pair(body, body));
        Optional<Function> result = Coverage.rewrite(rule, host, Rules.VERIFIER);
        result.ifPresent(after -> assertThat(Rules.VERIFIER
                        .verify(Claim.of(host.withTarget(after)), Effort.of(5000), false)
                        .holds())
                .as(body)
                .isTrue());
        return result.isPresent();
    }

    private static List<String> allMasks() {
        List<String> masks = new ArrayList<>();
        IntStream.range(-1, 4)
                .forEach(first -> IntStream.range(-1, 4).forEach(second -> masks.add(mask(first, second))));
        return masks;
    }

    @Test
    void aMaskThatTheTargetPassesOnMayBeAnyButMustBeOne() {
        Outcome outcome = Examples.run(pair(
                SUM_OF_SHUFFLES.replaceAll("FIRST|SECOND", mask(1, 0)),
                "%s = add V %x, %y|%r = shufflevector V %s, V poison, " + mask(1, 0) + "|ret V %r"));
        Rule rule = Rule.parse(outcome.rule().toString());

        assertThat(rule.text()).startsWith("shufflevector(x, poison, M) + shufflevector(y, poison, M) =>");
        assertThat(allMasks()).allMatch(mask -> rewrites(rule, SUM_OF_SHUFFLES.replaceAll("FIRST|SECOND", mask)));
        assertThat(rewrites(rule, SUM_OF_SHUFFLES.replace("FIRST", mask(1, 0)).replace("SECOND", mask(0, 1))))
                .isFalse();
        assertThat(outcome.proof()).contains(mask(1, 0)).doesNotContain("open");
        assertThat(outcome.rulePricing().model()).startsWith("llvm-mca");
    }

    @Test
    void eachLaneTakesThePicksThatGiveTheSameResult() {
        String source = "%a = shufflevector V %x, V poison, " + mask(0, 0) + "|%b = shufflevector V %y, V poison, "
                + mask(1, 1) + "|%r = shufflevector V %a, V %b, MASK|ret V %r";
        Rule rule = Examples.run(pair(
                        source.replace("MASK", mask(1, 2)),
                        "%r = shufflevector V %x, V %y, " + mask(0, 3) + "|ret V %r"))
                .rule();

        assertThat(rule.text()).startsWith("M in [0..1, 2..3] |= ");
        assertThat(allMasks().stream().filter(mask -> rewrites(rule, source.replace("MASK", mask))))
                .hasSize(9)
                .contains(mask(0, 3), mask(-1, 2));
    }

    private static Verdict.Kind verdict(String source, String target) {
        String open = mask(0, 1) + " open [0..1, 0..1]";
        Pair pair = PairParser.parse(pair(source.replace("MASK", open), target.replace("MASK", open)));
        return Rules.VERIFIER.verify(Claim.of(pair), Effort.of(1000), false).kind();
    }

    @Test
    void aPickThatIsWrongInOneLaneRefutes() {
        assertThat(verdict("%r = shufflevector V %x, V poison, MASK|ret V %r", "ret V %x"))
                .isEqualTo(Verdict.Kind.INVALID);
    }

    /** Each is right where both lanes pick alike, and wrong for the instance's own mask. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "%a = shufflevector V %x, V poison, MASK|%r = shufflevector V %a, V poison, <2 x i32> <i32 1, i32 0>|ret V %r",
                "%a = shufflevector V %x, V poison, MASK|%w = bitcast V %a to i16|%s = call i16 @llvm.bswap(i16 %w)|%r = bitcast i16 %s to V|ret V %r"
            })
    void lanesThatMeetAreNotProvedOneByOne(String source) {
        assertThat(verdict(source, "%r = shufflevector V %x, V poison, MASK|ret V %r"))
                .isEqualTo(Verdict.Kind.UNSUPPORTED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%f = freeze V %x|%r = shufflevector V %f, V poison, MASK|ret V %r",
                "%a = shufflevector V %x, V poison, MASK|%r = udiv V %y, %a|ret V %r"
            })
    void aChoiceBeforeTheShuffleOrATrapAfterItJoinsTheLanes(String body) {
        assertThat(verdict(body, body)).isEqualTo(Verdict.Kind.UNSUPPORTED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[0..1]", "[1, 1]", "[0..4, 1]", "[0, x]"})
    void anOpenMaskMustFitItsShuffle(String picks) {
        String body = "%r = shufflevector V %x, V %y, " + mask(0, 1) + " open ";
        assertThatThrownBy(() -> PairParser.parse(pair(body + picks + "|ret V %r", "ret V %x")))
                .isInstanceOf(Refusal.class);
    }
}
