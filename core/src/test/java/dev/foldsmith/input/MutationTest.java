package dev.foldsmith.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Whatever is done to an input, it is read or refused, and what is read prints as a pair that reads the same. */
class MutationTest {
    private static final int MUTANTS = Integer.getInteger("mutants", 1500);
    private static final List<String> SEEDS = List.of(
            "same/plain.ll",
            "same/compiler-output.ll",
            "same/printout.txt",
            "same/report.md",
            "same/souper.opt",
            "facts.opt",
            "memory.ll",
            "reports/typed-value.ll",
            "reports/casts.opt",
            "reports/two-blocks.md",
            "printouts/wide.ll",
            "printouts/wide.txt");
    private static final Pattern WORD = Pattern.compile("[%@!#]?[\\w.-]+|\\s+|.");
    private static final List<String> WORDS = Stream.concat(
                    SEEDS.stream().flatMap(seed -> words(Fixtures.text(seed)).stream()),
                    Stream.of(
                            "-1",
                            "99999999999999999999",
                            "4294967296",
                            "i0",
                            "i1024",
                            "void",
                            "undef",
                            "zeroinitializer",
                            "\"",
                            "\\",
                            "$",
                            "*",
                            "…"))
            .distinct()
            .toList();

    private static List<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).toList();
    }

    private static String mutant(String text, Random random) {
        List<String> parts = new ArrayList<>(random.nextInt(4) == 0 ? List.of(text.split("(?<=\n)")) : words(text));
        for (int edits = 1 + random.nextInt(3); edits > 0 && parts.size() > 1; edits--) {
            int at = random.nextInt(parts.size());
            switch (random.nextInt(12)) {
                case 0 -> parts.subList(at, parts.size()).clear();
                case 1, 2 -> parts.remove(at);
                case 3, 4 -> Collections.swap(parts, at, random.nextInt(parts.size()));
                case 5, 6 -> parts.add(at, parts.get(random.nextInt(parts.size())));
                default -> parts.set(at, WORDS.get(random.nextInt(WORDS.size())));
            }
        }
        return String.join("", parts);
    }

    @ParameterizedTest
    @FieldSource("SEEDS")
    @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void noMutantCrashesOrHangsTheReader(String seed) {
        String original = Fixtures.text(seed);
        assertThat(Fixtures.only(original)).contains("define");
        Random random = new Random(seed.hashCode());
        for (int i = 0; i < MUTANTS; i++) {
            String text = mutant(original, random);
            assertThatCode(() -> readAndReread(text)).as("%s", text).doesNotThrowAnyException();
        }
    }

    private static void readAndReread(String text) {
        List<Instance> instances = Fixtures.read(text);
        assertThat(instances).isNotEmpty();
        for (Instance instance : instances) {
            if (instance instanceof Instance.Read read) {
                assertThat(Fixtures.only(read.text())).isEqualTo(read.text());
            }
        }
    }
}
