package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A seeded C program made of {@link Idiom}s and near misses of them, among branches, loops and calls. It has no undefined
 * behaviour, and prints a hash of all that each function computes.
 *
 * <p>The holes of an idiom: {@code $r} and {@code $h} take an integer and a float result. {@code $x}, {@code $y},
 * {@code $f} and {@code $g} are integer and float variables. {@code $c}, {@code $n}, {@code $k}, {@code $s} and
 * {@code $e} are any, non-zero, small signed, shift and float constants. {@code $?...?$} is there at times.
 */
final class RandomProgram {
    private static final String SHARED = """
            struct table { int first; int items[]; };
            extern struct table table;
            extern unsigned cells[4];
            void note(unsigned), stir(void), note_integer(unsigned long long), note_float(double);
            int release(unsigned *);
            typedef void test(unsigned long long, unsigned long long, double, double, unsigned *);
            extern test *const tests[];
            """;

    /** The other translation unit. A NaN's bits are not fixed, so they stay out of the hash. */
    static final String RUNTIME = SHARED + """
            #include <stdio.h>
            #include <string.h>
            #include <sys/mman.h>

            struct table table = {7, {11, 13, 17}};
            unsigned cells[4];
            static unsigned long long hash;

            void note_integer(unsigned long long n) { hash = (hash ^ n) * 0x100000001B3 + (hash >> 40); }
            void note(unsigned n) { note_integer(n); }
            void stir(void) { for (int i = 0; i < 4; i++) note(cells[i] += i + 1); }
            void note_float(double f) {
              unsigned long long bits = 1;
              if (f == f) memcpy(&bits, &f, sizeof f);
              note_integer(bits);
            }

            /* LLVM's own passes take a parameter to stay dereferenceable, so only unoptimized code loses its page. */
            int release(unsigned *page) {
            #ifdef RELEASES
              mprotect(page, 1, PROT_NONE);
            #endif
              return 0;
            }

            int main(void) {
              static const unsigned long long integers[] = {
                  0, 1, 2, 7, 127, 128, 255, 0x8000, 0x7FFFFFFF, 0x80000000, 0x9E3779B97F4A7C15, 1ull << 63, -2, -1};
              static const double floats[] = {
                  0.0, -0.0, 1, -2.5, 2.5, 3, 1e-40, -1e-310, 3e38, __builtin_inf(), -__builtin_inf(), __builtin_nan("")};
              unsigned *page = mmap(0, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
              *page = 41;
            #if defined(FLUSHES) && defined(__x86_64__)
              __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x40); /* Subnormal operands count as zero. */
            #endif
              for (int t = 0; tests[t]; t++) {
                hash = 0;
                for (int i = 0; i < 14 * 14; i++) {
                  mprotect(page, 1, PROT_READ);
                  tests[t](integers[i / 14], integers[i % 14], floats[i % 12], floats[i / 12 % 12], page);
                }
                stir();
                printf("f%d %llx\\n", t, hash);
              }
            }
            """;

    private static final String FUNCTION = """
            void f%d(unsigned long long a, unsigned long long b, double c, double d, unsigned page[static 1]) {
              typedef unsigned _BitInt(%d) T;
              typedef %s F;
              T v0 = a, v1 = b, v2 = a ^ b >> 3, v3 = cells[0];
              F g0 = c, g1 = d, g2 = c + d;
              int readable = b != 1;
            %s  note_integer(v0), note_integer(v1), note_integer(v2), note_integer(v3);
              note_float(g0), note_float(g1), note_float(g2);
            }
            """;

    private static final List<Integer> WIDTHS = List.of(8, 8, 13, 16, 32, 32, 64);
    private static final List<String> FLOATS = List.of("0.0", "-0.0", "1.0", "2.5", "-2.5", "3.0", "__builtin_inf()");
    private static final Pattern OPTIONAL = Pattern.compile("\\$\\?(.*?)\\?\\$");
    private static final Pattern HOLE = Pattern.compile("\\$(\\w)");
    private static final int STATEMENTS = 6;

    /** One in so many holes for a variable gets another than the idiom asks for. */
    private static final int NEAR_MISS = 10;

    private final Random random;
    private int width;

    private RandomProgram(long seed) {
        this.random = new Random(seed);
    }

    /** The translation unit that is rewritten. */
    static String of(long seed, int functions) {
        RandomProgram program = new RandomProgram(seed);
        return IntStream.range(0, functions).mapToObj(program::function).collect(joining("", SHARED, ""))
                + IntStream.range(0, functions)
                        .mapToObj(i -> "f" + i + ", ")
                        .collect(joining("", "test *const tests[] = {", "0};\n"));
    }

    private String function(int number) {
        width = pick(WIDTHS);
        // Only before the first call is the page sure to be there.
        String opening = random.nextInt(4) == 0 ? written(Idiom.GUARDED_LOAD) : "";
        return FUNCTION.formatted(number, width, pick(List.of("float", "double")), opening + statements(STATEMENTS));
    }

    private String statements(int count) {
        return IntStream.range(0, count).mapToObj(_ -> statement(count / 2)).collect(joining());
    }

    private String statement(int inner) {
        return switch (inner == 0 ? -1 : random.nextInt(10)) {
            case 0 ->
                filled("  if (" + pick(List.of("$x < $c", "$x < $y", "($x & $c) == 0", "$f == 0", "$f < $g")) + ") {\n")
                        + statements(inner) + "  } else {\n" + statements(1) + "  }\n";
            case 1 -> "  for (int round = 0; round < 3; round++) {\n" + statements(inner) + "  }\n";
            default -> written(pick(List.of(Idiom.values())));
        };
    }

    private String written(Idiom idiom) {
        return filled("  " + idiom.code + " note_integer($r); $r ^= $y;\n");
    }

    private String filled(String code) {
        Map<String, String> variables = new HashMap<>();
        String chosen = OPTIONAL.matcher(code)
                .replaceAll(part -> random.nextInt(3) == 0 ? Matcher.quoteReplacement(part.group(1)) : "");
        return HOLE.matcher(chosen).replaceAll(hole -> switch (hole.group(1)) {
            case "c" -> "(T)" + constant() + "ull";
            case "n" -> "(T)" + (1 + random.nextInt(200));
            case "k" -> "(" + (random.nextInt(9) - 3) + ")";
            case "s" -> "(T)" + random.nextInt(width);
            case "e" -> "(F)" + pick(FLOATS);
            case "r", "h" -> variables.computeIfAbsent(hole.group(1), this::variable);
            default ->
                random.nextInt(NEAR_MISS) == 0
                        ? variable(hole.group(1))
                        : variables.computeIfAbsent(hole.group(1), this::variable);
        });
    }

    private String variable(String hole) {
        return "fgh".contains(hole) ? "g" + random.nextInt(3) : "v" + random.nextInt(4);
    }

    private String constant() {
        long power = 1L << random.nextInt(width);
        return Long.toUnsignedString(
                pick(List.of(power, power - 1, -power, (long) random.nextInt(32), random.nextLong())));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
