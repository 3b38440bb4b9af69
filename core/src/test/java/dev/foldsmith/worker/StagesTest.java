package dev.foldsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Pricing;
import dev.foldsmith.folds.Effect;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.workflow.Draft;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Job;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Round;
import dev.foldsmith.workflow.Stage;
import dev.foldsmith.workflow.Status;
import dev.foldsmith.workflow.Workflow;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each stage adds, seen as another function that the rule then rewrites, or must leave alone. */
class StagesTest {
    private static final String FOLDER = "worker/stages/";

    static List<IrFile> instances() {
        return IrFile.under(FOLDER);
    }

    private static Outcome outcome(String name) {
        return Examples.outcome(IrFile.read(FOLDER + name));
    }

    @ParameterizedTest
    @MethodSource("instances")
    void theRuleRewritesWhatItsFileSays(IrFile file) {
        Outcome outcome = Examples.outcome(file);
        assertThat(outcome.status()).as(outcome.reason()).isEqualTo(file.notes().expected(Status.class));
        Effect.assertAsExpected(outcome.rule(), file);
    }

    @Test
    void aTargetConstantIsAsPlainAsThePreconditionAllows() {
        Rule rule = outcome("plain-target-constant").rule();
        assertThat(rule.constants()).isNotEmpty();
        assertThat(rule.text()).endsWith("<u 3");
    }

    @Test
    void castsGetAWidthVariableEach() {
        assertThat(outcome("two-widths").rule().instanceWidths().types()).hasSize(2);
    }

    @Test
    void aRuleThatFailsAtSomeWidthsGetsAPredicate() {
        assertThat(outcome("width-predicate").rule().widthConditions())
                .map(WidthCondition::describe)
                .containsExactly("W >= 3");
    }

    @Test
    void aStageWithNothingToWorkOnOpensNoRound() {
        assertThat(outcome("nothing-to-relax").trail())
                .map(Round::stage)
                .contains(Stage.STRUCTURE, Stage.WIDTHS)
                .doesNotContain(Stage.REMOVE_CONDITION, Stage.WEAKEN_CONDITION, Stage.FLAGS);
    }

    @Test
    void aTargetFlagThatHoldsStays() {
        assertThat(outcome("target-flag").rule().target().instructions())
                .anyMatch(instruction -> instruction.has(Flag.EXACT));
    }

    @Test
    void aDominatingConditionLeavesOneBlock() {
        assertThat(outcome("dominating-condition").rule().source().blocks()).hasSize(1);
    }

    @Test
    void aLoadsRangeIsPartOfTheInstance() {
        assertThat(Drafts.instance(IrFile.read(FOLDER + "range-of-load").text()).text())
                .contains("is range(");
    }

    @Test
    void aSpentBudgetStillGivesTheRuleSoFar() {
        Options tight = new Options(1, Options.Prover.BUILTIN, Options.Proposing.SEARCH, CostOptions.DEFAULT, false);
        Workflow.Transition start = Workflow.start("job", Examples.instance("clamp"), tight);
        Rule instance = Drafts.instance(Examples.instance("clamp"));
        Rule proved = instance.with(
                new Evidence(List.of(instance.instanceWidths()), true, "builtin", Evidence.Confirmation.UNCHECKED));
        Pricing pricing = new Pricing(new Pricing.Cost(9, 5), new Pricing.Cost(6, 3), "", true, "");
        Job job = Workflow.step(
                        start.job(),
                        new Event.Accepted(
                                start.job().opening().ticket(), 5, new Draft("", "", ""), proved, false, pricing))
                .job();
        assertThat(job.stage()).isEqualTo(Stage.WIDTHS);
        for (Deque<Message> queue = new ArrayDeque<>(List.of(job.opening())); job.outcome() == null; ) {
            Message message = queue.removeFirst();
            Workflow.Transition next = message instanceof Event event
                    ? Workflow.step(job, event)
                    : new Workflow.Transition(job, List.of());
            queue.addAll(message instanceof Request request ? Examples.WORKERS.handle(request) : next.requests());
            job = next.job();
        }
        assertThat(job.outcome().status()).isEqualTo(Status.UNCHANGED);
        assertThat(job.outcome().exhausted()).isTrue();
    }
}
