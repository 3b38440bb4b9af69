package dev.foldsmith.service.orchestrator;

import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.rule.Widths;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Unites what two jobs proved of the same functions. It claims nothing that neither of them proved. */
final class EvidenceUnion {
    private EvidenceUnion() {}

    /** Whether one proves all that the other does. */
    static boolean covers(Rule one, Rule other) {
        return coversWidths(one, other)
                && one.evidence().confirmation().compareTo(other.evidence().confirmation()) >= 0
                && (!one.evidence().freeze() || other.evidence().freeze());
    }

    private static boolean coversWidths(Rule one, Rule other) {
        if (!one.evidence().coversEveryWidth()) {
            return !other.evidence().coversEveryWidth()
                    && one.evidence().proved().containsAll(other.evidence().proved());
        }
        return other.evidence().coversEveryWidth()
                ? other.widthConditions().containsAll(one.widthConditions())
                : other.evidence().proved().stream()
                        .allMatch(widths -> one.at(widths).isPresent());
    }

    /** Whether a later job's instance and published proof replace the stored ones. Alive2's word is on that proof. */
    static boolean leads(Rule later, Rule stored) {
        int word = later.evidence().confirmation().compareTo(stored.evidence().confirmation());
        return word > 0 || (word == 0 && coversWidths(later, stored));
    }

    /**
     * The lead, with the other's widths too. A proof for every width is about one predicate, so beside it the widths
     * outside that predicate are left out. Of two such proofs, the one that leaves out fewer is kept.
     */
    static Rule of(Rule lead, Rule other) {
        List<Widths> both = Stream.of(lead, other)
                .flatMap(rule -> rule.evidence().proved().stream())
                .toList();
        Optional<Rule> unbounded = Stream.of(lead, other)
                .filter(rule -> rule.evidence().coversEveryWidth())
                .min(Comparator.comparingLong((Rule rule) -> both.stream()
                                .filter(widths -> rule.at(widths).isEmpty())
                                .count())
                        .thenComparingInt(rule -> rule.widthConditions().size()));
        List<WidthCondition> predicate = unbounded
                .map(Rule::widthConditions)
                .orElseGet(() -> Stream.of(lead, other)
                        .flatMap(rule -> rule.widthConditions().stream())
                        .distinct()
                        .filter(condition -> both.stream().allMatch(condition::holds))
                        .toList());
        Rule bounded = lead.withWidthConditions(predicate);
        if (bounded.at(lead.instanceWidths()).isEmpty()) {
            return lead;
        }
        Evidence own = lead.evidence();
        Evidence frozen = new Evidence(
                        both.stream()
                                .filter(widths -> bounded.at(widths).isPresent())
                                .toList(),
                        true,
                        unbounded
                                .or(() -> Stream.of(lead, other)
                                        .filter(rule ->
                                                !rule.evidence().prover().equals("alive2"))
                                        .findFirst())
                                .orElse(lead)
                                .evidence()
                                .prover(),
                        own.confirmation())
                .withEveryWidth(
                        unbounded.map(rule -> rule.evidence().everyWidth()).orElse(null));
        Rule united = bounded.with(frozen);
        // What holds without a freeze holds with one. The freeze goes only where undef is proved safe at every width
        // claimed.
        boolean undefSafe = (!own.freeze() && !other.evidence().freeze())
                || Stream.of(lead, other).anyMatch(rule -> !rule.evidence().freeze() && coversWidths(rule, united));
        boolean confirmedFrozen = own.freeze() && own.confirmation() == Evidence.Confirmation.CONFIRMED;
        return undefSafe && !confirmedFrozen
                ? bounded.with(new Evidence(frozen.proved(), false, frozen.prover(), frozen.confirmation())
                        .withEveryWidth(frozen.everyWidth()))
                : united;
    }
}
