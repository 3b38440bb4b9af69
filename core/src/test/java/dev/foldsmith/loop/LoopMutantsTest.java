package dev.foldsmith.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random loops beside their rotated forms, and mutants of those that no short run tells from them. */
class LoopMutantsTest {
    private static final Prover PROVER = new Prover(Toolchain.discover());
    private static final List<String> OPERATIONS = List.of("add", "sub", "xor");

    /** The sum stays random for ever, so whatever a mutant does to it shows in the result. */
    private static final String PAIR = """
        define i32 @src(ptr noundef %p, i32 noundef %n, i32 noundef %a) {
        entry:
          br label %test
        test:
          %i = phi i32 [ 0, %entry ], [ %next, %body ]
          %s = phi i32 [ %a, %entry ], [ %t, %body ]
          %go = icmp slt i32 %i, %n
          br i1 %go, label %body, label %exit
        body:
          BODY
          STORE
          %next = add nsw i32 %i, 1
          br label %test
        exit:
          ret i32 %s
        }
        define i32 @tgt(ptr noundef %p, i32 noundef %n, i32 noundef %a) {
        entry:
          %any = icmp sgt i32 %n, 0
          br i1 %any, label %body, label %exit
        body:
          %i = phi i32 [ 0, %entry ], [ %next, %body ]
          %s = phi i32 [ %a, %entry ], [ %kept, %body ]
          BODY
          %late = icmp eq i32 %i, LATE
          %extra = zext i1 %late to i32
          %kept = KEPT
          WRITE
          %next = NEXT
          %done = icmp eq i32 %next, %n
          br i1 %done, label %exit, label %body
        exit:
          %r = phi i32 [ %a, %entry ], [ %kept, %body ]
          ret i32 %r
        }
        """;

    /** What the target does otherwise in one late iteration. */
    private enum Mutation {
        NONE("", ""),
        VALUE("KEPT", "add i32 %t, %extra"),
        POISON("KEPT", "select i1 %late, i32 poison, i32 %t"),
        UNDEFINED("KEPT", "udiv i32 %t, %one"),
        MEMORY("WRITE", "%other = xor i32 %t, %extra\nstore i32 %other, ptr %at, align 4"),
        STANDS_STILL("NEXT", "add i32 %i, %one"),
        STARTS_OVER("NEXT", "select i1 %late, i32 0, i32 %after");

        private final String place;
        private final String text;

        Mutation(String place, String text) {
            this.place = place;
            this.text = text;
        }
    }

    private static Verdict verdict(long seed, Mutation mutation, int late) {
        Random random = new Random(seed);
        boolean stores = mutation == Mutation.MEMORY || random.nextBoolean();
        String body =
                "%at = getelementptr inbounds i32, ptr %p, i32 %i\n%v = load i32, ptr %at, align 4\n%m = mul i32 %s, "
                        + (3 + 2 * random.nextInt(20)) + "\n%t = " + OPERATIONS.get(random.nextInt(OPERATIONS.size()))
                        + " i32 %m, " + (random.nextBoolean() ? "%v" : "%i");
        String store = stores ? "store i32 %t, ptr %at, align 4" : "";
        String text = (mutation == Mutation.NONE ? PAIR : PAIR.replace(mutation.place, mutation.text))
                .replace("%kept = ", "%one = xor i32 %extra, 1\n%after = add i32 %i, 1\n%kept = ")
                .replace("BODY", body)
                .replace("STORE", store)
                .replace("WRITE", store)
                .replace("LATE", String.valueOf(late))
                .replace("KEPT", "add i32 %t, 0")
                .replace("NEXT", "add nuw nsw i32 %i, 1");
        return PROVER.verify(Claim.of(PairParser.parse(text)), Effort.INSTANCE, false);
    }

    static IntStream seeds() {
        return IntStream.rangeClosed(1, 3);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theRotatedLoopIsProved(int seed) {
        assertThat(verdict(seed, Mutation.NONE, 1000).invariant())
                .singleElement()
                .asString()
                .contains("t1 == s1", "t2 == s2");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noMutantIsProved(int seed) {
        Random random = new Random(seed);
        for (Mutation mutation : EnumSet.complementOf(EnumSet.of(Mutation.NONE))) {
            int late = random.nextBoolean() ? 1000 + random.nextInt(1000) : 100_000 + random.nextInt(1 << 30);
            Verdict verdict = verdict(random.nextLong(), mutation, late);
            assertThat(verdict.kind())
                    .as("%s in iteration %d", mutation, late)
                    .isIn(Verdict.Kind.INVALID, Verdict.Kind.UNKNOWN);
            if (late < 2000 && !mutation.place.equals("NEXT")) {
                assertThat(verdict.kind())
                        .as("%s in iteration %d", mutation, late)
                        .isEqualTo(Verdict.Kind.INVALID);
            }
        }
    }
}
