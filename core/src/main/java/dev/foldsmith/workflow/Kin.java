package dev.foldsmith.workflow;

import dev.foldsmith.cost.Pricing;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Rule;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a job found out about its rule's relatives.
 *
 * @param members those that are proved and pay
 * @param refuted obvious ones that are false
 */
public record Kin(List<Member> members, List<Refuted> refuted) {
    public static final Kin NONE = new Kin(List.of(), List.of());

    /**
     * A relative with its own evidence and price.
     *
     * @param relation how it comes from the job's rule, such as {@code inverted predicate}
     * @param proof as one plain IR pair
     */
    public record Member(
            String relation,
            String proposer,
            Rule rule,
            String proof,
            @Nullable Pricing pricing) {}

    /**
     * A relative in infix form, and what goes wrong in it.
     *
     * @param reason with the counterexample
     */
    public record Refuted(String relation, String text, String reason, Map<String, String> counterexample) {}

    List<Rule> rules() {
        return members.stream().map(Member::rule).toList();
    }

    /** With what a complete round found. A model's mistakes are not worth a report. */
    Kin after(Job job) {
        Set<String> ids = new HashSet<>();
        Stream<Member> proved = job.all(Event.Accepted.class).stream()
                .map(each -> new Member(
                        each.draft().change(),
                        each.draft().proposer(),
                        each.rule(),
                        each.draft().text(),
                        each.pricing()));
        Stream<Refuted> wrong = job.all(Event.Rejected.class).stream()
                .filter(each -> each.cause() == Event.Rejected.Cause.INVALID
                        && each.draft().proposer().equals(Draft.SEARCH))
                .map(each -> new Refuted(
                        each.draft().change(),
                        Infix.print(Rule.parse(each.draft().text())),
                        each.reason(),
                        each.counterexample()));
        return new Kin(
                Stream.concat(members.stream(), proved)
                        .filter(each -> ids.add(each.rule().id()))
                        .toList(),
                Stream.concat(refuted.stream(), wrong).toList());
    }

    /** What the user should know of the round's other items: a bug in Foldsmith, and relatives that are true but don't pay. */
    static List<String> notes(Job job) {
        List<Event.Rejected> rejected = job.all(Event.Rejected.class);
        List<String> unprofitable = rejected.stream()
                .filter(each -> each.cause() == Event.Rejected.Cause.UNPROFITABLE)
                .map(each -> each.draft().change())
                .distinct()
                .toList();
        return Stream.concat(
                        rejected.stream()
                                .filter(each -> each.cause() == Event.Rejected.Cause.DISPUTED)
                                .map(Event.Rejected::reason),
                        unprofitable.isEmpty()
                                ? Stream.empty()
                                : Stream.of("relatives that hold but don't pay are left out: "
                                        + String.join("; ", unprofitable)))
                .toList();
    }
}
