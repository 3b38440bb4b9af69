package dev.foldsmith.family;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.foldsmith.IrFile;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.folds.Effect;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.InfixReader;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.RuleFile;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.worker.Examples;
import dev.foldsmith.worker.LocalRun;
import dev.foldsmith.worker.Proposer;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Codec;
import dev.foldsmith.workflow.Draft;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Job;
import dev.foldsmith.workflow.Kin;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Stage;
import dev.foldsmith.workflow.Status;
import dev.foldsmith.workflow.Workflow;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The family stage, through the whole workflow. */
class FamilyTest {
    private static final Options OPTIONS = new Options(
                    3_600_000,
                    Options.Prover.BUILTIN,
                    Options.Proposing.SEARCH,
                    new CostOptions(CostOptions.Policy.IR, "x86_64", ""),
                    false)
            .withFamily(true);
    private static final Map<String, Outcome> OUTCOMES = new ConcurrentHashMap<>();

    static List<IrFile> instances() {
        return IrFile.under("family/");
    }

    private static String instance(String name) {
        return Printer.print(IrFile.read(name).pair());
    }

    private static Outcome outcome(String name) {
        return OUTCOMES.computeIfAbsent(
                name, _ -> new LocalRun(Examples.WORKERS).run(instance(name), OPTIONS, _ -> {}));
    }

    @ParameterizedTest
    @MethodSource("instances")
    void theFamilysFileRewritesWhatIsExpected(IrFile file) {
        Outcome outcome = outcome(file.name());
        assertThat(outcome.status()).isEqualTo(Status.GENERALIZED);
        Family family = Family.parse(outcome.family().orElseThrow().toString());
        Effect.assertAsExpected(family, file);
        assertThat(family.members()).map(Rule::id).doesNotHaveDuplicates();
        assertThat(family.relatives()).allSatisfy(member -> {
            assertThat(member.evidence().proved()).isNotEmpty();
            assertThat(member.evidence().coversEveryWidth())
                    .isEqualTo(family.lead().evidence().coversEveryWidth());
            assertThat(Canonical.holds(member.source(), family.lead().source())).isTrue();
        });
        assertThat(outcome.kin().members()).allMatch(member -> member.pricing().pays());
    }

    @Test
    void withoutTheStageARuleOverTruthValuesStaysUnchanged() {
        Outcome alone =
                new LocalRun(Examples.WORKERS).run(instance("family/absorption"), OPTIONS.withFamily(false), _ -> {});
        assertThat(alone.status()).isEqualTo(Status.UNCHANGED);
        assertThat(alone.family().orElseThrow().relatives()).isEmpty();
    }

    @Test
    void aFalseTwinIsNamedWithItsCounterexample() {
        assertThat(outcome("family/zero-quotient").kin().refuted())
                .singleElement()
                .satisfies(twin -> {
                    assertThat(twin.text()).contains("x /s y");
                    assertThat(twin.counterexample()).containsOnlyKeys("%x", "%y");
                });
    }

    @Test
    void membersThatDifferInWordsShareALine() {
        Family family = new Family(Stream.of(
                        "(x & y) == x => (~y & x) == 0",
                        "(x & y) != x => (~y & x) != 0",
                        "(x | y) == x => (~x & y) == 0",
                        "-(-x) => x")
                .map(InfixReader::read)
                .toList());
        assertThat(family.text(List.of("", "inverse", "", "alone"))).isEqualTo("""
                (x $1 y) $2 x => ($3 & $4) $2 0
                  $1  $2  $3  $4
                  &   ==  ~y  x
                  &   !=  ~y  x   inverse
                  |   ==  ~x  y
                --x => x
                  alone""");
    }

    /** Whoever proposes, a member passes every check by itself. */
    @Test
    void onlyTrueNewAndCanonicalDraftsThatPayJoin() {
        List<Draft> drafts = Stream.of(
                        "(x /s y) == 0 => x <s y",
                        "(x /u y) == 0 => y >u x",
                        "(x /u y) <=u 0 => x <u y",
                        "(x /u y) != 0 => (x + 1 - 1) >=u (y ^ 1 ^ 1)",
                        "(x /u y) != 0 => x >=u y",
                        "(x /u y) != 0 => x >=u y")
                .map(text -> new Draft(InfixReader.read(text).toString(), text, "test"))
                .toList();
        Proposer proposer =
                (request, _) -> new Proposer.Proposal(request.brief().stage() == Stage.FAMILY ? drafts : List.of());
        Outcome outcome = new LocalRun(new Workers(Toolchain.discover(), proposer))
                .run(instance("family/zero-quotient"), OPTIONS, _ -> {});
        assertThat(outcome.kin().members()).map(Kin.Member::relation).containsExactly("(x /u y) != 0 => x >=u y");
        assertThat(outcome.notes()).singleElement().asString().contains("don't pay", "y ^ 1");
    }

    @Test
    void theFamilyDoesNotDependOnTheOrderOfEvents() throws JsonProcessingException {
        Workflow.Transition step = Workflow.start("job", instance("family/shifted-operands"), OPTIONS);
        Deque<Message> pending = new ArrayDeque<>(step.requests());
        while (step.job().outcome() == null) {
            String sent = Codec.mapper().writerFor(Message.class).writeValueAsString(pending.removeLast());
            switch (Codec.mapper().readValue(sent, Message.class)) {
                case Request request -> pending.addAll(Examples.WORKERS.handle(request));
                case Event event -> {
                    step = Workflow.step(
                            Codec.mapper().readValue(Codec.mapper().writeValueAsString(step.job()), Job.class), event);
                    pending.addAll(step.requests());
                }
            }
        }
        assertThat(step.job().outcome().kin())
                .isEqualTo(outcome("family/shifted-operands").kin());
    }

    @Test
    void guessesAreScreenedWhereTheLiteralsDoNotWrap() {
        Rule lead = InfixReader.read(
                "C1 >=u 97 && C1 <=u 122 |= ((((x - 65) <u 26) ? 32 : 0) | x) == C1 => (x | 32) == C1");
        Rule mirrored = InfixReader.read(Infix.print(lead).replace("<u 26", ">u 26"));
        Screen screen = new Screen(lead, new Prover(Toolchain.discover()));

        assertThat(screen.passes(lead)).isTrue();
        assertThat(screen.passes(mirrored)).isFalse();
    }

    @Test
    void aMemberWithoutItsVersionLineIsRefusedAndNotPassedOver() {
        String file = InfixReader.read("x - x => 0") + RuleFile.body(InfixReader.read("x + y => x"));

        assertThatThrownBy(() -> Family.parse(file)).hasMessageContaining("a second @src");
    }
}
