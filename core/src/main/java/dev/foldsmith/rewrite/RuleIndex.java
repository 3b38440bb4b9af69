package dev.foldsmith.rewrite;

import dev.foldsmith.analysis.HostValues;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rules that may match at a statement: by its operation, then by a signature with one bit for each path of
 * operations below it. Larger sources come first.
 */
final class RuleIndex {
    private static final int DEPTH = 2;
    private static final int CONSTANT = -1;

    private final Map<Op, List<Entry>> entries = new EnumMap<>(Op.class);

    private record Entry(Plan plan, long signature) {}

    RuleIndex(List<Rule> rules) {
        rules.parallelStream()
                .map(Plan::new)
                .sorted(Comparator.comparingInt(
                        plan -> -plan.source.instructions().size()))
                .forEachOrdered(plan -> entries.computeIfAbsent(plan.anchor.op(), _ -> new ArrayList<>())
                        .add(new Entry(plan, signature(plan.anchor, null))));
    }

    List<Plan> candidates(Statement statement, HostValues values) {
        Instruction root = statement.instruction();
        if (root == null || !entries.containsKey(root.op())) {
            return List.of();
        }
        long signature = signature(root, values);
        List<Plan> found = new ArrayList<>();
        for (Entry entry : entries.getOrDefault(root.op(), List.of())) {
            if ((entry.signature() & ~signature) == 0) {
                found.add(entry.plan());
            }
        }
        return found;
    }

    /** Of a host's instruction where its values are given, else of a rule's. */
    private static long signature(Instruction root, @Nullable HostValues values) {
        int path = step(0, kind(root));
        return bit(path) | below(root, path, DEPTH, values);
    }

    private static long below(Instruction instruction, int path, int depth, @Nullable HostValues values) {
        long signature = 0;
        for (Value operand : instruction.operands()) {
            if (operand.isConstant() || (values != null && values.constant(operand) != null)) {
                signature |= bit(step(path, CONSTANT));
            }
            Value definition = values == null ? operand : values.definition(operand);
            if (definition instanceof Instruction inner && (values != null || !inner.isConstant())) {
                int longer = step(path, kind(inner));
                signature |= bit(longer) | (depth > 0 ? below(inner, longer, depth - 1, values) : 0);
            }
        }
        return signature;
    }

    private static int kind(Instruction instruction) {
        if (instruction.detail() instanceof Relation relation) {
            boolean orders = relation.less() ^ relation.greater();
            return 1000 + Objects.hash(orders, relation.equal(), relation.isSigned(), relation.unordered());
        }
        return instruction.op().keyword().hashCode();
    }

    private static int step(int path, int kind) {
        return (Integer.rotateLeft(path, 13) + kind) * 0x9E3779B1;
    }

    private static long bit(int path) {
        return 1L << (path >>> 26);
    }
}
