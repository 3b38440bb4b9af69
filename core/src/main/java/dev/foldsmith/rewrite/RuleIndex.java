package dev.foldsmith.rewrite;

import dev.foldsmith.analysis.HostValues;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rules that may match at a statement, and parses no statement for that. It looks them up by their operation,
 * sifts them by a signature with one bit for each path of operations below it, and compares the outlines of those that
 * remain. Larger sources come first.
 */
final class RuleIndex {
    /** Longer paths would set most bits. */
    private static final int SIGNATURE_DEPTH = 2;

    /** An outline is a tree, which doubles with each level where a source shares values. */
    private static final int OUTLINE_DEPTH = 4;

    private static final Relation[] SWAPPED =
            Arrays.stream(Relation.values()).map(Relation::swapped).toArray(Relation[]::new);
    private static final int ADDRESS = kind(Op.GETELEMENTPTR, null);

    private final Map<Op, Entry[]> entries = new EnumMap<>(Op.class);

    private record Entry(Plan plan, Outline outline, long signature) {}

    /** An instruction's kind, whether one of its two operands is a constant, and the instructions among its operands. */
    private record Outline(int kind, boolean hasConstant, List<Outline> operands) {
        /** An inner step of an address may have no statement, so the outline ends there. */
        static Outline of(Instruction pattern, int depth) {
            Op op = pattern.op();
            List<Outline> operands = new ArrayList<>();
            for (Value operand : depth == 0 || isLeaf(op) ? List.<Value>of() : pattern.operands()) {
                if (operand instanceof Instruction inner && !inner.isConstant()) {
                    operands.add(of(inner, op == Op.GETELEMENTPTR && inner.op() == op ? 0 : depth - 1));
                }
            }
            boolean binary = op.form() == Op.Form.BINARY || pattern.detail() instanceof Relation;
            return new Outline(
                    RuleIndex.kind(op, pattern.detail() instanceof Relation relation ? relation : null),
                    binary && pattern.operands().stream().anyMatch(Value::isConstant),
                    operands);
        }

        long signature(int above, int depth) {
            int path = step(above, kind);
            long signature = bit(path);
            for (Outline operand : depth == 0 ? List.<Outline>of() : operands) {
                signature |= operand.signature(path, depth - 1);
            }
            return signature;
        }

        boolean fits(@Nullable Statement statement) {
            if (statement == null || kind != RuleIndex.kind(statement.apparentOp(), statement.apparentRelation())) {
                return false;
            }
            for (int i = 0; i < operands.size(); i++) {
                if (!operands.get(i).fitsOperandOf(statement)) {
                    return false;
                }
            }
            return !hasConstant
                    || statement.localOperands() < 2
                    || HostValues.mayBeConstant(statement.source(0))
                    || HostValues.mayBeConstant(statement.source(1));
        }

        private boolean fitsOperandOf(Statement user) {
            for (int i = 0; i < user.localOperands(); i++) {
                if (fits(user.source(i))) {
                    return true;
                }
            }
            return kind == ADDRESS && user.mayHaveInnerSteps();
        }
    }

    RuleIndex(List<Rule> rules) {
        rules.parallelStream()
                .map(Plan::new)
                .sorted(Comparator.comparingInt(
                        plan -> -plan.source.instructions().size()))
                .map(RuleIndex::entry)
                .collect(Collectors.groupingBy(entry -> entry.plan().anchor.op()))
                .forEach((op, rooted) -> entries.put(op, rooted.toArray(Entry[]::new)));
    }

    private static Entry entry(Plan plan) {
        Outline outline = Outline.of(plan.anchor, OUTLINE_DEPTH);
        return new Entry(plan, outline, outline.signature(0, SIGNATURE_DEPTH));
    }

    List<Plan> candidates(Statement statement) {
        Entry[] rooted = entries.get(statement.apparentOp());
        if (rooted == null) {
            return List.of();
        }
        long signature = signature(statement, 0, SIGNATURE_DEPTH);
        List<Plan> found = new ArrayList<>();
        for (Entry entry : rooted) {
            if ((entry.signature() & ~signature) == 0 && entry.outline().fits(statement)) {
                found.add(entry.plan());
            }
        }
        return found;
    }

    /** It has all bits of any outline that fits there. */
    private static long signature(Statement statement, int above, int depth) {
        int path = step(above, kind(statement.apparentOp(), statement.apparentRelation()));
        if (depth == 0 || isLeaf(statement.apparentOp())) {
            return bit(path);
        }
        long signature = bit(path) | (statement.mayHaveInnerSteps() ? bit(step(path, ADDRESS)) : 0);
        for (int i = 0; i < statement.localOperands(); i++) {
            Statement source = statement.source(i);
            signature |= source == null ? 0 : signature(source, path, depth - 1);
        }
        return signature;
    }

    /** These may have any number of operands, which are not followed. */
    private static boolean isLeaf(@Nullable Op op) {
        return op == null || op == Op.CALL || op == Op.PHI;
    }

    /** A predicate and its swapped form are of one kind. */
    @SuppressWarnings("EnumOrdinal") // A kind only tells constants apart, within one run.
    private static int kind(@Nullable Op op, @Nullable Relation relation) {
        if (relation != null) {
            return -1 - Math.min(relation.ordinal(), SWAPPED[relation.ordinal()].ordinal());
        }
        return op == null ? 0 : op.ordinal() + 1;
    }

    private static int step(int path, int kind) {
        return (Integer.rotateLeft(path, 13) + kind) * 0x9E3779B1;
    }

    private static long bit(int path) {
        return 1L << (path >>> 26);
    }
}
