package dev.foldsmith.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.cost.CostOptions.Policy;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfitabilityTest {
    private static final Toolchain TOOLS = Toolchain.discover();
    private static final Profitability PROFITABILITY = new Profitability(TOOLS);
    private static final String LONG = "%o = or i32 %x, %y\n%q = udiv i32 %o, %y\n%r = mul i32 %q, %x";
    private static final String SHORT = "%r = xor i32 %x, %y";

    /** The source's assumes are the conditions, and C is bound to the given value. Costs do not depend on soundness. */
    private static Rule rule(String source, String target, int constant) {
        String header = "(i32 %x, i32 %y, i32 immarg %C) {\n";
        Pair pair = PairParser.parse("define i32 @src" + header + source + "\nret i32 %r\n}\ndefine i32 @tgt" + header
                + target + "\nret i32 %r\n}");
        List<Value> conditions = pair.source().assumes().stream()
                .map(assume -> assume.operand(0))
                .toList();
        return Rule.of(
                new Claim(pair.map(Function::withoutAssumes), conditions), Map.of("C", Literal.of(Type.I32, constant)));
    }

    private static Pricing judge(Rule rule, Policy policy) {
        return PROFITABILITY.judge(rule, new CostOptions(policy, "x86_64", ""));
    }

    @Test
    void fewerUopsPayAndMoreDoNotUnlessTheCheckIsOff() {
        assertThat(judge(rule(LONG, SHORT, 0), Policy.STRICT).pays()).isTrue();
        Pricing loss = judge(rule(SHORT, LONG, 0), Policy.DEFAULT);
        assertThat(loss.pays()).isFalse();
        assertThat(loss.model()).isEqualTo("llvm-mca, x86_64 skylake");
        assertThat(loss.reason())
                .contains(
                        loss.after().uops() + " uOps",
                        "the source " + loss.before().uops());
        assertThat(judge(rule(SHORT, LONG, 0), Policy.OFF).pays()).isTrue();
    }

    @Test
    void aTieInUopsIsSettledByInstructions() {
        String twoSteps = "%a = add i32 %x, 1\n%r = add i32 %a, 2";
        String oneStep = "%r = add i32 %x, 3";
        assertThat(judge(rule(twoSteps, oneStep, 0), Policy.DEFAULT).pays()).isTrue();
        assertThat(judge(rule(twoSteps, oneStep, 0), Policy.STRICT).reason()).contains("strict");
        assertThat(judge(rule(oneStep, twoSteps, 0), Policy.DEFAULT).reason())
                .contains("3 IR instructions, the source 2");
    }

    @Test
    void arithmeticOnConstantsIsFree() {
        Pricing pricing = judge(
                rule("%r = add i32 %x, %C", "%n = mul i32 %C, %C\n%k = udiv i32 %n, %C\n%r = add i32 %x, %k", 9),
                Policy.DEFAULT);
        assertThat(pricing.after()).isEqualTo(pricing.before());
        assertThat(pricing.pays()).isTrue();
    }

    @Test
    void aRuleThatPaysOnlyForItsOwnConstantNeedsItsCondition() {
        String source = "%a = and i32 %x, %C\n%r = xor i32 %a, %y";
        String target = "%r = urem i32 %x, %C";
        String powerOfTwo =
                "%n = call i32 @llvm.ctpop(i32 %C)\n%c = icmp eq i32 %n, 1\ncall void @llvm.assume(i1 %c)\n";
        assertThat(judge(rule(source, target, 16), Policy.DEFAULT).reason()).contains("other constants");
        assertThat(judge(rule(powerOfTwo + source, target, 16), Policy.DEFAULT).pays())
                .isTrue();
    }

    @Test
    void withoutLlvmMcaInstructionsAreCountedAndTheResultSaysSo() {
        Pricing pricing =
                new Profitability(TOOLS.without(Tool.LLVM_MCA)).judge(rule(LONG, SHORT, 0), CostOptions.DEFAULT);
        assertThat(pricing.model()).isEqualTo("IR instruction count, because llvm-mca was not found");
        assertThat(pricing.before().uops()).isNull();
        assertThat(pricing.before().instructions() - pricing.after().instructions())
                .isEqualTo(2);
        assertThat(pricing.pays()).isTrue();
    }

    @Test
    void measuringAheadChangesNoPricing() {
        List<Rule> rules = List.of(rule(LONG, SHORT, 0), rule(SHORT, "%r = urem i32 %x, %C", 7));
        Profitability ahead = new Profitability(TOOLS);
        ahead.measureAhead(rules, CostOptions.DEFAULT);
        for (Rule rule : rules) {
            assertThat(ahead.judge(rule, CostOptions.DEFAULT))
                    .isEqualTo(new Profitability(TOOLS).judge(rule, CostOptions.DEFAULT));
        }
    }

    @Test
    void anUnknownTargetOrCpuIsAProblem() {
        assertThat(PROFITABILITY
                        .problem(new CostOptions(Policy.DEFAULT, "vax", ""))
                        .orElseThrow())
                .contains("vax", "aarch64");
        assertThat(PROFITABILITY
                        .problem(new CostOptions(Policy.DEFAULT, "x86_64", "skylight"))
                        .orElseThrow())
                .contains("skylight");
        assertThat(PROFITABILITY.problem(new CostOptions(Policy.DEFAULT, "arm64", "cortex-a72")))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"x86_64", "aarch64"})
    void theSumOverInstructionsIsWhatLlvmMcaGivesForTheWholeFunction(String target) throws Unmeasurable {
        Machine machine =
                Machine.of(new CostOptions(Policy.DEFAULT, target, "")).orElseThrow();
        UopCounter counter = new UopCounter(TOOLS);
        for (int constant : new int[] {1, 7, 200, -129, 65_535, 1 << 30}) {
            String body =
                    "%a = xor i32 %x, %C\n%b = call i32 @llvm.fshl(i32 %a, i32 %a, i32 %C)\n%c = call i32 @llvm.uadd.sat(i32 %b, i32 %y)\n%r = srem i32 %c, %C";
            Function function = new Bindings(rule(body, SHORT, constant)).own().source();
            String assembly = run(
                    Tool.LLC,
                    machine,
                    "-O3",
                    new Printer(Layout.DEFAULT).add("f", function).toString());
            assertThat(run(Tool.LLVM_MCA, machine, "-iterations=1", assembly))
                    .containsPattern("Total uOps: +"
                            + counter.count(machine, List.of(function)).getFirst() + "\n");
        }
    }

    private static String run(Tool tool, Machine machine, String option, String input) {
        List<String> arguments =
                List.of(machine.arguments().get(0), machine.arguments().get(1), option);
        return ChildProcess.run(TOOLS.find(tool).orElseThrow(), arguments, input, Duration.ofMinutes(1))
                .output();
    }
}
