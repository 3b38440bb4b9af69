package dev.foldsmith.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Released;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.worker.Examples;
import dev.foldsmith.worker.LocalRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules and jobs whose proofs are another release's. */
class RecheckTest {
    private static final LocalRun LOCAL = new LocalRun(Examples.WORKERS);

    private static <T> T throughJson(T value, Class<T> type, UnaryOperator<String> change) {
        try {
            return Codec.mapper()
                    .readValue(change.apply(Codec.mapper().writerFor(type).writeValueAsString(value)), type);
        } catch (JsonProcessingException e) {
            throw new AssertionError(e);
        }
    }

    private static String asReleased(String json) {
        return json.replaceAll("; seal: [\\w ]+\\\\n", "").replaceAll(",\"(revision|recheck)\":\\w+", "");
    }

    /** As the services run it, with each job and message written and read. */
    private static Outcome overJson(Workflow.Transition start, UnaryOperator<String> onEvents) {
        Job job = start.job();
        Deque<Message> pending = new ArrayDeque<>(start.requests());
        while (job.outcome() == null) {
            switch (throughJson(pending.removeFirst(), Message.class, json -> json)) {
                case Request request -> pending.addAll(Examples.WORKERS.handle(request));
                case Event event -> {
                    Workflow.Transition next = Workflow.step(job, (Event) throughJson(event, Message.class, onEvents));
                    job = throughJson(next.job(), Job.class, json -> json);
                    pending.addAll(next.requests());
                }
            }
        }
        return job.outcome();
    }

    private static Outcome recheck(String file) {
        return overJson(Workflow.recheck("job", Rule.parse(file), Options.DEFAULT), json -> json);
    }

    @ParameterizedTest
    @ValueSource(strings = {"xors", "casts", "parity", "shifts"})
    void aRightRuleGetsBackWhatItClaimed(String name) {
        Rule old = Rule.parse(Released.file(name));
        Outcome outcome = recheck(Released.file(name));
        assertThat(outcome.status()).isEqualTo(Status.UNCHANGED);
        assertThat(outcome.rule().id()).isEqualTo(old.id());
        assertThat(outcome.rule().evidence().proved())
                .containsAll(old.evidence().claimed().proved());
        assertThat(outcome.rule().evidence().freeze())
                .isEqualTo(old.evidence().claimed().freeze());
        assertThat(outcome.trail()).map(Round::stage).containsExactly(Stage.RECHECK, Stage.WIDTHS, Stage.CONFIRM);
        assertThat(outcome.notes()).isEmpty();
    }

    @Test
    void formerWidthsAreTriedAndAFormerConfirmationIsNotKept() {
        Evidence evidence = recheck(
                        Released.file("xors").replace("W=i1..i64", "W=i77").replace("unchecked", "confirmed"))
                .rule()
                .evidence();
        assertThat(evidence.describeWidths()).isEqualTo("W=i1..i64 W=i77");
        assertThat(evidence.confirmation()).isEqualTo(Evidence.Confirmation.UNCHECKED);
    }

    @Test
    void aWrongRuleIsInvalidWithItsCounterexample() {
        Outcome outcome = recheck(Released.file("xors").replace("xor iW %C1, %C2", "add iW %C1, %C2"));
        assertThat(outcome.status()).isEqualTo(Status.INVALID);
        assertThat(outcome.rule()).isNull();
        assertThat(outcome.counterexample()).containsKeys("%C1", "%C2");
    }

    @Test
    void aRuleThatIsWrongAtSomeWidthsLosesThose() {
        Outcome outcome = recheck("""
                ; foldsmith-rule: 1
                ; instance-widths: W=i8
                ; proved: W=i8..i64
                define iW @src(iW %x) {
                  %a = shl iW %x, 6
                  %r = shl iW %a, 6
                  ret iW %r
                }
                define iW @tgt(iW %x) {
                  ret iW 0
                }
                """);
        assertThat(outcome.rule().evidence().proved())
                .map(Widths::largest)
                .contains(8, 12)
                .allMatch(size -> size <= 12);
        assertThat(outcome.rule().at(Widths.parse("W=i13"))).isEmpty();
        assertThat(outcome.notes()).singleElement().asString().contains("refuted", "W=i13..i64");
    }

