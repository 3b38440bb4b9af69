package dev.foldsmith.semantics;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Value;
import dev.foldsmith.term.Term;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/** The meaning of {@code memcmp}, {@code bcmp} and {@code strlen}. They are followed for some bytes, and unknown beyond. */
record Strings(Execution run, Instruction call, List<Lane> in) {
    /** How many bytes are followed where no constant tells. Folds that replace such a call look at a word at most. */
    private static final int FOLLOWED_BYTES = 8;

    /** The first bytes that differ give the sign. Any number with that sign, or for {@code bcmp} any but zero, may result. */
    Lane compare(boolean ordered) {
        Term length = in.get(2).bits();
        Term entry = run.reached;
        run.undefinedIf(in.get(2).poison());
        run.reached = entry.and(length.isNonZero());
        run.access(call, in.get(0), length, false);
        run.access(call, in.get(1), length, false);
        Term less = run.terms.truth(false);
        Term differs = less;
        Term poison = less;
        int followed = length.isConstant() && length.value().compareTo(BigInteger.valueOf(Memory.MAX_BLOCK_BYTES)) <= 0
                ? length.value().intValue()
                : FOLLOWED_BYTES;
        for (int i = 0; i < followed; i++) {
            Cell left = run.memory().character(run.now(), in.get(0), i);
            Cell right = run.memory().character(run.now(), in.get(1), i);
            poison = poison.or(run.reached.and(
                    left.poison().or(right.poison()).or(run.memory().areUnlike(left, right))));
            less = less.or(run.reached.and(left.bits().ult(right.bits())));
            differs = differs.or(run.reached.and(left.bits().ne(right.bits())));
            run.reached = run.reached
                    .and(left.bits().eq(right.bits()))
                    .and(length.like(i + 1L).ult(length));
        }
        if (goesOn()) {
            Term apart = in.get(0).bits().ne(in.get(1).bits());
            poison = poison.or(run.reached.and(rest("poison", 0)));
            less = less.or(run.reached.and(rest("order", 0)));
            differs = differs.or(run.reached.and(apart).and(rest("difference", 0)));
        }
        run.reached = entry;
        Term any = run.choices.choose(new Choices.Site(
                Op.CALL,
                call.type(),
                in.stream().map(Lane::bits).toList(),
                call.type().bits(),
                0,
                false));
        Term positive = any.like(0).slt(any).ite(any, any.like(1));
        Term result = ordered
                ? less.ite(any.sign().ite(any, any.like(-1)), positive)
                : any.isZero().ite(any.like(1), any);
        return Lane.of(differs.ite(result, any.like(0)), poison);
    }

    /** Each byte up to the first zero must be there, and not poison. */
    Lane length() {
        Lane text = in.getFirst();
        Term entry = run.reached;
        int followed = call.operand(0) instanceof Value.Global global && global.constant() != null
                ? (int) Math.min(global.size(), Memory.MAX_BLOCK_BYTES)
                : FOLLOWED_BYTES;
        Term length = run.terms.constant(call.type().bits(), 0);
        for (int i = 0; i < followed; i++) {
            run.access(
                    call,
                    Lane.of(text.bits().add(i), text.poison()).into(text.object()),
                    run.memory().length(1),
                    false);
            Lane character = run.memory().number(run.memory().character(run.now(), text, i));
            run.undefinedIf(character.poison());
            run.reached = run.reached.and(character.bits().isNonZero());
            length = run.reached.ite(length.like(i + 1L), length);
        }
        if (goesOn()) {
            Term whole = rest("length", length.width());
            run.undefinedIf(rest("fault", 0));
            length = run.reached.and(length.ult(whole)).ite(whole, length);
        }
        run.reached = entry;
        return Lane.of(length);
    }

    private boolean goesOn() {
        run.doubts.add("@" + call.names().getFirst() + " reads more bytes than are followed", run.reached);
        return !run.reached.isZeroConstant();
    }

    /** Something of the bytes that are not followed. Where nothing has been written, both functions see the same. */
    private Term rest(String what, int width) {
        if (!run.seesFirstMemory() || call.operand(0) instanceof Value.Global) {
            return width == 0 ? run.terms.flag() : run.terms.variable(width);
        }
        Term[] arguments = Stream.concat(
                        in.stream().map(Lane::bits),
                        Stream.of(run.environment.regionOf(in.getFirst()).high()))
                .toArray(Term[]::new);
        return run.environment.lookUp(
                what + " of " + call.type()
                        + call.operands().stream().map(Value::type).toList(),
                width,
                arguments);
    }
}
