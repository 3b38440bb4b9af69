package dev.foldsmith.semantics;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.term.Term;
import java.util.Collections;
import java.util.List;

/**
 * The meaning of float instructions and intrinsics, on one lane, with fast-math flags and NaN payloads. The caller adds
 * the operands' poison.
 */
final class FloatOps {
    private final Instruction instruction;
    private final LaneScope scope;
    private final Rounding rounding;

    FloatOps(Instruction instruction, LaneScope scope) {
        this.instruction = instruction;
        this.scope = scope;
        this.rounding = scope.rounding();
    }

    Lane lower(Op op, List<Lane> lanes) {
        Type to = instruction.type().scalar();
        if (op == Op.SITOFP || op == Op.UITOFP) {
            Term value = lanes.getFirst().bits();
            return Lane.of(
                    rounding.fromInteger((Type.Fp) to, value, op == Op.SITOFP),
                    instruction.has(Flag.NNEG) ? value.sign() : value.owner().truth(false));
        }
        Type.Fp format = (Type.Fp) instruction.operand(0).type().scalar();
        List<Lane> floats = op == Op.LDEXP ? lanes.subList(0, 1) : lanes;
        boolean signMatters = op == Op.FDIV || op == Op.COPYSIGN;
        List<Lane> in = floats.stream()
                .map(lane -> signMatters ? anyZero(format, lane) : lane)
                .toList();
        Lane result = compute(op, format, in, lanes.getLast().bits());
        for (Lane operand : floats) {
            result = result.poisonedIf(excluded(format, operand));
        }
        if (op != Op.FCMP && !Collections.disjoint(instruction.flags(), Flag.APPROXIMATE)) {
            scope.approximate("one of the fast-math flags reassoc, arcp, contract and afn");
        }
        return to instanceof Type.Fp ? withFlags(result) : result;
    }

    /** What the fast-math flags make of a float result. */
    Lane withFlags(Lane result) {
        Type.Fp format = (Type.Fp) instruction.type().scalar();
        return anyZero(format, result).poisonedIf(excluded(format, result));
    }

    private Term excluded(Type.Fp format, Lane lane) {
        return new FloatBits(format, lane.numeric())
                .isIn((instruction.has(Flag.NNAN) ? 3 : 0) | (instruction.has(Flag.NINF) ? 516 : 0));
    }

    private Lane anyZero(Type.Fp format, Lane lane) {
        if (!instruction.has(Flag.NSZ)) {
            return lane;
        }
        FloatBits value = new FloatBits(format, lane.numeric());
        return Lane.of(value.zero(scope.choose(format.bits()).sign()), lane.poison())
                .or(value.isZero(), lane);
    }

    private Lane compute(Op op, Type.Fp format, List<Lane> in, Term lastOperand) {
        FloatBits a = new FloatBits(format, in.getFirst().numeric());
        FloatBits b = a.with(in.get(Math.min(1, in.size() - 1)).numeric());
        FloatBits exact = a.with(in.getFirst().bits());
        Type to = instruction.type().scalar();
        Term no = a.bits().owner().truth(false);
        return switch (op) {
            case FCMP -> Lane.of(a.compare(instruction.relation(), b));
            case IS_FPCLASS -> {
                int mask = instruction.numbers().getFirst();
                yield Lane.of(((mask & 3) % 3 == 0 ? a : exact).isIn(mask));
            }
            case FNEG -> new Lane(exact.negated().bits(), no, a.negated().bits(), null);
            case FABS, COPYSIGN -> {
                Term sign = op == Op.FABS ? no : in.getLast().bits().sign();
                yield new Lane(sign.concat(exact.magnitude()), no, sign.concat(a.magnitude()), null);
            }
            case FPTOSI, FPTOUI -> FloatArithmetic.toInteger(a, to.bits(), op == Op.FPTOSI);
            case FPTOSI_SAT, FPTOUI_SAT -> {
                Lane converted = FloatArithmetic.toInteger(a, to.bits(), op == Op.FPTOSI_SAT);
                Term least = op == Op.FPTOSI_SAT
                        ? converted.bits().signedMin()
                        : converted.bits().like(0);
                yield Lane.of(a.isNaN()
                        .ite(
                                least.like(0),
                                converted.poison().ite(a.sign().ite(least, least.not()), converted.bits())));
            }
            default -> withPayload((Type.Fp) to, arithmetic(op, a, b, lastOperand, in), format, in);
        };
    }

