package dev.foldsmith.mine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foldsmith.IrFile;
import dev.foldsmith.clock.Deadline;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.discover.Adviser;
import dev.foldsmith.host.HostModule;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.worker.Drafts;
import dev.foldsmith.workflow.Codec;
import dev.foldsmith.workflow.ModelOptions;
import dev.foldsmith.workflow.Options;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MiningTest {
    private static final Toolchain TOOLS = Toolchain.discover().without(Tool.ALIVE_TV);
    private static final Prover PROVER = new Prover(TOOLS);
    private static final Novelty NOVELTY = new Novelty(TOOLS, CostOptions.DEFAULT);

    private static final Pool IN_TURN = new Pool() {
        @Override
        public <T, R> List<R> map(List<T> items, java.util.function.Function<T, R> work) {
            return items.stream().map(work).toList();
        }
    };

    private static final String EITHER = """
            define i1 @src(i32 %x0, i32 %x1) {
              %a = icmp eq i32 %x0, 0
              %b = icmp eq i32 %x1, 0
              %r = or i1 %a, %b
              ret i1 %r
            }
            """;

    private static final String LEAST = """
            define i1 @tgt(i32 %x0, i32 %x1) {
              %m = call i32 @llvm.umin.i32(i32 %x0, i32 %x1)
              %r = icmp eq i32 %m, 0
              ret i1 %r
            }
            """;

    private static final List<Group> GROUPS = List.of(new Group(1, List.of(new Group.Variant(EITHER, 1))));

    /** Sends all work and all answers through JSON, and keeps the attempts. The searches may be made to find nothing. */
    private static final class Remote implements Prospecting {
        final List<Attempt> attempts = new ArrayList<>();
        private final Prospecting local;
        private final boolean searches;

        Remote(Adviser adviser, boolean searches) {
            this.local = new LocalProspecting(TOOLS, CostOptions.DEFAULT, () -> adviser, IN_TURN, fault -> {
                throw new AssertionError(fault);
            });
            this.searches = searches;
        }

        @Override
        public Map<Attempt, String> search(List<Attempt> some, Deadline deadline) {
            attempts.addAll(some);
            Map<Attempt, String> answers = new HashMap<>(local.search(
                    some.stream().map(each -> sent(each, Attempt.class)).toList(), deadline));
            answers.replaceAll((attempt, pair) -> searches || attempt.approach() == Attempt.Approach.MODEL ? pair : "");
            return answers;
        }

        @Override
        public Map<Order, Yield> generalize(List<Order> orders, Deadline deadline) {
            Map<Order, Yield> yields = new HashMap<>(local.generalize(
                    orders.stream().map(each -> sent(each, Order.class)).toList(), deadline));
            yields.replaceAll((_, each) -> sent(each, Yield.class));
            return yields;
        }

        private static <T> T sent(T value, Class<T> type) {
            return Codec.mapper().convertValue(Codec.mapper().valueToTree(value), type);
        }
    }

    private static Miner.Status mine(Prospecting prospecting, Options options, Journal journal, long millis) {
        return new Miner(prospecting, NOVELTY, PROVER, options, journal).mine(GROUPS, Deadline.in(millis), _ -> {});
    }

    private static Journal forgetful() throws IOException {
        return new Journal(null, Options.DEFAULT);
    }

    @Test
    void groupsGraphsAcrossConstantsAndWidthsAndKeepsTheirContext() {
        Tree.Member module = new Tree.Member(Path.of("src/test/resources/dev/foldsmith/mine/context.ll"), "one");
        List<Group> groups = Census.of(
                new Tree(List.of(module), file -> ByteBuffer.wrap(Files.readAllBytes(file)), _ -> {}), _ -> {});
        assertThat(groups).extracting(Group::sites).containsExactly(2, 1);
        assertThat(groups.getFirst().variants())
                .extracting(Group.Variant::source)
                .satisfiesExactly(
                        narrow -> assertThat(narrow).contains("and i32").doesNotContain("@use"),
                        wide -> assertThat(wide).contains("and i64", "@use"));
        assertThat(groups.getLast().variants().getFirst().source()).contains("udiv", "icmp ult", "llvm.assume");
    }

    @Test
    void aModuleThatIsCutOffIsNamedAndSkipped() {
        List<String> problems = new ArrayList<>();
        byte[] text = (EITHER + LEAST.replace("}", "")).getBytes(UTF_8);
        Tree tree =
                new Tree(List.of(new Tree.Member(Path.of("m.ll"), "one")), _ -> ByteBuffer.wrap(text), problems::add);
        assertThat(Census.of(tree, _ -> {})).isEmpty();
        assertThat(problems).singleElement().asString().contains("m.ll", "cut off");
    }

    @Test
    void aRuleSparesTheAttemptsThatItCovers() throws IOException {
        Remote remote = new Remote(Adviser.NONE, true);
        Miner.Status status = mine(remote, Options.DEFAULT, forgetful(), Long.MAX_VALUE);
        assertThat(status.folds())
                .extracting(fold -> fold.family().lead().text())
                .containsExactly("(x == 0) | (y == 0) => umin(x, y) == 0");
        assertThat(remote.attempts).extracting(Attempt::approach).containsExactly(Attempt.Approach.FEWER_INSTRUCTIONS);
        assertThat(status.open()).isZero();
    }

    @Test
    void whatTheBudgetLeavesIsTakenUpByTheNextRun(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("journal");
        Remote remote = new Remote(Adviser.NONE, true);
        Miner.Status none = mine(remote, Options.DEFAULT, new Journal(file, Options.DEFAULT), 0);
        assertThat(none.open()).isEqualTo(2);
        assertThat(none.folds()).isEmpty();
        assertThat(mine(remote, Options.DEFAULT, new Journal(file, Options.DEFAULT), Long.MAX_VALUE)
                        .folds())
                .hasSize(1);
        assertThat(mine(remote, Options.DEFAULT, new Journal(file, Options.DEFAULT), Long.MAX_VALUE)
                        .folds())
                .hasSize(1);
        assertThat(remote.attempts).hasSize(1);

        Options otherVerifier =
                new Options(1, Options.Prover.ALIVE2, Options.Proposing.AUTO, CostOptions.DEFAULT, false);
        assertThat(new Journal(file, otherVerifier).folds()).isEmpty();
        Files.writeString(file, Files.readString(file).replace("umin", "umax"));
        assertThat(new Journal(file, Options.DEFAULT).folds()).isEmpty();
    }

    @Test
    void aRoundThatOptCannotJudgeIsNotOver(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("journal");
        Novelty broken = new Novelty(TOOLS.with(Tool.OPT, folder.resolve("gone")), CostOptions.DEFAULT);
        Miner miner = new Miner(
                new Remote(Adviser.NONE, true), broken, PROVER, Options.DEFAULT, new Journal(file, Options.DEFAULT));
        assertThatThrownBy(() -> miner.mine(GROUPS, Deadline.current(), _ -> {}))
                .hasMessageContaining("opt fails");
        assertThat(file).doesNotExist();
    }

    @Test
    void aFoldFromAnEarlierRunGoesOnceLlvmHasIt() {
        String reached = Printer.print(IrFile.read("mine/reached").pair());
        Tree tree = new Tree(
                List.of(new Tree.Member(Path.of("m.ll"), "one")),
                _ -> ByteBuffer.wrap(reached.getBytes(UTF_8)),
                _ -> {});
        Fold ofUops = new Fold(reached, Family.of(Drafts.instance(reached)), reached, Fold.Gain.UOPS);
        assertThat(new Rewriter(ofUops.family().members(), PROVER).matches(new HostModule(reached)))
                .isNotEmpty();
        assertThat(new Survey(NOVELTY, PROVER).rank(List.of(ofUops), tree, _ -> {}))
                .isEmpty();
    }

    @Test
    void aModelTriesWhatTheSearchesLeftAndIsNotBelieved() throws IOException {
        Options asking = Options.DEFAULT.with(new ModelOptions("any", 1, 1, 1));
        Adviser right = (_, _) -> Optional.of(LEAST);
        Adviser wrong = (_, _) -> Optional.of(LEAST.replace("umin", "umax"));
        assertThat(mine(new Remote(right, false), asking, forgetful(), Long.MAX_VALUE)
                        .folds())
                .hasSize(1);
        assertThat(mine(new Remote(wrong, false), asking, forgetful(), Long.MAX_VALUE)
                        .folds())
                .isEmpty();
    }

    @Test
    void keepsOnlyWhatOptNeitherReachesNorUndoes() {
        Pair lacking = PairParser.parse(EITHER + LEAST);
        Pair reached = IrFile.read("mine/reached").pair();
        Pair undone = IrFile.read("mine/undone").pair();
        assertThat(NOVELTY.newAndLasting(List.of(reached, lacking, undone), Fold.Gain.INSTRUCTIONS))
                .containsExactly(lacking);
        assertThat(NOVELTY.newAndLasting(List.of(reached, lacking, undone), Fold.Gain.UOPS))
                .isEmpty();
        Rule known = Drafts.instance(Printer.print(reached));
        assertThat(NOVELTY.inLlvm(List.of(Drafts.instance(EITHER + LEAST), known)))
                .containsExactly(known);
    }

    @Test
    void anImpliedFoldGoesAndFoldsOfOneShapeBecomeAFamily() {
        String narrow = EITHER.replace("eq i32 %x0, 0", "ult i32 %x0, 8").replace("eq i32 %x1, 0", "ult i32 %x1, 8")
                + LEAST.replace("eq i32 %m, 0", "ult i32 %m, 8");
        Fold eight = fold(narrow, narrow);
        Fold nine = fold(narrow.replace("8", "9"), narrow.replace("8", "9"));
        Fold any = fold(
                narrow,
                narrow.replace(", 8", ", %y").replace("@src(", "@src(i32 %y, ").replace("@tgt(", "@tgt(i32 %y, "));
        assertThat(Merging.merged(List.of(eight, nine), PROVER))
                .singleElement()
                .satisfies(both -> assertThat(both.family().members()).hasSize(2));
        assertThat(Merging.merged(List.of(eight, any, nine), PROVER)).containsExactly(any);
    }

    private static Fold fold(String pair, String rule) {
        return new Fold(pair, Family.of(Drafts.instance(rule)), rule, Fold.Gain.INSTRUCTIONS);
    }

    @Test
    void aCompilationKeepsOnlyWhatSaysWhatTheCodeMeans(@TempDir Path folder) throws IOException {
        Path database = Files.writeString(folder.resolve("compile_commands.json"), """
                [{"directory": "build", "file": "../a.c",
                  "command": "cc -I 'in c' -DN=\\"1 2\\" -std=c11 -O3 -fplugin=p.so -Xclang -DX @more -MF a.d -o a.o -c ../a.c"}]
                """);
        assertThat(Compilation.read(database))
                .containsExactly(new Compilation(
                        folder.resolve("build"),
                        folder.resolve("a.c"),
                        List.of("-I", "in c", "-D", "N=1 2", "-std=c11", "-O3")));
    }

    @ParameterizedTest
    @CsvSource({
        "-isystem@more,",
        "--sysroot=@more,",
        "-I @more,",
        "-D --driver-mode=cl,",
        "-include-pch a.pch,",
        "-x f95,",
        "--target=x86_64/../more,",
        "-target nvptx64,",
        "-isystem-after -D -fplugin=p.so,",
        "-xc++ --sysroot=/s --target=aarch64-linux-gnu -isystem/i, -x c++ --sysroot /s -target aarch64-linux-gnu -isystem /i"
    })
    void noValueLeadsClangToOtherOptionsOrPrograms(String given, String kept, @TempDir Path folder) throws IOException {
        Path database = Files.writeString(
                folder.resolve("db.json"), "[{\"file\": \"a.c\", \"command\": \"cc %s a.c\"}]".formatted(given));
        assertThat(String.join(" ", Compilation.read(database).getFirst().options()))
                .isEqualTo(kept == null ? "" : kept);
    }

    @ParameterizedTest
    @CsvSource({"a.f90, no C", "@more.c, for options"})
    void norDoesAFilesName(String name, String cause, @TempDir Path folder) {
        assertThat(new Compilation(folder, folder.resolve(name), List.of())
                        .compile(folder.resolve("no-clang"), folder.resolve("a.ll")))
                .hasValueSatisfying(problem -> assertThat(problem).contains(cause));
    }
}
