package dev.foldsmith.semantics;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Pointers that are made from numbers. Such a pointer may reach whichever object lies at its address, so each step from
 * it finds its object anew, and nothing follows from one address about another.
 */
final class NumericPointers {
    private NumericPointers() {}

    /** Whether the value is an {@code inttoptr}, or some steps from one. */
    static boolean has(Value value) {
        return value instanceof Instruction step
                && step.op().makesAddress()
                && (step.op() == Op.INTTOPTR || has(step.operand(0)));
    }

    /**
     * Adds the doubts about accesses through them.
     *
     * @throws Refusal where a step's base may or may not be one, or where a callee may change what lies at the address
     */
    static void check(Function function, Environment environment) {
        Set<Value> numeric = new HashSet<>();
        boolean stored = false;
        for (Instruction each : function.instructions()) {
            Op op = each.op();
            boolean uses = each.operands().stream().anyMatch(numeric::contains);
            if (each.type().leaves().contains(Type.PTR) && (uses || op == Op.INTTOPTR || (stored && op == Op.LOAD))) {
                numeric.add(each);
            }
            stored |= op == Op.STORE && numeric.contains(each.operand(0));
            boolean accesses = uses
                    && (op == Op.STORE
                            ? numeric.contains(each.operand(1))
                            : each.readsMemory()
                                    || op == Op.MEMSET
                                    || Stream.concat(
                                                    each.attributes().stream(),
                                                    op == Op.RET
                                                            ? Stream.of(function.returnAttributes())
                                                            : Stream.empty())
                                            .anyMatch(promised ->
                                                    promised.dereferenceable() + promised.dereferenceableOrNull() > 0));
            if (uses && op.makesAddress() && !has(each)) {
                throw Refusal.unsupported(0, "a step from a pointer that may or may not come from inttoptr");
            } else if (accesses && function.has(Instruction::isOpaqueCall)) {
                throw Refusal.unsupported(0, "an access through inttoptr, beside a call,");
            } else if (accesses || (uses && each.has(Flag.INBOUNDS))) {
                environment
                        .doubts()
                        .add(
                                "a pointer from inttoptr needs an object, which is only approximated",
                                environment.terms().truth(true));
            }
        }
    }

    /**
     * A number from {@code ptrtoint} can become a pointer to the same object again, and one from {@code ptrtoaddr} cannot.
     *
     * @throws Refusal where the target may hand on the second kind in place of the first
     */
    static void requireProvenance(Pair pair) {
        if (pair.target().has(Op.PTRTOADDR)
                && handsOn(pair.target(), Op.PTRTOADDR)
                && handsOn(pair.source(), Op.PTRTOINT)) {
            throw Refusal.unsupported(0, "ptrtoaddr in place of ptrtoint, which loses the pointer's provenance,");
        }
    }

    /** Whether what such a cast gives may become a pointer, here or elsewhere. What is only compared cannot. */
    private static boolean handsOn(Function function, Op cast) {
        Set<Value> derived = new HashSet<>();
        for (Instruction each : function.instructions()) {
            Op op = each.op();
            boolean uses = each.operands().stream().anyMatch(derived::contains);
            if (uses && (op == Op.RET || op == Op.INTTOPTR || op == Op.CARRY || op.writesMemory())) {
                return true;
            } else if (op == cast || (uses && op != Op.ICMP)) {
                derived.add(each);
            }
        }
        return false;
    }
}
