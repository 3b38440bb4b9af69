package dev.foldsmith.service.orchestrator.api;

import dev.foldsmith.contracts.JobEntry;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.service.orchestrator.Vetting;
import dev.foldsmith.service.orchestrator.store.Jobs;
import dev.foldsmith.service.orchestrator.store.Outcomes;
import dev.foldsmith.service.orchestrator.store.Receipt;
import dev.foldsmith.workflow.Status;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the pairs that were submitted, with their results as they hold now. */
@Singleton
final class Listing {
    private static final int MAX_TEXT = 1000;
    private static final List<String> STATUSES = Stream.concat(
                    Stream.of(JobEntry.QUEUED, JobEntry.RUNNING, Result.CANCELLED),
                    Stream.of(Status.values()).map(Status::label))
            .toList();

    private final Jobs jobs;
    private final Outcomes outcomes;
    private final Vetting vetting;

    Listing(Jobs jobs, Outcomes outcomes, Vetting vetting) {
        this.jobs = jobs;
        this.outcomes = outcomes;
        this.vetting = vetting;
    }

    Page<JobEntry> jobs(
            @Nullable String submission,
            @Nullable String status,
            @Nullable String name,
            @Nullable String after,
            int limit) {
        if (status != null && !STATUSES.contains(status)) {
            throw Problem.raise(400, "status must be one of " + String.join(", ", STATUSES));
        } else if (name != null && name.length() > MAX_TEXT) {
            throw Problem.raise(400, "q is past the limit of " + MAX_TEXT + " characters");
        }
        Set<String> running = jobs.running().stream().map(Jobs.Running::id).collect(Collectors.toSet());
        return page(new Outcomes.Filter(submission, status, name, running), after, limit)
                .map(entry -> view(entry, running));
    }

    /** The outcomes among a page of a submission's pairs, and how many of these have none yet. */
    SubmissionResource.Answers outcomes(String submission, @Nullable String after, int limit) {
        Page<Outcomes.Entry> page = page(new Outcomes.Filter(submission, null, null, Set.of()), after, limit);
        List<OutcomeEvent> settled =
                page.items().stream().flatMap(entry -> outcome(entry).stream()).toList();
        return new SubmissionResource.Answers(settled, page.items().size() - settled.size(), page.next());
    }

    private Page<Outcomes.Entry> page(Outcomes.Filter filter, @Nullable String after, int limit) {
        String cursor = after == null || after.isEmpty() ? null : after;
        if (cursor != null && !Outcomes.isCursor(cursor)) {
            throw Problem.raise(400, "after must be the 'next' of a page");
        }
        return Page.of(limit, count -> outcomes.page(filter, cursor, count), Outcomes.Entry::cursor);
    }

    private Optional<OutcomeEvent> outcome(Outcomes.Entry entry) {
        return Optional.ofNullable(entry.outcome())
                .map(event -> new OutcomeEvent(
                        event.version(),
                        event.id(),
                        event.source(),
                        event.pair(),
                        event.pairs(),
                        event.job(),
                        vetting.vetted(event.result())));
    }

    private JobEntry view(Outcomes.Entry entry, Set<String> running) {
        Receipt receipt = entry.receipt();
        Optional<Result> result = outcome(entry).map(OutcomeEvent::result);
        return new JobEntry(
                receipt.job(),
                receipt.submission().id(),
                receipt.submission().batch(),
                receipt.name(),
                receipt.submission().time().toString(),
                result.map(Result::status).orElse(running.contains(receipt.job()) ? JobEntry.RUNNING : JobEntry.QUEUED),
                result.map(ended -> ended.rule() == null
                                ? ended.reason()
                                : ended.rule().text())
                        .orElse(""));
    }
}
