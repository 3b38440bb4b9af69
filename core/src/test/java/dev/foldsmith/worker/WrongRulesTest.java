package dev.foldsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Op;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Draft;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Stage;
import dev.foldsmith.workflow.Status;
import dev.foldsmith.workflow.Ticket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a wrong rule could be published. Those that concern {@code apply} alone are tested with it. */
class WrongRulesTest {
    private static final String FOLDER = "worker/wrong/";
    private static final String INSTANCE = IrFile.read(FOLDER + "sums").text();
    private static final String SYMBOLIC = "iW (iW %x, iW immarg %C1, iW immarg %C2)";
    private static final String SOURCE = "%a = add iW %x, %C1|%r = add iW %a, %C2|ret iW %r";

    /** What the checkers make of a candidate for the instance. */
    private static Event judge(Rule candidate) {
        Brief brief = new Brief(Stage.CONSTANTS, Options.DEFAULT, INSTANCE, Drafts.instance(INSTANCE), 60_000, false);
        Message message =
                new Request.CheckSyntax(new Ticket("job", 1, 1), brief, new Draft(candidate.toString(), "", "test"));
        while (message instanceof Request request) {
            message = Examples.WORKERS.handle(request).getFirst();
        }
        return (Event) message;
    }

    private static Rule candidate(String precondition, String target) {
        return Rules.unchecked(
                "instance-widths: W=i8|instance-constants: C1 = i8 3, C2 = i8 4|proved: W=i1..i64",
                SYMBOLIC,
                precondition,
                SOURCE,
                target);
    }

    @Test
    void anUnsatisfiablePreconditionIsVacuous() {
        Event event = judge(candidate("%p = icmp ult iW %C1, 0|assume %p", "ret iW 0"));
        assertThat(((Event.Rejected) event).cause()).isEqualTo(Event.Rejected.Cause.VACUOUS);
    }

    static List<IrFile> invalidInstances() {
        return IrFile.under(FOLDER + "invalid");
    }

    @ParameterizedTest
    @MethodSource("invalidInstances")
    void anInvalidInstanceGivesNoRule(IrFile file) {
        assertThat(Examples.outcome(file).status()).isEqualTo(file.notes().expected(Status.class));
    }

    @Test
    void aCandidatesOwnClaimOfProofIsDropped() {
        Event event = judge(candidate("", "%s = add iW %C1, %C2|%r = add iW %x, %s|ret iW %r"));
        assertThat(((Event.Accepted) event).rule().evidence().describeWidths()).isEqualTo("W=i8");
    }

    @Test
    void aNarrowProofIsNotTakenForAWideOne() {
        String source = "%a = shl iW %x, 4|%r = shl iW %a, 4|ret iW %r";
        Rule narrow = Rules.rule("instance-widths: W=i8|proved: W=i8", "iW (iW %x)", "", source, "ret iW 0");
        String wide = source.replace("iW", "i64");
        assertThat(Coverage.rewrite(
                        narrow, PairParser.parse(Examples.pair("i64 (i64 %x)", wide, wide)), Rules.VERIFIER))
                .isEmpty();
        Brief brief = new Brief(Stage.WIDTHS, Options.DEFAULT, "", narrow, 60_000, false);
        List<Widths> chunk = List.of(Widths.parse("W=i2"), Widths.parse("W=i7"), Widths.parse("W=i13"));
        Message tried = Examples.WORKERS
                .handle(new Request.ProveWidths(new Ticket("job", 1, 1), brief, chunk, true))
                .getFirst();
        assertThat(((Event.WidthsTried) tried).proved()).containsExactly(Widths.parse("W=i7"));
    }

    @Test
    void aFactDoesNotMakeItsValueNonPoison() {
        String signature = "i1 (iW %x, i1 %c)";
        String fact = "%p = icmp ult iW %x, 8|assume %p";
        String source = "%t = icmp ult iW %x, 4|%r = select i1 %c, i1 %t, i1 false|ret i1 %r";
        String target = "%t = icmp ult iW %x, 4|%r = and i1 %c, %t|ret i1 %r";
        Verdict asFact = Rules.VERIFIER.verify(
                Rules.unchecked("instance-widths: W=i8", signature, fact, source, target)
                        .atInstance(),
                Effort.of(1000),
                false);
        Verdict asAssume = Rules.VERIFIER.verify(
                Rules.unchecked("instance-widths: W=i8", signature, "", fact + "|" + source, target)
                        .atInstance(),
                Effort.of(1000),
                false);
        assertThat(asFact.counterexample().orElseThrow().printed()).containsEntry("%x", "poison");
        assertThat(asAssume.holds()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"shl iW 1, %C1", "udiv iW -1, %C2"})
    void aPreconditionThatIsPoisonOrUndefinedDoesNotHold(String operation) {
        Rule rule = Rules.rule(
                SYMBOLIC,
                "%v = " + operation + "|%p = icmp ne iW %v, 0|assume %p",
                SOURCE,
                "%s = add iW %C1, %C2|%r = add iW %x, %s|ret iW %r");
        for (int sum : new int[] {1, 0}) {
            String body = "%a = add i8 %x, " + (sum == 1 ? 3 : 9) + "|%r = add i8 %a, " + sum + "|ret i8 %r";
            assertThat(Coverage.rewrite(rule, PairParser.parse(Examples.pair("i8 (i8 %x)", body, body)), Rules.VERIFIER)
                            .isPresent())
                    .isEqualTo(sum == 1);
        }
    }

    @Test
    void aTargetThatReadsUndefTwiceGetsAFreeze() {
        IrFile file = IrFile.read(FOLDER + "reads-twice");
        assertThat(Rules.VERIFIER
                        .verify(Claim.of(file.pair()), Effort.of(1000), true)
                        .kind())
                .isEqualTo(file.notes().expected(Verdict.Kind.class));
        Outcome outcome = Examples.outcome(file);
        assertThat(outcome.rule().frozen().target().has(Op.FREEZE)).isTrue();
        assertThat(Rules.VERIFIER
                        .verify(Claim.of(PairParser.parse(outcome.proof())), Effort.of(1000), true)
                        .kind())
                .isEqualTo(Verdict.Kind.VALID);
    }

    @Test
    void testingAndTimeOutsProveNothing() {
        Claim needle = Claim.of(IrFile.read(FOLDER + "needle").pair());
        assertThat(Rules.VERIFIER.verify(needle, Effort.of(0), false).kind()).isEqualTo(Verdict.Kind.UNKNOWN);
        assertThat(Rules.VERIFIER.verify(needle, Effort.of(20), false).kind())
                .isIn(Verdict.Kind.UNKNOWN, Verdict.Kind.INVALID);
    }

    @Test
    void aRefutationByAlive2WinsAndNoRuleIsPublished(@TempDir Path folder) throws IOException {
        Path program = Files.writeString(
                folder.resolve("alive-tv"),
                "#!/bin/sh\ncat >/dev/null\nprintf \"Transformation doesn't verify!\\nERROR: Value mismatch\\n\"\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        Outcome outcome = new LocalRun(new Workers(Toolchain.discover().with(Tool.ALIVE_TV, program)))
                .run(INSTANCE, Options.DEFAULT, _ -> {});
        assertThat(outcome.status()).isEqualTo(Status.FAILED);
        assertThat(outcome.rule()).isNull();
        assertThat(outcome.reason()).contains("a bug in Foldsmith");
    }
}
