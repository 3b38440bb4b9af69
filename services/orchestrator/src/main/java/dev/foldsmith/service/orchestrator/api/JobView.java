package dev.foldsmith.service.orchestrator.api;

import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.Sites;
import dev.foldsmith.contracts.TrailStep;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.service.orchestrator.Results;
import dev.foldsmith.service.orchestrator.Vetting;
import dev.foldsmith.service.orchestrator.store.Rules;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import dev.foldsmith.service.orchestrator.store.Verdicts;
import dev.foldsmith.workflow.Progress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A job as far as it has come.
 *
 * @param queued whether it still waits for a place
 * @param stage the stage that runs, or ran last
 * @param rule the best rule so far, in infix form
 * @param verdicts each item's end, as soon as it is known
 * @param result present once the job has ended, and as it holds now
 * @param sites those of its rule, where that is stored and mining has counted some
 */
public record JobView(
        String id,
        String source,
        String instance,
        boolean queued,
        boolean ended,
        String stage,
        @Nullable String rule,
        List<TrailStep> trail,
        List<VerdictView> verdicts,
        @Nullable Result result,
        @Nullable List<Sites> sites) {

    static JobView of(StoredJob job, List<Verdicts.Recorded> verdicts, Vetting vetting, Rules rules) {
        Progress progress = job.state().progress();
        Result result = Optional.ofNullable(job.result()).map(vetting::vetted).orElse(null);
        Optional<String> rule = result == null
                ? Optional.ofNullable(progress.rule())
                        .filter(best -> !best.evidence().isStale())
                        .map(Rule::text)
                : Optional.ofNullable(result.rule()).map(ProvedRule::text);
        return new JobView(
                job.id(),
                job.origin().source(),
                job.brief().instance(),
                job.isQueued(),
                result != null,
                job.state().stage().label(),
                rule.orElse(null),
                Results.trail(progress.trail()),
                verdicts.stream().map(VerdictView::of).toList(),
                result,
                Optional.ofNullable(result)
                        .map(Result::rule)
                        .flatMap(own -> rules.find(own.id()))
                        .map(stored -> stored.event().sites())
                        .orElse(null));
    }
}
