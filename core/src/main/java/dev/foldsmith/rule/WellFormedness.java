package dev.foldsmith.rule;

import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.PointerUses;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What holds of every rule, so that no later step need check it. */
final class WellFormedness {
    private WellFormedness() {}

    static void require(
            Pair pair, List<Value> conditions, List<WidthCondition> predicate, Widths instance, Evidence evidence) {
        require(
                pair.source().variables().equals(pair.target().variables())
                        && pair.source().returnType().equals(pair.target().returnType()),
                "the source and the target have different signatures");
        requireMatchable(pair);
        require(conditions.stream().allMatch(condition -> condition.type().equals(Type.BOOL)), "a condition is no i1");
        require(
                pair.source().variables().containsAll(Graph.variables(conditions)),
                "a condition reads what is no parameter");
        for (Type.Var variable : typeVariables(pair, conditions)) {
            if (!instance.gives(variable)) {
                throw untyped(instance, variable.name());
            }
        }
        for (WidthCondition condition : predicate) {
            for (String name : condition.variables()) {
                if (!instance.types().containsKey(name)) {
                    throw untyped(instance, name);
                }
            }
        }
        require(
                evidence.proved().stream()
                        .allMatch(widths ->
                                widths.types().size() == instance.types().size()),
                "the evidence is of other variables");
    }

    /** A proof about these speaks of a whole function, or of what {@code apply} does not read in a host. */
    private static void requireMatchable(Pair pair) {
        if (pair.isNullValid()) {
            throw unmatchable("null_pointer_is_valid");
        }
        for (Instruction each : pair.instructions()) {
            if (each.isIndirectCall()
                    || each.operands().stream()
                            .anyMatch(operand -> operand instanceof Value.Global global
                                    && global.linkage() == Value.Global.Linkage.FUNCTION)) {
                throw unmatchable("a pointer to a function");
            } else if (Builtin.of(each).filter(Builtin::marksLifetime).isPresent()) {
                throw unmatchable("lifetime markers");
            }
        }
        if (Stream.of(pair.source(), pair.target())
                .anyMatch(each -> !PointerUses.exposedSlots(each).isEmpty())) {
            throw unmatchable("an alloca whose address is compared, converted or escapes");
        }
    }

    private static Refusal unmatchable(String construct) {
        return Refusal.cannot(0, "a pair with " + construct + " can be verified, but cannot become a rule");
    }

    static Set<Type.Var> typeVariables(Pair pair, List<Value> conditions) {
        Set<Type> types = pair.scalarTypes();
        for (Value value : Graph.values(conditions)) {
            types.addAll(value.type().leaves());
        }
        List<Value> roots = new ArrayList<>(pair.instructions());
        roots.addAll(conditions);
        Graph.all(Value.Sized.class, roots).forEach(sized -> types.add(sized.of()));
        return types.stream()
                .filter(Type.Var.class::isInstance)
                .map(Type.Var.class::cast)
                .collect(Collectors.toSet());
    }

    private static Refusal untyped(Widths widths, String name) {
        return Refusal.malformed(0, "the widths '" + widths + "' give no type to " + name);
    }

    private static void require(boolean holds, String fault) {
        if (!holds) {
            throw Refusal.malformed(0, fault);
        }
    }
}
