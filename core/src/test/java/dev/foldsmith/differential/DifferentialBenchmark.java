package dev.foldsmith.differential;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import dev.foldsmith.differential.Oracle.Inputs;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Compares the built-in verifier with alive-tv on {@code -Dcount} pairs from {@code -Dseed}, and fails if they differ
 * otherwise than {@code explained.txt} says.
 * The folder {@code -Dout} gets {@code summary.txt}, a row for each pair in {@code pairs.tsv}, and a file for each
 * difference in {@code differences}. Its {@code answers.tsv} spares later runs the questions that alive-tv has answered,
 * so delete that when alive-tv changes.
 */
@EnabledIfSystemProperty(named = "out", matches = ".+")
class DifferentialBenchmark {
    private final int seed = Integer.getInteger("seed", 1);
    private final Path out = Path.of(System.getProperty("out"));

    @Test
    void theVerifiersAgree() throws IOException {
        Path alive = Toolchain.discover()
                .find(Tool.ALIVE_TV)
                .orElseThrow(() -> new IllegalStateException("set ALIVE_TV to the path of alive-tv"));
        Oracle oracle = new Oracle(alive, Files.createDirectories(out).resolve("answers.tsv"));
        List<Sample> samples = new Generator(seed).samples(Integer.getInteger("count", 2500));

        List<Comparison> comparisons = confirmed(withUndef(withoutUndef(samples, oracle), oracle), oracle);

        List<Comparison> differences = comparisons.stream()
                .filter(comparison -> comparison.outcome().isDifference())
                .toList();
        write(differences);
        Files.write(
                out.resolve("pairs.tsv"),
                comparisons.stream().map(Comparison::row).toList());
        String summary = summary(comparisons);
        Files.writeString(out.resolve("summary.txt"), summary);
        System.out.print(summary);
        assertThat(comparisons)
                .as("alive-tv decides some")
                .anyMatch(each -> each.theirs().holds());
        assertThat(differences.stream().map(each -> each.sample().number()))
                .as("differences in %s", out)
                .isSubsetOf(seed == 1 ? explained() : List.of());
    }

    private static List<Integer> explained() throws IOException {
        return Files.readAllLines(IrFile.ROOT.resolve("differential/explained.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .flatMap(Pattern.compile(" ")::splitAsStream)
                .map(Integer::valueOf)
                .toList();
    }

    private static List<Comparison> withoutUndef(List<Sample> samples, Oracle oracle) throws IOException {
        Map<Integer, Answer> answers = oracle.ask(samples, Inputs.WITHOUT_UNDEF);
        return samples.stream()
                .map(sample -> new Comparison(
                        sample, Opinion.on(sample.text()), answers.get(sample.number()), Inputs.WITHOUT_UNDEF))
                .toList();
    }

    /** Where undef inputs leave alive-tv undecided, its first answer stands. */
    private static List<Comparison> withUndef(List<Comparison> comparisons, Oracle oracle) throws IOException {
        Map<Integer, Answer> answers = oracle.ask(
                comparisons.stream()
                        .filter(Comparison::needsUndef)
                        .map(Comparison::sample)
                        .toList(),
                Inputs.WITH_UNDEF);
        return comparisons.stream()
                .map(first -> {
                    Answer answer = answers.getOrDefault(first.sample().number(), Answer.NONE);
                    return answer.kind() == Answer.Kind.UNDECIDED
                            ? first
                            : new Comparison(first.sample(), first.ours(), answer, Inputs.WITH_UNDEF);
                })
                .toList();
    }

    /** A batch renames symbols, so each difference is put to alive-tv again as its file has it. */
    private static List<Comparison> confirmed(List<Comparison> comparisons, Oracle oracle) throws IOException {
        List<Comparison> result = new ArrayList<>();
        for (Comparison each : comparisons) {
            Answer answer = each.outcome().isDifference() ? oracle.askAlone(each.sample(), each.inputs()) : Answer.NONE;
            result.add(
                    answer.kind() == Answer.Kind.UNDECIDED
                            ? each
                            : new Comparison(each.sample(), each.ours(), answer, each.inputs()));
        }
        return result;
    }

    private void write(List<Comparison> differences) throws IOException {
        Path folder = Files.createDirectories(out.resolve("differences"));
        try (DirectoryStream<Path> earlier = Files.newDirectoryStream(folder, "*.ll")) {
            for (Path file : earlier) {
                Files.delete(file);
            }
        }
        for (Comparison each : differences) {
            Files.writeString(
                    folder.resolve(each.outcome().label() + "-" + each.sample().number() + ".ll"), each.file());
        }
    }

    private static String summary(List<Comparison> comparisons) {
        StringBuilder text = new StringBuilder();
        for (Outcome outcome : Outcome.values()) {
            List<Comparison> alike = comparisons.stream()
                    .filter(each -> each.outcome() == outcome)
                    .toList();
            Map<String, Long> families =
                    alike.stream().collect(groupingBy(each -> each.sample().family(), TreeMap::new, counting()));
            text.append("%-22s %6d  %s\n".formatted(outcome.label(), alike.size(), families));
        }
        Map<Answer.Kind, Long> theirs =
                comparisons.stream().collect(groupingBy(each -> each.theirs().kind(), TreeMap::new, counting()));
        return text + "alive-tv: " + theirs + "\n";
    }
}
