package dev.foldsmith.folds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.foldsmith.IrFile;
import dev.foldsmith.syntax.Printer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The regression set of docs/benchmarks.md. {@code -Dfolds=REGEX} picks folds by their path, and {@code -Dout=FOLDER}
 * keeps each rule, and each rewrite as a pair for another verifier.
 */
class FoldsTest {
    @TestFactory
    Stream<DynamicTest> eachRuleRewritesItsVariantsAndKeepsItsNearMisses() throws IOException {
        Pattern picked = Pattern.compile(System.getProperty("folds", ""));
        List<FoldResult> results = IrFile.under("folds").parallelStream()
                .filter(fold -> picked.matcher(fold.name()).find())
                .map(FoldResult::of)
                .toList();
        assertThat(results).as("folds that match %s", picked).isNotEmpty();
        System.out.print(new Scoreboard(results));
        String out = System.getProperty("out");
        if (out != null) {
            for (FoldResult result : results) {
                write(result, Path.of(out, result.fold().name()));
            }
        }
        return results.stream()
                .map(result -> dynamicTest(
                        result.fold().name(),
                        () -> assertThat(result.problems())
                                .as("%s, %s", result.fold(), result.describe())
                                .isEmpty()));
    }

    private static void write(FoldResult result, Path folder) throws IOException {
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("outcome.txt"), result.describe() + "\n");
        for (FoldResult.Check check : result.checks()) {
            if (check.rewrite().isPresent()) {
                Files.writeString(
                        folder.resolve(check.function().name() + ".ll"),
                        Printer.print(check.rewrite().get()));
            }
        }
    }
}
