package dev.foldsmith.semantics;

import static dev.foldsmith.semantics.FloatArithmetic.CIRCUITS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.solve.Solver;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * With the true circuits in place of its unknowns, word-level arithmetic must be the true arithmetic, on every input of
 * a tiny format. So each of its lemmas holds, and so does what it takes for equal arguments.
 */
class FloatWordsTest {
    private static final Type.Fp SMALLEST = new Type.Fp(2, 1);

    private final Terms terms = new Terms();

    static List<Type.Fp> formats() {
        return List.of(new Type.Fp(2, 3), new Type.Fp(3, 2));
    }

    private FloatBits any(Type.Fp format) {
        return new FloatBits(format, terms.variable(format.bits()));
    }

    private void assertAgree(Type.Fp format, int productWidth, Function<Rounding, List<Term>> results) {
        List<Term> words = results.apply(new FloatWords((_, circuit) -> circuit.get(), productWidth));
        List<Term> circuits = results.apply(CIRCUITS);
        for (int i = 0; i < words.size(); i++) {
            FloatBits word = new FloatBits(format, words.get(i));
            FloatBits circuit = word.with(circuits.get(i));
            Term same = word.bits().eq(circuit.bits()).or(word.isNaN().and(circuit.isNaN()));
            assertThat(Solver.satisfy(same.not(), Effort.INSTANCE))
                    .as("result %d", i)
                    .isEqualTo(Answer.NONE);
        }
    }

    private static List<Term> binary(Rounding in, FloatBits a, FloatBits b) {
        return List.of(
                in.add(a, b),
                in.add(b, a.negated()),
                in.multiply(a, b),
                in.multiply(b.negated(), a),
                in.divide(a, b),
                in.divide(b, a),
                in.remainder(a, b),
                in.remainder(b, a));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void twoOperands(Type.Fp format) {
        FloatBits a = any(format);
        FloatBits b = any(format);
        FloatBits chosen = a.with(terms.variable(1).ite(a.negated().bits(), b.bits()));
        assertAgree(format, 1, in -> binary(in, a, b));
        assertAgree(format, 1, in -> binary(in, a, a));
        assertAgree(format, 1, in -> binary(in, a, chosen));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void eachConstantOperand(Type.Fp format) {
        FloatBits a = any(format);
        Term integer = terms.variable(4);
        for (int bits = 0; bits < 1 << format.bits(); bits++) {
            FloatBits constant = a.with(a.bits().like(bits));
            assertAgree(format, 1, in -> binary(in, a, constant));
            for (boolean signed : List.of(true, false)) {
                assertAgree(format, 4, in -> binary(in, a.with(in.fromInteger(format, integer, signed)), constant));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("formats")
    void oneOperand(Type.Fp format) {
        FloatBits a = any(format);
        FloatBits b = any(format);
        FloatBits narrow = any(SMALLEST);
        FloatBits wide = any(new Type.Fp(4, 4));
        Term power = terms.variable(3);
        assertAgree(
                format,
                1,
                in -> List.of(
                        in.squareRoot(a),
                        in.squareRoot(b),
                        in.scale(a, power, format),
                        in.scale(b, power.not(), format),
                        in.scale(narrow, terms.truth(false), format),
                        in.scale(wide, terms.truth(false), format)));
        List<Op> modes = List.of(Op.FLOOR, Op.CEIL, Op.FTRUNC, Op.RINT, Op.NEARBYINT, Op.ROUND, Op.ROUNDEVEN);
        assertAgree(
                format,
                1,
                in -> modes.stream()
                        .flatMap(mode -> List.of(in.toIntegral(a, mode), in.toIntegral(b, mode)).stream())
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("formats")
    void threeOperands(Type.Fp format) {
        FloatBits a = any(format);
        FloatBits b = any(format);
        FloatBits c = any(format);
        assertAgree(
                format,
                1,
                in -> List.of(
                        in.fusedMultiplyAdd(a, b, c),
                        in.fusedMultiplyAdd(b.negated(), a, c.negated()),
                        in.fusedMultiplyAdd(a, c, b)));
    }

    /** The widths lie on both sides of what the format holds exactly, and of what the product needs. */
    @ParameterizedTest
    @MethodSource("formats")
    void convertedIntegers(Type.Fp format) {
        for (List<Integer> widths :
                List.of(List.of(1, 2, 3), List.of(2, 2, 4), List.of(3, 3, 3), List.of(5, 3, 5), List.of(6, 2, 4))) {
            Term x = terms.variable(widths.get(0));
            Term y = terms.variable(widths.get(1));
            for (int signs = 0; signs < 4; signs++) {
                boolean first = signs % 2 == 1;
                boolean second = signs >= 2;
                assertAgree(format, widths.get(2), in -> {
                    FloatBits a = new FloatBits(format, in.fromInteger(format, x, first));
                    FloatBits b = a.with(in.fromInteger(format, y, second));
                    FloatBits sum = a.with(in.add(a, b));
                    FloatBits product = a.with(in.multiply(a, b));
                    return List.of(
                            a.bits(),
                            sum.bits(),
                            product.bits(),
                            in.add(a.negated(), b.negated()),
                            in.add(a, b.negated()),
                            in.multiply(a.negated(), b),
                            in.add(product, a),
                            in.multiply(sum, product.negated()));
                });
            }
        }
    }
}
