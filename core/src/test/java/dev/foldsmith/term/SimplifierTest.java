package dev.foldsmith.term;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.foldsmith.term.Term.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Builds random terms, and beside each the values that its operation gives on the values of its arguments. The term as it
 * was simplified must evaluate to those.
 */
class SimplifierTest {
    private static final int PROBLEMS = 1200;

    /** Few terms, so that arguments repeat and nest as the identities need. */
    private static final int TERMS = 24;

    private static final int POINTS = 8;
    private static final List<Kind> OPERATIONS =
            List.copyOf(EnumSet.complementOf(EnumSet.of(Kind.CONSTANT, Kind.VARIABLE)));

    /** A term and its unsimplified value at each point. */
    private record Built(Term term, List<BigInteger> values) {}

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7, 8, 13, 32, 63, 64, 65, 129})
    void aSimplifiedTermHasTheValueOfItsOperation(int width) {
        Random random = new Random(width);
        Set<Kind> seen = EnumSet.noneOf(Kind.class);
        for (int round = 0; round < PROBLEMS; round++) {
            Problem problem = new Problem(random, width);
            // With only a few kinds in a problem, they meet often.
            List<Kind> kinds = random.ints(3, 0, OPERATIONS.size())
                    .mapToObj(OPERATIONS::get)
                    .toList();
            seen.addAll(kinds);
            for (int i = 0; i < TERMS; i++) {
                problem.grow(kinds.get(random.nextInt(kinds.size())));
            }
        }
        assertThat(seen).containsAll(OPERATIONS);
    }

    private static final class Problem {
        private final Terms terms = new Terms();
        private final List<Built> built = new ArrayList<>();
        private final Map<Term, List<BigInteger>> simplified = new HashMap<>();
        private final Random random;
        private final int width;

        Problem(Random random, int width) {
            this.random = random;
            this.width = width;
        }

        void grow(Kind kind) {
            Built a = random.nextInt(4) == 0 && !built.isEmpty() ? built.getLast() : operand(width);
            int in = a.term().width();
            switch (kind) {
                case CONSTANT, VARIABLE -> throw new IllegalArgumentException();
                case NOT, CTPOP, CTLZ, CTTZ -> make(kind, in, 0, a);
                case AND, OR, XOR, ADD, MUL, UDIV, UREM, SDIV, SREM, SHL, LSHR, ASHR ->
                    make(kind, in, 0, a, operand(in));
                case SUB -> make(kind, in, 0, a, random.nextInt(4) == 0 ? roundedDown(a) : operand(in));
                case EQ, ULT, SLT, UMULO, SMULO -> make(kind, 1, 0, a, operand(in));
                case ITE -> make(kind, in, 0, operand(1), a, operand(in));
                case SEXT -> make(kind, in + 1 + random.nextInt(width), 0, a);
                case EXTRACT -> {
                    int offset = random.nextInt(in);
                    make(kind, 1 + random.nextInt(in - offset), offset, a);
                }
                case CONCAT -> {
                    boolean halves = in > 1 && random.nextBoolean();
                    int cut = halves ? 1 + random.nextInt(in - 1) : 0;
                    Built high = halves ? make(Kind.EXTRACT, in - cut, cut, a) : a;
                    Built low =
                            halves ? make(Kind.EXTRACT, cut - random.nextInt(Math.min(cut, 2)), 0, a) : operand(width);
                    make(kind, high.term().width() + low.term().width(), 0, high, low);
                }
            }
        }

        /** {@code a / b * b}, which chance would seldom build. */
        private Built roundedDown(Built a) {
            int bits = a.term().width();
            Built divisor = operand(bits);
            return make(
                    Kind.MUL,
                    bits,
                    0,
                    make(random.nextBoolean() ? Kind.UDIV : Kind.SDIV, bits, 0, a, divisor),
                    divisor);
        }

        private Built operand(int bits) {
            List<Built> fitting =
                    built.stream().filter(each -> each.term().width() == bits).toList();
            int choice = random.nextInt(16);
            if (choice < 4) {
                return constant(bits, number(bits));
            } else if (choice == 4) {
                return make(Kind.SHL, bits, 0, constant(bits, BigInteger.ONE), operand(bits));
            } else if (choice > 6 && !fitting.isEmpty()) {
                return fitting.get(fitting.size() - 1 - random.nextInt(Math.min(fitting.size(), 4)));
            }
            Term variable = terms.variable(bits);
            Built fresh = new Built(
                    variable, Stream.generate(() -> number(bits)).limit(POINTS).toList());
            simplified.put(variable, fresh.values());
            built.add(fresh);
            return fresh;
        }

        private Built constant(int bits, BigInteger value) {
            return new Built(terms.constant(bits, value), Collections.nCopies(POINTS, value));
        }

        /** Mostly the values at which operations have their edges. */
        private BigInteger number(int bits) {
            BigInteger nudge = BigInteger.valueOf(random.nextInt(-1, 2));
            return Exact.wrap(
                    switch (random.nextInt(6)) {
                        case 0 -> nudge;
                        case 1 -> BigInteger.ONE.shiftLeft(bits - 1).add(nudge);
                        case 2 -> BigInteger.ONE.shiftLeft(random.nextInt(bits));
                        case 3 -> BigInteger.valueOf(bits).add(nudge);
                        case 4 -> BigInteger.valueOf(random.nextInt(-4, bits + 1));
                        default -> new BigInteger(bits, random);
                    },
                    bits);
        }

        private Built make(Kind kind, int bits, int offset, Built... args) {
            Term term = terms.make(
                    kind, bits, offset, Arrays.stream(args).map(Built::term).toArray(Term[]::new));
            List<List<BigInteger>> inputs =
                    Arrays.stream(args).map(Built::values).toList();
            Built result =
                    new Built(term, apply(kind, bits, offset, args[0].term().width(), inputs));
            if (term.width() != bits || !evaluate(term).equals(result.values())) {
                fail("%s to i%d at %d of %s gives %s, not %s"
                        .formatted(kind, bits, offset, inputs, evaluate(term), result.values()));
            }
            built.add(result);
            return result;
        }

        private List<BigInteger> evaluate(Term term) {
            List<BigInteger> values =
                    term.isConstant() ? Collections.nCopies(POINTS, term.value()) : simplified.get(term);
            if (values == null) {
                List<List<BigInteger>> inputs =
                        Arrays.stream(term.args).map(this::evaluate).toList();
                values = apply(
                        term.kind(), term.width(), term.offset(), term.arg(0).width(), inputs);
                simplified.put(term, values);
            }
            return values;
        }

        private static List<BigInteger> apply(Kind kind, int bits, int offset, int in, List<List<BigInteger>> inputs) {
            return IntStream.range(0, POINTS)
                    .mapToObj(i -> Exact.apply(
                            kind,
                            bits,
                            offset,
                            in,
                            inputs.getFirst().get(i),
                            inputs.get(inputs.size() / 2).get(i),
                            inputs.getLast().get(i)))
                    .toList();
        }
    }
}
