package dev.foldsmith.workflow;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The whole state of one instance's generalization.
 *
 * @param opening the request that opened the current round. Sending it again asks again for all of the round's work.
 * @param events the current round's events so far, in the order of their items
 * @param outcome present once the job has ended
 */
public record Job(
        Request opening,
        List<Event> events,
        Progress progress,
        @Nullable Outcome outcome) {
    public String id() {
        return opening.ticket().job();
    }

    public Stage stage() {
        return opening.brief().stage();
    }

    /** Whether what it has found so far rests on another revision of the verifier. */
    boolean isOutdated() {
        return (progress.rule() != null && progress.rule().evidence().isStale())
                || events.stream().anyMatch(Event::isOutdated);
    }

    /** Whether alive-tv refuted the rule in this round. */
    boolean isRefuted() {
        return all(Event.Confirmed.class).stream().anyMatch(confirmed -> confirmed.refutation() != null);
    }

    /** Whether every item that can matter has its event. */
    boolean isRoundComplete() {
        return !events.isEmpty()
                && events.getFirst().ticket().item() == 0
                && all(Event.class).size() > lastItem();
    }

    /** Whether the proposer or an item of this round used up its time. */
    boolean isCutShort() {
        Brief brief = opening.brief();
        if (!(events.getFirst() instanceof Event.FannedOut items)) {
            return events.getFirst().millis() >= brief.remainingMillis();
        }
        long share = brief.sharedBy(items).remainingMillis();
        return items.workMillis() >= brief.proposingMillis()
                || all(Event.class).stream().skip(1).anyMatch(item -> item.millis() >= share);
    }

    /** The round's last item, or an earlier one that was accepted, since the lowest such item wins. Relatives don't compete. */
    private int lastItem() {
        int count = events.getFirst() instanceof Event.FannedOut fanOut ? fanOut.count() : 0;
        return events.stream()
                .filter(event -> event instanceof Event.Accepted && !stage().seeksRelatives())
                .mapToInt(event -> event.ticket().item())
                .reduce(count, Math::min);
    }

    /** The events of one kind among the items that matter. */
    <T extends Event> List<T> all(Class<T> kind) {
        int last = lastItem();
        return events.stream()
                .filter(event -> event.ticket().item() <= last)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }
}
