package dev.foldsmith.discover;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Guesses a program's uOps. It only orders the search: finalists are measured. */
final class Estimate {
    private Estimate() {}

    static int of(Value program) {
        return sum(program, new ArrayList<>());
    }

    private static int sum(Value value, List<Value> counted) {
        if (!(value instanceof Instruction instruction) || counted.contains(value)) {
            return 0;
        }
        counted.add(value);
        int cost = own(instruction);
        for (Value operand : instruction.operands()) {
            cost += sum(operand, counted);
        }
        return cost;
    }

    private static int own(Instruction instruction) {
        return switch (instruction.op()) {
            case ADD, SUB, AND, OR, XOR, SHL, LSHR, ASHR, MUL -> 1;
            case TRUNC, ZEXT, SEXT, CTPOP, CTLZ, CTTZ, BSWAP, EXTRACTVALUE -> 1;
            case ICMP, SELECT, SMIN, SMAX, UMIN, UMAX, ABS, FSHL, FSHR -> 2;
            case UDIV, UREM, SDIV, SREM ->
                (instruction.operand(1) instanceof Literal ? 3 : 8)
                        + (instruction.op().isSigned() ? 1 : 0);
            case BITREVERSE, CLMUL -> 12;
            default -> 4;
        };
    }
}
