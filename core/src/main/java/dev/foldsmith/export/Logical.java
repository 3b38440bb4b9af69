package dev.foldsmith.export;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A conjunction or disjunction of truth values that {@code m_LogicalAnd} or {@code m_LogicalOr} may match, as a
 * {@code select} or as a bitwise instruction. The bitwise one is more often poison, so a rule about the {@code select}
 * covers it. The reverse holds where both sides are poison together.
 *
 * @param symmetric whether they are, so that their order doesn't matter either
 */
record Logical(boolean isAnd, Value left, Value right, boolean symmetric) {
    static Optional<Logical> of(Fold fold, Instruction node, Home home) {
        if (!node.type().equals(Type.BOOL)
                || !node.flags().isEmpty()
                || fold.kept.contains(node)
                || (home == Home.INSTSIMPLIFY && node == fold.root)
                || fold.carried.stream().anyMatch(each -> each.donors().contains(node))) {
            return Optional.empty();
        }
        List<Value> in = node.operands();
        Optional<Logical> found = switch (node.op()) {
            case AND, OR ->
                Optional.of(of(node.op() == Op.AND, in.get(0), in.get(1), fold)).filter(Logical::symmetric);
            case SELECT ->
                in.get(2).equals(Literal.FALSE)
                        ? Optional.of(of(true, in.get(0), in.get(1), fold))
                        : in.get(1).equals(Literal.TRUE)
                                ? Optional.of(of(false, in.get(0), in.get(2), fold))
                                : Optional.empty();
            default -> Optional.empty();
        };
        return found.filter(each -> !each.left.isConstant() && !each.right.isConstant());
    }

    /** A kept instruction may have flags that make it poison alone, and only a fixed order says where that shows. */
    private static Logical of(boolean isAnd, Value left, Value right, Fold fold) {
        boolean together = fold.kept.isEmpty()
                && fold.carried.isEmpty()
                && Set.copyOf(Graph.inputs(left)).equals(Set.copyOf(Graph.inputs(right)))
                && Fold.running(List.of(left, right)).stream().allMatch(Logical::isPoisonJustWithItsOperands);
        return new Logical(isAnd, left, right, together);
    }

    private static boolean isPoisonJustWithItsOperands(Instruction node) {
        return node.flags().isEmpty()
                && node.attributes().isEmpty()
                && node.operands().stream()
                        .noneMatch(each -> each instanceof Value.Poison || each instanceof Value.Undef)
                && switch (node.op()) {
                    case ADD,
                            SUB,
                            MUL,
                            AND,
                            OR,
                            XOR,
                            ICMP,
                            FCMP,
                            TRUNC,
                            ZEXT,
                            SEXT,
                            CTPOP,
                            SMIN,
                            SMAX,
                            UMIN,
                            UMAX,
                            FABS,
                            FNEG -> true;
                    default -> false;
                };
    }
}
