package dev.foldsmith.system;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.contracts.Submission;
import dev.foldsmith.workflow.Options;
import java.math.BigInteger;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Small instances, in families of which each member has its own constants. */
final class Instances {
    /** The built-in verifier alone, and no stored rule. */
    static final Submission.Choices FRESH = choices("builtin", false);

    private Instances() {}

    static Submission.Choices choices(String verifier, boolean reuse) {
        return new Submission.Choices(null, verifier, null, null, null, null, null, reuse).withFamily(false);
    }

    /** The options that {@link #FRESH} stands for. */
    static Options freshOptions() {
        Options usual = Options.DEFAULT;
        return new Options(usual.budgetMillis(), Options.Prover.BUILTIN, usual.proposer(), usual.cost(), false);
    }

    /** {@code (x op a) op b => x op c} */
    static String merge(String op, int width, int a, int b, int c) {
        return pair(
                width,
                "%%a = %1$s i%2$d %%x, %3$d\n  %%r = %1$s i%2$d %%a, %4$d".formatted(op, width, a, b),
                one(op, width, c));
    }

    static String adds(int a, int b) {
        return merge("add", 16, a, b, a + b);
    }

    static String xors(int a, int b) {
        return merge("xor", 16, a, b, a ^ b);
    }

    static String wrong(int a, int b) {
        return merge("add", 16, a, b, a + b + 1);
    }

    static String costly(int a, int b) {
        return pair(16, one("xor", 16, a ^ b), "%%a = xor i16 %%x, %d\n  %%r = xor i16 %%a, %d".formatted(a, b));
    }

    /** {@code (x first a) second b => x second b} */
    static String absorbed(String first, int a, String second, int b) {
        return pair(
                16, "%%a = %s i16 %%x, %d\n  %%r = %s i16 %%a, %d".formatted(first, a, second, b), one(second, 16, b));
    }

    /** A valid pair that a solver works on for all the time that it gets: no two factors give a large prime. */
    static String hard(int n) {
        BigInteger prime = BigInteger.valueOf(5L << 60)
                .add(BigInteger.valueOf(10_000L * n))
                .nextProbablePrime();
        return """
        define i1 @src(i32 %%x, i32 %%y) {
          %%a = zext i32 %%x to i64
          %%b = zext i32 %%y to i64
          %%p = mul i64 %%a, %%b
          %%r = icmp eq i64 %%p, %d
          ret i1 %%r
        }
        define i1 @tgt(i32 %%x, i32 %%y) {
          ret i1 false
        }
        """.formatted(prime);
    }

    /** Several pairs as one input. */
    static String report(List<String> pairs) {
        return IntStream.range(0, pairs.size())
                .mapToObj(n -> pairs.get(n).replaceAll("@(src|tgt)", "@$1_" + n))
                .collect(joining());
    }

    /** Distinct instances of all families, valid and not, the same for the same seed. */
    static List<String> mixed(int count, long seed) {
        Random random = new Random(seed);
        Set<String> all = new LinkedHashSet<>();
        while (all.size() < count) {
            int a = random.nextInt(2, 8000);
            int b = random.nextInt(8001, 16_000);
            all.add(
                    switch (all.size() % 8) {
                        case 0 -> adds(a, b);
                        case 1 -> xors(a, b);
                        case 2 -> merge("and", 16, a | 3, b | 3, (a & b) | 3);
                        case 3 -> merge("or", 16, a, b, a | b);
                        case 4 -> wrong(a, b);
                        case 5 -> absorbed("or", (a & ~b) | 16_384, "and", b);
                        case 6 -> costly(a, b);
                        default -> absorbed("xor", a & b, "or", b);
                    });
        }
        return List.copyOf(all);
    }

    private static String one(String op, int width, int constant) {
        return "%%r = %s i%d %%x, %d".formatted(op, width, constant);
    }

    static String pair(int width, String source, String target) {
        String function = "define i%1$d @%2$s(i%1$d %%x) {\n  %3$s\n  ret i%1$d %%r\n}\n";
        return function.formatted(width, "src", source) + function.formatted(width, "tgt", target);
    }
}