    private Term arithmetic(Op op, FloatBits a, FloatBits b, Term lastOperand, List<Lane> in) {
        FloatBits c = a.with(in.getLast().numeric());
        return switch (op) {
            case FADD -> rounding.add(a, b);
            case FSUB -> rounding.add(a, b.negated());
            case FMUL -> rounding.multiply(a, b);
            case FDIV -> rounding.divide(a, b);
            case FREM -> {
                if (a.format().equals(Type.DOUBLE)) {
                    throw Refusal.unsupported(0, "frem on double");
                }
                yield rounding.remainder(a, b);
            }
            case FMA -> rounding.fusedMultiplyAdd(a, b, c);
            case FMULADD ->
                scope.choose(1)
                        .ite(rounding.fusedMultiplyAdd(a, b, c), rounding.add(a.with(rounding.multiply(a, b)), c));
            case SQRT -> rounding.squareRoot(a);
            case FPTRUNC, FPEXT ->
                rounding.scale(a, a.sign().like(0), (Type.Fp) instruction.type().scalar());
            case LDEXP -> rounding.scale(a, lastOperand, a.format());
            case CANONICALIZE -> {
                scope.approximate("llvm.canonicalize");
                yield a.bits();
            }
            case MINNUM, MAXNUM, MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM -> extremum(op, a, b);
            case FLOOR, CEIL, FTRUNC, RINT, NEARBYINT, ROUND, ROUNDEVEN -> rounding.toIntegral(a, op);
            default -> throw Lowering.withoutMeaning(op);
        };
    }

    /** For Alive2, minnum and maxnum may give either zero. They treat a signalling NaN as a quiet one, as LangRef allows. */
    private Term extremum(Op op, FloatBits a, FloatBits b) {
        Term picked = (op.picksLesser() ? a.precedes(b) : b.precedes(a)).ite(a.bits(), b.bits());
        if (op == Op.MINIMUM || op == Op.MAXIMUM) {
            return a.isNaN().or(b.isNaN()).ite(a.nan(), picked);
        } else if (op == Op.MINNUM || op == Op.MAXNUM) {
            Term opposedZeros = a.isZero().and(b.isZero()).and(a.sign().xor(b.sign()));
            Term either = opposedZeros.and(
                    scope.reading("minnum and maxnum order -0.0 below +0.0").not());
            picked = either.ite(a.zero(scope.choose(a.bits().width()).sign()), picked);
        }
        return a.isNaN().ite(b.bits(), b.isNaN().ite(a.bits(), picked));
    }

    /** A NaN result has either sign, and the preferred payload or that of a NaN operand, quieted or not. */
    private Lane withPayload(Type.Fp to, Term numeric, Type.Fp from, List<Lane> in) {
        FloatBits result = new FloatBits(to, numeric);
        FloatBits wish = result.with(scope.choose(to.bits()));
        Term quiet = wish.fraction().signedMin();
        Term allowed = wish.fraction().eq(quiet);
        if (!from.equals(to)) {
            // Within one format both sides have the same extra NaN. A conversion carries that of another format over.
            Term extra = scope.extraPayload(from).resize(from.bits());
            allowed = allowed.or(wish.fraction().eq(new FloatBits(from, extra).payloadIn(to)));
        }
        for (Lane operand : in) {
            Term payload = new FloatBits(from, operand.bits()).payloadIn(to);
            allowed = allowed.or(new FloatBits(from, operand.numeric())
                    .isNaN()
                    .and(wish.fraction().eq(payload).or(wish.fraction().eq(payload.or(quiet)))));
        }
        Term nan = wish.isNaN().and(allowed).ite(wish.bits(), result.nan());
        return new Lane(result.isNaN().ite(nan, numeric), numeric.owner().truth(false), numeric, null);
    }

    /** The two members of {@code frexp}'s result. The exponent of an infinity or a NaN is unspecified. */
    List<Lane> split(Lane lane, int exponentBits) {
        Type.Fp format = (Type.Fp) instruction.operand(0).type().scalar();
        FloatBits a = new FloatBits(format, lane.numeric());
        FloatBits.Parts parts = a.parts().normalized();
        Term scaled = a.sign()
                .concat(a.field().like(format.bias() - 1L))
                .concat(parts.significand().resize(format.fraction()));
        Term fraction = a.isFinite().and(a.isZero().not()).ite(scaled, a.bits());
        Term exponent = parts.exponent().add(format.fraction() + 1L).resizeSigned(exponentBits);
        return List.of(
                withPayload(format, fraction, format, List.of(lane)).withPoison(lane.poison()),
                Lane.of(
                        a.isFinite().ite(a.isZero().ite(exponent.like(0), exponent), scope.choose(exponentBits)),
                        lane.poison()));
    }
}
