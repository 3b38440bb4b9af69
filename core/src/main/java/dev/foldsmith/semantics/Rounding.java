package dev.foldsmith.semantics;

import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.term.Term;

/** The float operations that round. In a result, any NaN may stand for any other. */
sealed interface Rounding permits FloatArithmetic, FloatWords {
    Term add(FloatBits a, FloatBits b);

    Term multiply(FloatBits a, FloatBits b);

    Term fusedMultiplyAdd(FloatBits a, FloatBits b, FloatBits c);

    Term divide(FloatBits a, FloatBits b);

    Term remainder(FloatBits a, FloatBits b);

    Term squareRoot(FloatBits a);

    /** The value times a power of two, in any format. */
    Term scale(FloatBits a, Term power, Type.Fp to);

    Term fromInteger(Type.Fp to, Term value, boolean signed);

    Term toIntegral(FloatBits a, Op mode);
}
