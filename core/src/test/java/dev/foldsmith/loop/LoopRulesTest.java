package dev.foldsmith.loop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import dev.foldsmith.clock.Deadline;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.discover.Adviser;
import dev.foldsmith.discover.Discovery;
import dev.foldsmith.discover.Finding;
import dev.foldsmith.discover.Method;
import dev.foldsmith.export.Exporter;
import dev.foldsmith.host.HostModule;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.mine.Attempt;
import dev.foldsmith.mine.Census;
import dev.foldsmith.mine.Prospector;
import dev.foldsmith.mine.Tree;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.worker.Examples;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class LoopRulesTest {
    private static final Toolchain TOOLS = Toolchain.discover().without(Tool.ALIVE_TV);
    private static final Prover PROVER = new Prover(TOOLS);
    private static final List<String> NAMES = List.of("count-ones", "bit-length", "reverse-bits", "repeated-addition");

    private static Rule rule(String name) {
        return requireNonNull(Examples.outcome("loops/" + name).rule());
    }

    private static String run(Path program, String input, String... arguments) {
        ChildProcess.Result result = ChildProcess.run(program, List.of(arguments), input, Duration.ofMinutes(5));
        assertThat(result.succeeded()).as(result.errors()).isTrue();
        return result.output();
    }

    private static String clang(String input, String... arguments) {
        return run(TOOLS.find(Tool.CLANG).orElseThrow(), input, arguments);
    }

    private static String module() throws IOException {
        return clang(
                Files.readString(IrFile.ROOT.resolve("loop/idioms.c")),
                "-O1",
                "-g",
                "-S",
                "-emit-llvm",
                "-x",
                "c",
                "-",
                "-o",
                "-");
    }

    private static String output(String module, Path program) {
        clang(module, "-fverify-intermediate-code", "-x", "ir", "-", "-o", program.toString());
        return run(program, "");
    }

    @ParameterizedTest
    @CsvSource({
        "count-ones, ctpop(x) + C1",
        "bit-length, (W - ctlz(x)) + C1",
        "reverse-bits, bitreverse(x)",
        "repeated-addition, (x * y) + C1"
    })
    void aLoopBecomesARuleOverConstantsAndWidths(String name, String target) {
        assertThat(rule(name).text()).endsWith("=> " + target);
        assertThat(rule(name).evidence().proved()).contains(Widths.parse("W=i8"), Widths.parse("W=i64"));
        assertThat(Rule.parse(rule(name).toString())).isEqualTo(rule(name));
        assertThat(requireNonNull(Examples.outcome("loops/" + name).rulePricing())
                        .model())
                .contains("iterations");
    }

    @Test
    void theRulesRewriteClangsLoopsAtOtherWidthsAndKeepTheOutput(@TempDir Path folder) throws IOException {
        String before = module();
        StringBuilder after = new StringBuilder();
        List<Rewriter.Rewrite> rewrites = new Rewriter(
                        NAMES.stream().map(LoopRulesTest::rule).toList(), PROVER)
                .apply(new HostModule(before), after::append);
        assertThat(rewrites)
                .extracting(Rewriter.Rewrite::function)
                .containsExactly(
                        "ones16",
                        "length16",
                        "reverse16",
                        "times16",
                        "each16",
                        "ones64",
                        "length64",
                        "reverse64",
                        "times64",
                        "each64");
        assertThat(output(after.toString(), folder.resolve("after")))
                .isNotBlank()
                .isEqualTo(output(before, folder.resolve("before")));
    }

    @Test
    void aLoopInAnAwkwardPlaceStaysOrLeavesWellFormedCode() throws IOException {
        StringBuilder after = new StringBuilder();
        List<Rewriter.Rewrite> rewrites = new Rewriter(List.of(rule("count-ones"), rule("repeated-addition")), PROVER)
                .apply(new HostModule(Files.readString(IrFile.ROOT.resolve("loop/hosts.ll"))), after::append);

        assertThat(rewrites)
                .extracting(Rewriter.Rewrite::function)
                .containsExactly("feeds_the_next_round", "leads_to_a_header", "feeds_itself", "leaves_by_two_cases");
        assertThat(clang(
                        after.toString(), "-fverify-intermediate-code", "-S", "-emit-llvm", "-x", "ir", "-", "-o", "-"))
                .contains("phi i32 [ 3, %", "[ 35, %");
    }

    @ParameterizedTest
    @FieldSource("NAMES")
    void theTargetIsDiscovered(String name) {
        Pair given = PairParser.parse(Examples.instance("loops/" + name));
        Finding finding = new Discovery(new Profitability(TOOLS), PROVER)
                .find(
                        given.withTarget(given.source()),
                        new Discovery.Plan(Set.of(Method.SYNTHESIS), 3_600_000, CostOptions.DEFAULT),
                        Adviser.NONE);
        assertThat(finding)
                .isInstanceOfSatisfying(
                        Finding.Found.class,
                        found -> assertThat(found.pair().target().size())
                                .isLessThanOrEqualTo(given.target().size()));
    }

    @Test
    void miningCutsOutALoopWithTwoExitsAndFindsItsForm() {
        String module = clang(
                "int lowest(unsigned x) { for (int i = 0; i < 32; i++) if (x >> i & 1) return i; return 32; }",
                "-O1",
                "-S",
                "-emit-llvm",
                "-x",
                "c",
                "-",
                "-o",
                "-");
        Tree tree = new Tree(
                List.of(new Tree.Member(Path.of("lowest.ll"), "one")),
                _ -> ByteBuffer.wrap(module.getBytes(UTF_8)),
                _ -> {});
        Prospector prospector = new Prospector(PROVER, TOOLS, CostOptions.DEFAULT, () -> Adviser.NONE);
        assertThat(Census.of(tree, _ -> {}).stream()
                        .map(group -> group.variants().getFirst().source())
                        .filter(source -> source.contains("phi")))
                .singleElement()
                .satisfies(source -> assertThat(Deadline.start(() -> 0, 1)
                                .run(() -> prospector.search(new Attempt(source, Attempt.Approach.FEWER_INSTRUCTIONS))))
                        .hasValueSatisfying(pair -> assertThat(pair).contains("@llvm.cttz.i32")));
    }

    @Test
    void aPairWhoseTargetLoopsIsNoRule() {
        Outcome outcome = Examples.outcome(IrFile.read("loop/pairs/poison/flag-dropped"));
        assertThat(outcome.status()).isEqualTo(Status.UNSUPPORTED);
        assertThat(outcome.reason()).contains("the pair is valid, but");
    }

    @Test
    void theExportNamesTheLoop() {
        assertThat(Exporter.obstacle(rule("count-ones")))
                .hasValueSatisfying(reason -> assertThat(reason).contains("a loop"));
    }
}
