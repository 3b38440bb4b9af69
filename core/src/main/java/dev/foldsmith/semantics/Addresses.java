package dev.foldsmith.semantics;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.term.Term;

/** The meaning of {@code getelementptr}. */
final class Addresses {
    private Addresses() {}

    static Lane offset(Instruction instruction, Lane base, Region object, Lane index, Lane size) {
        Term address = base.bits();
        Term count = index.bits().resizeSigned(address.width());
        Term scale = size.bits().resize(address.width());
        Term offset = count.mul(scale);
        Term result = address.add(offset);
        Term poison = base.poison().or(index.poison()).or(size.poison());
        boolean truncated = index.bits().width() > address.width();
        if (instruction.has(Flag.INBOUNDS) || instruction.has(Flag.NUSW)) {
            poison = poison.or(IntegerOps.overflows(Op.MUL, count, scale, true))
                    .or(offset.sign().ite(address.ult(result), result.ult(address)));
            poison = truncated
                    ? poison.or(count.resizeSigned(index.bits().width()).ne(index.bits()))
                    : poison;
        }
        if (instruction.has(Flag.NUW)) {
            poison =
                    poison.or(IntegerOps.overflows(Op.MUL, count, scale, false)).or(result.ult(address));
            poison = truncated ? poison.or(count.resize(index.bits().width()).ne(index.bits())) : poison;
        }
        if (instruction.has(Flag.INBOUNDS)) {
            poison = poison.or(offset.isZero()
                    .or(inside(object, address).and(inside(object, result)))
                    .not());
        }
        return new Lane(result, poison, result, object);
    }

    static Term inside(Region object, Term address) {
        return object.low().ule(address).and(address.ule(object.high()));
    }
}
