package dev.foldsmith.learn;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The source's own subexpressions, evaluated where something changes: at 0 and the extremes, and at the
 * input that makes a compared value meet its constant. Many target constants and conditions are just such values.
 */
final class Boundaries {
    /** Each point adds an expression for each instruction, and each of those is compared with many others. */
    private static final int MAX_POINTS = 28;
    /** Seven binary operators, beyond which a constant is no longer read. */
    private static final int MAX_COST = 14;
    /** Each truth value among the inputs doubles the points. */
    private static final int MAX_FLAGS = 3;

    private Boundaries() {}

    static List<Expr> of(Sketch sketch) {
        List<Instruction> instructions =
                sketch.rule().source().instructions(each -> each.op().isPure());
        List<Variable> inputs = Graph.variables(instructions).stream()
                .filter(each -> !each.constant())
                .toList();
        List<Expr> found = new ArrayList<>();
        for (Map<Value, Value> point :
                points(inputs, instructions).stream().limit(MAX_POINTS).toList()) {
            Substitution at = Substitution.of(point);
            for (Instruction instruction : instructions) {
                Value value = at.apply(instruction);
                if (value.isConstant() && Graph.instructions(List.of(value)).size() <= MAX_COST / 2) {
                    Expr.parse(value)
                            .filter(expr -> expr.symbolic && expr.cost <= MAX_COST)
                            .ifPresent(found::add);
                }
            }
        }
        return found;
    }

    private static List<Map<Value, Value>> points(List<Variable> inputs, List<Instruction> instructions) {
        List<Variable> flags = inputs.stream()
                .filter(input -> input.type().equals(Type.BOOL))
                .limit(MAX_FLAGS)
                .toList();
        List<Variable> numbers = inputs.stream()
                .filter(input -> input.type() instanceof Type.Var)
                .toList();
        List<Map<Value, Value>> numeric = new ArrayList<>(List.of(Map.of()));
        for (Instruction instruction : instructions) {
            boolean meets = instruction.detail() instanceof Relation
                    || EnumSet.of(Op.UMIN, Op.UMAX, Op.SMIN, Op.SMAX, Op.USUB_SAT)
                            .contains(instruction.op());
            if (meets && instruction.operand(1).isConstant()) {
                solve(instruction.operand(0), instruction.operand(1)).ifPresent(numeric::add);
            }
        }
        for (Variable input : numbers) {

            if (input.type().isInteger()) {
                Type type = input.type();
                Stream.of(
                                Literal.of(type, -1),
                                Literal.of(type, 1),
                                new Value.Sized(Value.Sized.Kind.SMIN, type, type),
                                new Value.Sized(Value.Sized.Kind.SMAX, type, type))
                        .forEach(extreme -> numeric.add(Map.of(input, extreme)));
            }
        }
        List<Map<Value, Value>> points = new ArrayList<>();
        for (Map<Value, Value> some : numeric) {
            for (int choice = 0; choice < 1 << flags.size(); choice++) {
                Map<Value, Value> point = new HashMap<>(some);
                numbers.forEach(input -> point.putIfAbsent(input, Literal.of(input.type(), 0)));
                for (int i = 0; i < flags.size(); i++) {
                    point.put(flags.get(i), Literal.of(Type.BOOL, (choice >> i) & 1));
                }
                points.add(point);
            }
        }
        return points;
    }

    /** An input that gives a value the wanted result, if the operations on the way can be undone. */
    private static Optional<Map<Value, Value>> solve(Value value, Value wanted) {
        if (!(value instanceof Instruction instruction)) {
            return value instanceof Variable input && !input.constant()
                    ? Optional.of(Map.of(input, wanted))
                    : Optional.empty();
        }
        Value first = instruction.operand(0);
        Value last = instruction.operands().getLast();
        return switch (instruction.op()) {
            case ZEXT, SEXT -> solve(first, Instruction.cast(Op.TRUNC, wanted, first.type()));
            case TRUNC -> solve(first, Instruction.cast(Op.ZEXT, wanted, first.type()));
            case AND, OR, UREM, UMIN, UMAX, SMIN, SMAX -> solve(first, wanted);
            case SUB ->
                first.isConstant()
                        ? solve(last, Instruction.of(Op.SUB, first, wanted))
                        : undo(Op.ADD, first, wanted, last);
            case ADD -> undo(Op.SUB, first, wanted, last);
            case XOR -> undo(Op.XOR, first, wanted, last);
            case SHL -> undo(Op.LSHR, first, wanted, last);
            case LSHR, ASHR -> undo(Op.SHL, first, wanted, last);
            case MUL -> undo(Op.UDIV, first, wanted, last);
            case UDIV, SDIV -> undo(Op.MUL, first, wanted, last);
            case BSWAP, BITREVERSE -> solve(first, instruction.withOperands(List.of(wanted)));
            case FADD -> undo(Op.FSUB, first, wanted, last);
            case FMUL -> undo(Op.FDIV, first, wanted, last);
            default -> Optional.empty();
        };
    }

    private static Optional<Map<Value, Value>> undo(Op inverse, Value operand, Value wanted, Value constant) {
        return constant.isConstant() ? solve(operand, Instruction.of(inverse, wanted, constant)) : Optional.empty();
    }
}
