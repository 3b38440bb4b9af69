package dev.foldsmith.export;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
import java.math.BigInteger;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the relatives that hold only because their flags or conditions pin an operand to the edges of its type. */
final class Degeneracy {
    private Degeneracy() {}

    /** Why a relative is not worth its code. Empty where it is, or where the lead is as narrow. */
    static Optional<String> of(Fold relative, Fold lead, Prover prover) {
        return pinned(relative, prover)
                .filter(_ -> pinned(lead, prover).isEmpty())
                .map(operand -> "its " + operand.name() + " can only be 0, 1, -1 or a signed extreme");
    }

    private static Optional<Variable> pinned(Fold fold, Prover prover) {
        return Points.widths(fold).stream()
                .findFirst()
                .flatMap(fold.plan::at)
                .flatMap(claim -> claim.pair().source().variables().stream()
                        .filter(operand -> isPinned(operand, claim, prover))
                        .findFirst());
    }

    /** A type below a byte has few other values. */
    private static boolean isPinned(Variable operand, Claim claim, Prover prover) {
        if (!(operand.type() instanceof Type.Int(int width)) || width < Byte.SIZE) {
            return false;
        }
        BigInteger sign = BigInteger.ONE.shiftLeft(width - 1);
        return prover.isVacuous(
                claim.given(Stream.of(
                                BigInteger.ZERO,
                                BigInteger.ONE,
                                BigInteger.ONE.negate(),
                                sign.negate(),
                                sign.subtract(BigInteger.ONE))
                        .<Value>map(edge -> Instruction.compare(Relation.NE, operand, Literal.of(operand.type(), edge)))
                        .toList()),
                Effort.GLANCE);
    }
}
