package dev.foldsmith.differential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.stream.Collectors.groupingBy;

import dev.foldsmith.tool.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Gatherers;

/** Asks alive-tv about generated text, which nothing of Foldsmith's has read, and keeps the answers in a file. */
final class Oracle {
    /** Starting alive-tv costs more than most pairs do. */
    private static final int BATCH_SIZE = 50;

    /** Few queries that outlast this end soon after, and they would take most of a run. */
    private static final int BATCH_QUERY_MILLIS = 250;

    private static final int LONE_QUERY_MILLIS = 2000;
    private static final Duration PROCESS_LIMIT = Duration.ofMinutes(3);

    private final Path program;
    private final Path file;
    private final Map<String, Answer> answers = new HashMap<>();

    /** What the caller may pass. */
    enum Inputs {
        WITHOUT_UNDEF,
        WITH_UNDEF
    }

    Oracle(Path program, Path file) throws IOException {
        this.program = program;
        this.file = file;
        for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
            String[] fields = line.split("\t", -1);
            answers.put(fields[0], new Answer(Answer.Kind.valueOf(fields[1]), fields[2]));
        }
    }

    /** The answers by the samples' numbers. A pair that its batch left unanswered, as after a crash, is asked alone. */
    Map<Integer, Answer> ask(List<Sample> samples, Inputs inputs) throws IOException {
        List<List<Sample>> batches = samples.stream()
                .filter(sample -> !answers.containsKey(key(sample, inputs, BATCH_QUERY_MILLIS)))
                .collect(groupingBy(Sample::machine))
                .values()
                .stream()
                .flatMap(alike -> alike.stream().gather(Gatherers.windowFixed(BATCH_SIZE)))
                .toList();
        for (List<Sample> batch : batches) {
            Map<String, Answer> read = run(Sample.together(batch), inputs, BATCH_QUERY_MILLIS);
            for (Sample sample : batch) {
                Answer answer = read.get("src" + sample.number());
                if (answer != null) {
                    keep(key(sample, inputs, BATCH_QUERY_MILLIS), answer);
                }
            }
        }
        Map<Integer, Answer> result = new HashMap<>();
        for (Sample sample : samples) {
            result.put(sample.number(), answer(sample, inputs, BATCH_QUERY_MILLIS));
        }
        return result;
    }

    /** The answer for the pair's very text, in a process of its own and with more time. */
    Answer askAlone(Sample sample, Inputs inputs) throws IOException {
        return answer(sample, inputs, LONE_QUERY_MILLIS);
    }

    private Answer answer(Sample sample, Inputs inputs, int queryMillis) throws IOException {
        String key = key(sample, inputs, queryMillis);
        if (!answers.containsKey(key)) {
            keep(key, run(sample.text(), inputs, queryMillis).getOrDefault("src", Answer.NONE));
        }
        return answers.get(key);
    }

    private Map<String, Answer> run(String module, Inputs inputs, int queryMillis) {
        List<String> arguments = new ArrayList<>(List.of("-always-verify", "-smt-to=" + queryMillis, "/dev/stdin"));
        if (inputs == Inputs.WITHOUT_UNDEF) {
            arguments.add("-disable-undef-input");
        }
        return Answer.read(
                ChildProcess.run(program, arguments, module, PROCESS_LIMIT).output());
    }

    private void keep(String key, Answer answer) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new IOException("alive-tv was interrupted, so its silence is no answer");
        }
        answers.put(key, answer);
        Files.writeString(file, key + "\t" + answer.kind() + "\t" + answer.reason() + "\n", CREATE, APPEND);
    }

    private static String key(Sample sample, Inputs inputs, int queryMillis) {
        return UUID.nameUUIDFromBytes((inputs + " " + queryMillis + " " + sample.text()).getBytes(UTF_8))
                .toString();
    }
}
