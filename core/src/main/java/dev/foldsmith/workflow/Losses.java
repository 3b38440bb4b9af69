package dev.foldsmith.workflow;

import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a rule that is proved again lacks of the widths that it used to claim. */
final class Losses {
    private Losses() {}

    /** Where the rule turns out wrong, and where else it no longer has the proof that it claimed. */
    static List<String> notes(List<Widths> former, Rule rule, WidthTable table) {
        List<Widths> lost = new ArrayList<>(former);
        lost.removeAll(Set.copyOf(rule.evidence().proved()));
        lost.removeAll(Set.copyOf(table.refuted()));
        List<String> notes = new ArrayList<>();
        if (!table.refuted().isEmpty()) {
            notes.add("the rule is refuted at " + Evidence.describe(table.refuted()) + ", which it now leaves out");
        }
        if (!lost.isEmpty()) {
            notes.add("the rule is no longer proved at " + Evidence.describe(lost));
        }
        return notes;
    }

    /**
     * The loss that the rule cannot stand, if it has one. A wrong rule often holds at a bit or two, so it must keep its
     * instance's widths, or, if it never had those, some at which programs work.
     */
    static Optional<String> fatal(List<Widths> former, Rule rule) {
        Widths own = rule.instanceWidths();
        List<Widths> vital = former.contains(own)
                ? List.of(own)
                : former.stream()
                        .filter(widths -> widths.types().values().stream().allMatch(type -> type.bits() >= Byte.SIZE))
                        .toList();
        return vital.isEmpty() || vital.stream().anyMatch(rule.evidence().proved()::contains)
                ? Optional.empty()
                : Optional.of("there is no proof at " + Evidence.describe(vital) + ", which the rule claimed");
    }
}
