package dev.foldsmith.discover;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Guesses what a program costs. It only orders the search: finalists are measured.
 *
 * @param countsInstructions whether the unit is an instruction, and not a uOp
 * @param free the values that stay in any case
 */
record Estimate(boolean countsInstructions, List<Value> free) {
    int of(Value program) {
        return sum(program, countsInstructions, new ArrayList<>(free));
    }

    /** The estimate of what is added to a program. */
    Estimate beside(Value program) {
        return new Estimate(
                countsInstructions,
                Stream.concat(free.stream(), Graph.instructions(program).stream())
                        .toList());
    }

    int uops(Value program) {
        return sum(program, false, new ArrayList<>(free));
    }

    private static int sum(Value value, boolean instructions, List<Value> counted) {
        if (!(value instanceof Instruction instruction) || counted.contains(value)) {
            return 0;
        }
        counted.add(value);
        int cost = instructions ? 1 : own(instruction);
        for (Value operand : instruction.operands()) {
            cost += sum(operand, instructions, counted);
        }
        return cost;
    }

    private static int own(Instruction instruction) {
        return switch (instruction.op()) {
            case ADD, SUB, AND, OR, XOR, SHL, LSHR, ASHR, MUL -> 1;
            case TRUNC, ZEXT, SEXT, CTPOP, CTLZ, CTTZ, BSWAP, EXTRACTVALUE -> 1;
            case GETELEMENTPTR, PTRTOINT, BITCAST, FNEG, FABS -> 1;
            case FADD, FSUB, FMUL, FCMP, ICMP, SELECT, SMIN, SMAX, UMIN, UMAX, ABS, FSHL, FSHR -> 2;
            case UDIV, UREM, SDIV, SREM ->
                (instruction.operand(1) instanceof Literal ? 3 : 8)
                        + (instruction.op().isSigned() ? 1 : 0);
            case BITREVERSE, CLMUL -> 12;
            default -> 4;
        };
    }
}
