package dev.foldsmith.workflow;

import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.rule.Widths;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The widths at which a rule was proved and refuted, whatever its width predicate then came to admit. */
public record WidthTable(List<Widths> proved, List<Widths> refuted) {
    static final WidthTable NONE = new WidthTable(List.of(), List.of());

    /** The proved widths at which every condition holds. */
    public List<Widths> admitted(List<WidthCondition> predicate) {
        return proved.stream().filter(widths -> holds(predicate, widths)).toList();
    }

    /** Why the predicate may not replace the rule's own. Empty where it may. It may give up widths below a byte. */
    public Optional<String> objection(Rule rule, List<WidthCondition> predicate) {
        Set<String> names = rule.instanceWidths().types().keySet();
        for (WidthCondition condition : predicate) {
            if (!names.containsAll(condition.variables())) {
                return Optional.of("'" + condition + "' reads a variable other than " + String.join(", ", names));
            }
        }
        return refuted.stream()
                .filter(widths -> holds(predicate, widths))
                .findFirst()
                .map(widths -> "it admits " + widths + ", where the rule is refuted")
                .or(() -> holds(predicate, rule.instanceWidths())
                        ? Optional.empty()
                        : Optional.of("it excludes the instance's own widths, " + rule.instanceWidths()))
                .or(() -> rule.evidence().proved().stream()
                        .filter(widths -> widths.largest() >= Byte.SIZE && !holds(predicate, widths))
                        .findFirst()
                        .map(widths -> "it excludes " + widths + ", where the rule is proved"));
    }

    private static boolean holds(List<WidthCondition> predicate, Widths widths) {
        return predicate.stream().allMatch(condition -> condition.holds(widths));
    }
}
