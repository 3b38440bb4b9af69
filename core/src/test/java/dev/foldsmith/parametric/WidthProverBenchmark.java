package dev.foldsmith.parametric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The long form of the seeded tests, from {@code -Dseed}. With {@code -Drules}, also over that folder's rule files. */
class WidthProverBenchmark {
    private final Random random = new Random(Long.getLong("seed", 2));

    @Test
    void loweringsAgree() {
        assertThat(LoweringAgreementTest.agreeingOperations(random, 20_000)).isNotEmpty();
    }

    @Test
    void hiddenCounterexamples() {
        int made = SoundnessTest.hideCounterexamples(5000, random);

        System.out.println(made + " rules with one counterexample, none proved");
        assertThat(made).isPositive();
    }

    @Test
    void mutants() {
        report(
                "mutants",
                SoundnessTest.mutate(
                        WidthProverTest.trueRules().stream().map(IrFile::text).toList(), 60, random));
    }

    @Test
    @EnabledIfSystemProperty(named = "rules", matches = ".+")
    void ruleFilesAndTheirMutants() throws IOException {
        CrossCheck check = new CrossCheck(random);
        Map<String, Integer> methods = new TreeMap<>();
        List<String> proved = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("rules")))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".rule"))
                    .sorted()
                    .toList()) {
                Rule lead = Family.parse(Files.readString(file)).lead();
                check.check(lead).ifPresent(method -> {
                    methods.merge(method.name(), 1, Integer::sum);
                    proved.add(lead.toString());
                });
            }
        }
        report("rule files " + methods, check);
        report("their mutants", SoundnessTest.mutate(proved, 10, random));
    }

    private static void report(String what, CrossCheck check) {
        System.out.println(what + ": " + check);
        assertThat(check.confirmedWidths).isPositive();
    }
}
