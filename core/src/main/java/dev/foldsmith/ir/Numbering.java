package dev.foldsmith.ir;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes instructions that compute the same value one object, within a function or across a pair. */
public final class Numbering {
    private final Map<Key, Instruction> known = new HashMap<>();

    private record Key(
            Op op,
            Type type,
            Set<Flag> flags,
            Detail detail,
            List<Attributes> attributes,
            Object operands,
            Object place) {}

    /**
     * The first instruction seen that equals this one, whose operands are already numbered. What is not pure equals only
     * what has the same place.
     */
    public Instruction number(Instruction instruction, Object place) {
        List<Value> in = instruction.operands();
        Detail detail = instruction.detail();
        Object operands = in;
        if (in.size() == 2
                && (instruction.op().isCommutative()
                        || (detail instanceof Relation relation && relation.swapped() == relation))) {
            operands = new HashSet<>(in);
        } else if (detail instanceof Relation relation && relation.less()) {
            operands = in.reversed();
            detail = relation.swapped();
        }
        Key key = new Key(
                instruction.op(),
                instruction.type(),
                instruction.flags(),
                detail,
                instruction.attributes(),
                operands,
                place);
        return known.computeIfAbsent(key, _ -> instruction);
    }

    /** A graph of pure instructions with its repeats merged. */
    public Value share(Value root) {
        return Substitution.ofInstructions(each -> number(each, "")).apply(root);
    }

    /** The function with repeated pure instructions of a block, and repeated loads between two writes, merged. */
    public Function share(Function function) {
        Map<Value, Object> places = places(function);
        return Substitution.each((original, rebuilt) ->
                        rebuilt instanceof Instruction instruction && places.containsKey(original)
                                ? number(instruction, places.get(original))
                                : rebuilt)
                .apply(function);
    }

    /** Each instruction's block and, where its place matters, how many writes or how many of its kind come before it. */
    private static Map<Value, Object> places(Function function) {
        Map<Value, Object> places = new HashMap<>();
        boolean phisMerge = !function.hasLoop();
        for (Block block : function.blocks()) {
            int index = function.blocks().indexOf(block);
            int writes = 0;
            Map<Op, Integer> seen = new EnumMap<>(Op.class);
            for (Instruction instruction : block.instructions()) {
                Op op = instruction.op();
                places.put(
                        instruction,
                        op.isPure() || (op == Op.PHI && phisMerge) || op == Op.ASSUME
                                ? index
                                : List.of(index, op == Op.LOAD ? writes : seen.merge(op, 1, Integer::sum)));
                writes += op.writesMemory() ? 1 : 0;
            }
        }
        return places;
    }
}
