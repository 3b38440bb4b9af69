package dev.foldsmith.semantics;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.term.Term;
import java.util.List;
import java.util.function.BinaryOperator;

/** The meaning of the instructions that compute pointers. */
final class Addresses {
    private static final String NARROW_INDEX = "the bits of a pointer above its index matter";

    private Addresses() {}

    /**
     * A {@code getelementptr}. For LangRef it changes only as many bits as an index has, and for Alive2 it carries into the
     * others.
     *
     * @param inBounds whether two addresses lie in the base's object, or at its end
     */
    static Lane offset(Instruction step, List<Lane> in, BinaryOperator<Term> inBounds, Environment environment) {
        Term address = in.getFirst().bits();
        int bits = environment.layout().indexBits();
        Lane moved = moved(step, address, in);
        if (bits < address.width()) {
            Lane low = moved(step, address.resize(bits), in);
            moved = environment.either(NARROW_INDEX, Lane.of(withLowBits(address, low.bits()), low.poison()), moved);
        }
        Term poison = moved.poison();
        if (step.has(Flag.INBOUNDS)) {
            Term offset =
                    in.get(1).bits().resizeSigned(bits).mul(in.get(2).bits().resize(bits));
            poison = poison.or(
                    offset.isZero().or(inBounds.apply(address, moved.bits())).not());
        }
        return Lane.of(moved.bits(), poison);
    }

    private static Lane moved(Instruction step, Term address, List<Lane> in) {
        Term index = in.get(1).bits();
        Term count = index.resizeSigned(address.width());
        Term scale = in.get(2).bits().resize(address.width());
        Term offset = count.mul(scale);
        Term result = address.add(offset);
        Term poison = in.stream().map(Lane::poison).reduce(Term::or).orElseThrow();
        boolean truncated = index.width() > address.width();
        if (step.has(Flag.INBOUNDS) || step.has(Flag.NUSW)) {
            poison = poison.or(IntegerOps.overflows(Op.MUL, count, scale, true))
                    .or(offset.sign().ite(address.ult(result), result.ult(address)));
            poison = truncated ? poison.or(count.resizeSigned(index.width()).ne(index)) : poison;
        }
        if (step.has(Flag.NUW)) {
            poison =
                    poison.or(IntegerOps.overflows(Op.MUL, count, scale, false)).or(result.ult(address));
            poison = truncated ? poison.or(count.resize(index.width()).ne(index)) : poison;
        }
        return Lane.of(result, poison);
    }

    /** A {@code ptrmask}. LangRef keeps the bits above the index, and Alive2 clears them. */
    static Lane masked(Lane pointer, Lane mask, Environment environment) {
        Term address = pointer.bits();
        int bits = environment.layout().indexBits();
        Term low = address.resize(bits).and(mask.bits().resize(bits));
        return environment
                .either(NARROW_INDEX, Lane.of(withLowBits(address, low)), Lane.of(low.resize(address.width())))
                .poisonedIf(pointer.poison().or(mask.poison()));
    }

    /** A comparison of pointers: of their index bits for LangRef, and of all bits for Alive2. */
    static Lane compared(
            java.util.function.Function<List<Lane>, Lane> comparison, List<Lane> pointers, Environment environment) {
        List<Lane> low = pointers.stream()
                .map(each -> Lane.of(each.bits().resize(environment.layout().indexBits())))
                .toList();
        return environment.either(NARROW_INDEX, comparison.apply(low), comparison.apply(pointers));
    }

    private static Term withLowBits(Term address, Term low) {
        return low.width() == address.width()
                ? low
                : address.extract(low.width(), address.width() - low.width()).concat(low);
    }

    static Term inside(Region object, Term address) {
        return object.low().ule(address).and(address.ule(object.high()));
    }
}
