package dev.foldsmith.cli;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.workflow.Stage;
import java.util.List;
import java.util.stream.Stream;

/** Counts the elements of a rule that one step changed, in the unit of its stage. */
final class Contribution {
    private Contribution() {}

    static String unit(Stage stage) {
        return switch (stage) {
            case CONSTANTS -> "constants made symbolic";
            case PRUNE, STRUCTURE -> "instructions or constants abstracted";
            case REMOVE_CONDITION, WEAKEN_CONDITION -> "conditions";
            case FLAGS -> "flags and attributes";
            case WIDTHS -> "further widths proved";
            default -> "changes";
        };
    }

    /** A step that changed the rule counts for at least one element. */
    static long of(Stage stage, Rule before, Rule after) {
        long changed = switch (stage) {
            case CONSTANTS -> after.constants().size() - before.constants().size();
            case PRUNE, STRUCTURE ->
                Math.max(
                        before.source().size() - after.source().size(),
                        before.constants().size() - after.constants().size());
            case REMOVE_CONDITION, WEAKEN_CONDITION -> {
                List<String> kept =
                        after.conditions().stream().map(Infix::print).toList();
                yield before.conditions().stream()
                        .map(Infix::print)
                        .filter(each -> !kept.contains(each))
                        .count();
            }
            case FLAGS -> promises(before.source()) - promises(after.source());
            case WIDTHS ->
                after.evidence().proved().stream()
                        .filter(widths -> !widths.equals(after.instanceWidths()))
                        .count();
            default -> 1;
        };
        return Math.max(1, changed);
    }

    private static long promises(Function function) {
        long flags = function.instructions().stream()
                .mapToLong(instruction -> instruction.flags().size())
                .sum();
        return flags
                + Stream.of(
                                Stream.of(function.returnAttributes()),
                                function.parameters().stream().map(Parameter::attributes),
                                function.instructions().stream()
                                        .flatMap(instruction -> instruction.attributes().stream()))
                        .flatMap(attributes -> attributes)
                        .filter(attributes -> !attributes.equals(Attributes.NONE))
                        .count();
    }
}
