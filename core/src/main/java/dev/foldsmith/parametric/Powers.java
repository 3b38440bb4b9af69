package dev.foldsmith.parametric;

import dev.foldsmith.solve.IntegerSolver;
import dev.foldsmith.solve.IntegerSolver.Int;
import dev.foldsmith.solve.IntegerSolver.Truth;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** Powers of two with symbolic exponents: variables, with lemmas. Nothing is said of a negative exponent. */
final class Powers {
    /** Each power is exact up to this exponent, where 2^k is still near enough to k for sums of amounts to wrap. */
    private static final int ALWAYS_EXACT = 3;

    private final IntegerSolver solver;
    private final Function<Linear, Int> exponents;
    private final Map<Linear, Int> powers = new LinkedHashMap<>();
    private final Map<Linear, Integer> exactUpTo = new HashMap<>();

    Powers(IntegerSolver solver, Function<Linear, Int> exponents) {
        this.solver = solver;
        this.exponents = exponents;
    }

    Int of(Linear exponent) {
        Int known = powers.get(exponent);
        if (known != null) {
            return known;
        }
        boolean fixed = exponent.isConstant() && exponent.constant() >= 0;
        Int power = fixed ? constant((int) exponent.constant()) : solver.anyInt();
        powers.forEach((other, itsPower) -> {
            relate(exponent, power, other, itsPower);
            relate(other, itsPower, exponent, power);
        });
        powers.put(exponent, power);
        if (!fixed) {
            Int k = exponents.apply(exponent);
            solver.assume(k.atLeast(0).implies(power.atLeast(k.times(2))));
            solver.assume(k.atLeast(0).implies(power.atLeast(k.times(4).plus(-4))));
            makeExact(exponent, ALWAYS_EXACT);
        }
        return power;
    }

    /** Gives the power its value at each exponent up to a limit, and bounds it by that beyond. */
    void makeExact(Linear exponent, int limit) {
        Int power = of(exponent);
        Int k = exponents.apply(exponent);
        for (int i = exactUpTo.getOrDefault(exponent, -1) + 1; i <= limit; i++) {
            solver.assume(k.atLeast(i).implies(power.atLeast(constant(i))));
            solver.assume(k.eq(i).implies(constant(i).atLeast(power)));
        }
        exactUpTo.merge(exponent, limit, Math::max);
    }

    private Truth isNatural(Linear exponent) {
        return exponents.apply(exponent).atLeast(0);
    }

    private void relate(Linear low, Int lowPower, Linear high, Int highPower) {
        Linear difference = high.minus(low);
        if (!difference.isConstant()) {
            Int gap = exponents.apply(difference);
            solver.assume(isNatural(low).and(gap.atLeast(0)).implies(highPower.atLeast(lowPower)));
            solver.assume(isNatural(low).and(gap.atLeast(1)).implies(highPower.atLeast(lowPower.times(2))));
        } else if (difference.constant() > 0) {
            solver.assume(isNatural(low)
                    .implies(highPower.eq(constant((int) difference.constant()).times(lowPower))));
        }
    }

    private Int constant(int exponent) {
        return solver.constant(BigInteger.ONE.shiftLeft(exponent));
    }
}
