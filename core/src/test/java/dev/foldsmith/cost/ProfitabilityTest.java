package dev.foldsmith.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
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

    private enum Expectation {
        PAYS,
        LOSES
    }

    /** The rule of a file, whose note {@code constant} is the value of C. */
    private static Rule rule(String name) {
        IrFile file = IrFile.read("cost/" + name);
        return rule(file, Integer.parseInt(file.notes().get("constant")));
    }

    /** The source's assumes are the conditions, and C is a symbolic constant. Costs do not depend on soundness. */
    private static Rule rule(IrFile file, int constant) {
        Pair pair = PairParser.parse(file.text().replaceAll("(?m)^(define .*) %C", "$1 immarg %C"));
        List<Value> conditions = pair.source().assumes().stream()
                .map(assume -> assume.operand(0))
                .toList();
        return Rule.of(
                new Claim(pair.map(Function::withoutAssumes), conditions), Map.of("C", Literal.of(Type.I32, constant)));
    }

    private static Pricing judge(Rule rule, Policy policy) {
        return PROFITABILITY.judge(rule, new CostOptions(policy, "x86_64", ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fewer-uops",
                "more-uops",
                "tie-fewer-instructions",
                "tie-more-instructions",
                "constant-arithmetic",
                "any-divisor",
                "power-of-two-divisor",
                "odd-divisor"
            })
    void aRulePaysByDefaultWhereItsFileSaysSo(String name) {
        Pricing pricing = judge(rule(name), Policy.DEFAULT);
        assertThat(pricing.pays() ? Expectation.PAYS : Expectation.LOSES)
                .as(pricing.reason())
                .isEqualTo(IrFile.read("cost/" + name).notes().expected(Expectation.class));
    }

    @Test
    void fewerUopsPayAndMoreDoNotUnlessTheCheckIsOff() {
        assertThat(judge(rule("fewer-uops"), Policy.STRICT).pays()).isTrue();
        Pricing loss = judge(rule("more-uops"), Policy.DEFAULT);
        assertThat(loss.model()).isEqualTo("llvm-mca, x86_64 skylake");
        assertThat(loss.reason())
                .contains(
                        loss.after().uops() + " uOps",
                        "the source " + loss.before().uops());
        assertThat(judge(rule("more-uops"), Policy.OFF).pays()).isTrue();
    }

    @Test
    void aTieInUopsIsSettledByInstructions() {
        assertThat(judge(rule("tie-fewer-instructions"), Policy.STRICT).reason())
                .contains("strict");
        assertThat(judge(rule("tie-more-instructions"), Policy.DEFAULT).reason())
                .contains("3 IR instructions, the source 2");
    }

    @Test
    void theIrPolicyCountsInstructionsAlone() {
        Pricing divides = judge(rule("any-divisor"), Policy.IR);
        assertThat(divides.model()).isEqualTo("IR instruction count");
        assertThat(divides.before().uops()).isNull();
        assertThat(judge(rule("constant-arithmetic"), Policy.IR).pays()).isTrue();
        assertThat(judge(rule("tie-fewer-instructions"), Policy.IR).pays()).isTrue();
        assertThat(judge(rule("tie-more-instructions"), Policy.IR).reason())
                .isEqualTo("the target costs 3 instructions, the source 2");
    }

    @Test
    void arithmeticOnConstantsIsFree() {
        Pricing pricing = judge(rule("constant-arithmetic"), Policy.DEFAULT);
        assertThat(pricing.after()).isEqualTo(pricing.before());
    }

    @Test
    void aRuleThatPaysOnlyForItsOwnConstantNeedsItsCondition() {
        assertThat(judge(rule("any-divisor"), Policy.DEFAULT).reason()).contains("other constants");
    }

    @Test
    void withoutLlvmMcaInstructionsAreCountedAndTheResultSaysSo() {
        Pricing pricing =
                new Profitability(TOOLS.without(Tool.LLVM_MCA)).judge(rule("fewer-uops"), CostOptions.DEFAULT);
        assertThat(pricing.model()).isEqualTo("IR instruction count, because llvm-mca was not found");
        assertThat(pricing.before().uops()).isNull();
        assertThat(pricing.before().instructions() - pricing.after().instructions())
                .isEqualTo(2);
        assertThat(pricing.pays()).isTrue();
    }

    @Test
    void measuringAheadChangesNoPricing() {
        List<Rule> rules = List.of(rule("fewer-uops"), rule("odd-divisor"));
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
            Function function = new Bindings(rule(IrFile.read("cost/mixed-instructions"), constant))
                    .own()
                    .source();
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

    @ParameterizedTest
    @ValueSource(strings = {"x86_64", "aarch64"})
    void aLibraryCallCostsMoreThanAFewInstructions(String target) {
        Pair pair = PairParser.parse("""
            define double @src(double %x) {
              %r = frem double %x, 1.0
              ret double %r
            }
            define double @tgt(double %x) {
              %whole = call double @llvm.trunc.f64(double %x)
              %r = fsub double %x, %whole
              ret double %r
            }""");
        Pricing pricing = new Profitability(Toolchain.discover())
                .judge(List.of(pair), new CostOptions(CostOptions.Policy.STRICT, target, ""))
                .getFirst();
        assertThat(pricing.before().uops()).isGreaterThan(pricing.after().uops());
    }

    @Test
    void aTieInUopsGoesToTheSideWithFewerCalls() {
        Pair pair = PairParser.parse("""
        define float @src(float %x) {
          %r = frem nsz ninf float %x, 1.0
          ret float %r
        }
        define float @tgt(float %x) {
          %whole = call float @llvm.trunc.f32(float %x)
          %r = fsub float %x, %whole
          ret float %r
        }""");
        Pricing pricing = new Profitability(Toolchain.discover())
                .judge(List.of(pair), CostOptions.DEFAULT)
                .getFirst();
        assertThat(pricing.after().uops()).isEqualTo(pricing.before().uops());
        assertThat(pricing.pays()).isTrue();
    }
}
