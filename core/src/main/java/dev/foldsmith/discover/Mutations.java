package dev.foldsmith.discover;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.learn.Operator;
import dev.foldsmith.solve.Samples;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Makes small random changes to a program, all of which keep it well typed. */
final class Mutations {
    private final ProgramGrammar grammar;
    private final SplittableRandom random;

    /** A kind of change to one instruction. */
    enum Move {
        /** Another operator on the same operands. */
        OPCODE,
        /** Another value or constant for one operand. */
        OPERAND,
        /** A new instruction on its result. */
        INSERT,
        /** An earlier value in its place. */
        DELETE,
        /** Its operands exchanged, or its place exchanged with that of the instruction that feeds it. */
        SWAP
    }

    Mutations(ProgramGrammar grammar, SplittableRandom random) {
        this.grammar = grammar;
        this.random = random;
    }

    /** The program itself, where the move does not apply at the place that was drawn. */
    Value apply(Move move, Value program) {
        List<Value> values = Graph.values(List.of(program));
        List<Value> places = values.stream()
                .filter(value -> value.type().isInteger() && !(value instanceof Literal))
                .toList();
        Value place = places.isEmpty() ? program : pick(places);
        List<Value> earlier = new ArrayList<>(grammar.inputs);
        values.subList(0, values.indexOf(place)).stream()
                .filter(Instruction.class::isInstance)
                .forEach(earlier::add);
        Value changed = place instanceof Instruction instruction && instruction.op() != Op.EXTRACTVALUE
                ? switch (move) {
                    case OPCODE -> opcode(instruction);
                    case OPERAND -> operand(instruction, earlier);
                    case INSERT -> insert(place, earlier);
                    case DELETE -> other(place, random.nextBoolean() ? instruction.operands() : earlier);
                    case SWAP -> swap(instruction);
                }
                : move == Move.INSERT ? insert(place, earlier) : other(place, earlier);
        return changed.equals(place)
                ? program
                : Substitution.of(Map.of(place, changed)).apply(program);
    }

    private Value opcode(Instruction instruction) {
        Operator operator = pick(grammar.operators(instruction.operand(0).type()));
        boolean fits = operator.type().equals(instruction.type())
                && operator.operands().size() == instruction.operands().size();
        return fits ? operator.build(instruction.operands()) : instruction;
    }

    private Value operand(Instruction instruction, List<Value> earlier) {
        List<Value> operands = new ArrayList<>(instruction.operands());
        int index = random.nextInt(operands.size());
        Value old = operands.get(index);
        operands.set(
                index, old instanceof Literal literal && random.nextBoolean() ? near(literal) : other(old, earlier));
        return instruction.withOperands(operands);
    }

    private Literal near(Literal literal) {
        Type type = literal.type();
        return Literal.of(type, Samples.near(random, literal.value().longValue(), type.bits()));
    }

    private Value insert(Value value, List<Value> earlier) {
        Operator operator = pick(grammar.operators(value.type()));
        if (operator.type().equals(value.type())) {
            List<Value> operands =
                    operator.operands().size() == 1 ? List.of(value) : List.of(value, other(value, earlier));
            return operator.build(random.nextBoolean() ? operands : operands.reversed());
        } else if (operator.op() == Op.ICMP) {
            Value condition = operator.build(List.of(other(value, earlier), other(value, earlier)));
            return Instruction.of(Op.SELECT, condition, value, other(value, earlier));
        }
        return value;
    }

    private Value swap(Instruction outer) {
        List<Value> operands = new ArrayList<>(outer.operands());
        int index = random.nextInt(operands.size());
        if (random.nextBoolean()
                && operands.get(index) instanceof Instruction inner
                && inner.type().equals(outer.type())) {
            List<Value> fed = new ArrayList<>(inner.operands());
            int through = random.nextInt(fed.size());
            if (fed.get(through).type().equals(inner.type())) {
                operands.set(index, fed.get(through));
                fed.set(through, outer.withOperands(operands));
                return inner.withOperands(fed);
            }
        } else if (operands.size() > 1) {
            Collections.swap(operands, operands.size() - 2, operands.size() - 1);
        }
        return outer.withOperands(operands);
    }

    /** A value of the same type: one of those given, or a constant. */
    private Value other(Value like, List<Value> given) {
        List<Value> fitting =
                given.stream().filter(value -> value.type().equals(like.type())).toList();
        List<Literal> constants = grammar.constants(like.type());
        return fitting.isEmpty() || random.nextInt(3) == 0
                ? constants.get(random.nextInt(1 + random.nextInt(constants.size())))
                : pick(fitting);
    }

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