    /** The rule takes an external array's declared size for its real one, which only a one-bit index cannot pass. */
    @Test
    void aRuleThatHoldsOnlyAtABitOrTwoIsNotProved() {
        Outcome outcome = recheck(Released.file("first-entry"));
        assertThat(outcome.status()).isEqualTo(Status.UNKNOWN);
        assertThat(outcome.rule()).isNull();
        assertThat(outcome.reason()).contains("no proof at W1=i16,W2=i64");
    }

    @Test
    void aRefutationByTheLastReleaseIsAskedForAgain() {
        Job job = Workflow.start("job", Examples.instance("xor-and-xor"), Options.DEFAULT)
                .job();
        Event.Rejected refutation = new Event.Rejected(job.opening(), 1, Event.Rejected.Cause.INVALID, "wrong");
        assertThat(Workflow.step(job, refutation).job().outcome().status()).isEqualTo(Status.INVALID);

        Event old = throughJson(refutation, Event.Rejected.class, RecheckTest::asReleased);
        assertThat(old.isOutdated()).isTrue();
        assertThat(LOCAL.finish(Workflow.step(job, old), _ -> {}).status()).isEqualTo(Status.GENERALIZED);
    }

    @Test
    void aJobOfTheLastReleaseStartsOverInWhicheverRoundItStood() {
        List<Job> rounds = new ArrayList<>();
        Outcome fresh = LOCAL.run(Examples.instance("xor-and-xor"), Options.DEFAULT, rounds::add);
        for (Job round : rounds.subList(1, rounds.size())) {
            Job old = throughJson(round, Job.class, RecheckTest::asReleased);
            Message answer = old.opening();
            while (answer instanceof Request request) {
                answer = Examples.WORKERS.handle(request).getFirst();
            }
            Event first = (Event) answer;
            Workflow.Transition again = Workflow.step(old, first);
            assertThat(again.job().stage()).isEqualTo(Stage.INSTANCE);
            assertThat(again.job().id()).isEqualTo(round.id());
            assertThat(Workflow.step(again.job(), first).job()).isSameAs(again.job());
            assertThat(LOCAL.finish(again, _ -> {}).rule()).isEqualTo(fresh.rule());
        }
    }

    @Test
    void aStoredJobOfTheLastReleaseOpensAndEndsOnNewProofs() throws IOException {
        String document = Files.readAllLines(Path.of("../system-tests/src/test/fixtures/0.1.0/jobs.jsonl"))
                .getLast();
        Job job = Codec.mapper()
                .readValue(Codec.mapper().readTree(document).get("state").asText(), Job.class);
        assertThat(job.stage()).isEqualTo(Stage.WIDTHS);
        Event old = throughJson(
                new Event.WidthsTried(
                        job.opening().ticket().forItem(1), 1, List.of(Widths.parse("W=i99")), List.of(), true),
                Event.WidthsTried.class,
                RecheckTest::asReleased);
        assertThat(LOCAL.finish(Workflow.step(job, old), _ -> {})
                        .rule()
                        .evidence()
                        .proved())
                .contains(Widths.parse("W=i32"))
                .doesNotContain(Widths.parse("W=i99"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Accepted", "WidthsTried", "Confirmed"})
    void whatAWorkerOfTheLastReleaseProvesNeverCounts(String event) {
        Rule rule = Rule.parse(Released.file("casts"));
        int[] left = {1};
        Outcome outcome = overJson(
                Workflow.recheck("job", rule, Options.DEFAULT),
                json -> json.contains("\"type\":\"" + event) && left[0]-- > 0 ? asReleased(json) : json);
        assertThat(left[0]).as("the event was asked for again").isNegative();
        assertThat(outcome.rule().evidence().proved()).isNotEmpty();
    }
}
