package dev.foldsmith.search;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/**
 * Where both functions end in the same instructions, the fold may lie below them: {@code zext(f(x)) => zext(g(x))} may be
 * just {@code f(x) => g(x)}.
 */
final class SharedUses {
    private SharedUses() {}

    private record Difference(Value source, Value target) {}

    /** The pairs that remain without the shared instructions, the smallest first. Shared values must be one object. */
    static List<Pair> stripped(Pair pair) {
        List<Pair> found = new ArrayList<>();
        if (pair.source().result().isEmpty()
                || pair.target().result().isEmpty()
                || pair.source().writesMemory()
                || pair.target().writesMemory()) {
            return found;
        }
        // Where instructions are saved, the flags of what both do last are no part of the fold.
        boolean saves = pair.target().size() < pair.source().size();
        List<Instruction> order = pair.source().instructions();
        TreeSet<Difference> open =
                new TreeSet<>(Comparator.comparingInt((Difference each) -> order.indexOf(each.source()))
                        .thenComparingInt(each -> pair.target().instructions().indexOf(each.target())));
        open.add(new Difference(
                pair.source().result().get(), pair.target().result().get()));
        while (!open.isEmpty()
                && open.removeLast() instanceof Difference(Instruction source, Instruction target)
                && source.isLike(saves ? target.withFlags(source.flags()) : target)) {
            boolean crossed = source.op().isCommutative()
                    && source.operands().size() == 2
                    && (source.operand(0).equals(target.operand(1))
                            || source.operand(1).equals(target.operand(0)));
            for (int i = 0; i < source.operands().size(); i++) {
                Difference operands = new Difference(source.operand(i), target.operand(crossed ? 1 - i : i));
                if (!operands.source().equals(operands.target())) {
                    open.add(operands);
                }
            }
            if (open.size() == 1
                    && open.first() instanceof Difference(Instruction before, Value after)
                    && before.type().equals(after.type())) {
                found.addFirst(new Pair(
                        Function.returning(
                                pair.source().parameters(), pair.source().assumes(), before),
                        Function.returning(pair.target().parameters(), List.of(), after),
                        pair.layout()));
            }
        }
        return found;
    }
}
