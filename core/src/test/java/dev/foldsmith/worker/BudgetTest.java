package dev.foldsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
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
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The clock here moves on each time that it is read, so a job is cut short at the same place on any machine. */
class BudgetTest {
    private static final String INSTANCE = Examples.instance("clamp");
    private static final Toolchain TOOLS = Toolchain.discover().without(Tool.ALIVE_TV, Tool.LLC);
    private static final long TICK_NANOS = 5_000_000;
    private static final Outcome UNHURRIED = unhurried();

    /** The first job in a process also fills the learner's tables, and reads the clock meanwhile. */
    private static Outcome unhurried() {
        run(Integer.MAX_VALUE, TICK_NANOS);
        return run(Integer.MAX_VALUE, TICK_NANOS);
    }

    private static Outcome run(long budgetMillis, long tickNanos) {
        AtomicLong nanos = new AtomicLong();
        Options options =
                new Options(budgetMillis, Options.Prover.AUTO, Options.Proposing.SEARCH, CostOptions.DEFAULT, false);
        return new LocalRun(new Workers(TOOLS, new SearchProposer(), () -> nanos.addAndGet(tickNanos)))
                .run(INSTANCE, options, _ -> {});
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 50, 90})
    void aJobThatRunsOutEndsInTimeWithAProvedRule(int percent) {
        long budget = UNHURRIED.millis() * percent / 100;
        Outcome outcome = run(budget, TICK_NANOS);
        assertThat(outcome.millis()).isLessThanOrEqualTo(budget + 1000);
        assertThat(outcome.exhausted()).isTrue();
        assertThat(outcome.notes()).isEmpty();
        assertThat(outcome.status()).isEqualTo(Status.GENERALIZED);
        assertThat(outcome.rule().evidence().proved()).hasSizeGreaterThan(1);
        assertThat(Rules.VERIFIER
                        .verify(Claim.of(PairParser.parse(outcome.proof())), Effort.INSTANCE, false)
                        .holds())
                .isTrue();
    }

    @Test
    void whileTheBudgetLastsTheMachinesSpeedChangesNothing() {
        assertThat(UNHURRIED.exhausted()).isFalse();
        assertThat(run(60_000, 0).rule()).isEqualTo(UNHURRIED.rule());
    }

    @Test
    void anInstanceThatIsNotProvedInTimeGivesNoRule() {
        Outcome outcome = run(1000, 1000 * TICK_NANOS);
        assertThat(outcome.status()).isEqualTo(Status.UNKNOWN);
        assertThat(outcome.reason()).isEqualTo("the budget ran out");
        assertThat(outcome.rule()).isNull();
        assertThat(outcome.exhausted()).isTrue();
    }

    @Test
    void aCandidateIsNotAcceptedUnmeasuredWhenTheDeadlineStopsLlc(@TempDir Path folder) throws IOException {
        Path held = Files.writeString(folder.resolve("llc"), "#!/bin/sh\nexec sleep 86396\n");
        assertThat(held.toFile().setExecutable(true)).isTrue();
        Brief brief = new Brief(Stage.CONSTANTS, Options.DEFAULT, INSTANCE, null, 200, false);
        Request price = new Request.Price(
                new Ticket("job", 1, 1), brief, new Draft("", "", ""), Drafts.instance(INSTANCE), true, 0);
        List<Message> answer = new Workers(TOOLS.with(Tool.LLC, held).with(Tool.LLVM_MCA, held)).handle(price);
        assertThat(answer)
                .singleElement()
                .isInstanceOfSatisfying(
                        Event.Rejected.class,
                        rejected -> assertThat(rejected.reason()).isEqualTo("the budget ran out"));
    }

    @Test
    void aJobWithNoTimeToSearchKeepsItsInstanceAsTheRule() {
        long budget = UNHURRIED.millis() / 20;
        Outcome outcome = run(budget, TICK_NANOS);
        assertThat(outcome.millis()).isLessThanOrEqualTo(budget + 1000);
        assertThat(outcome.exhausted()).isTrue();
        assertThat(outcome.rule().evidence().proved()).contains(outcome.rule().instanceWidths());
    }
}
