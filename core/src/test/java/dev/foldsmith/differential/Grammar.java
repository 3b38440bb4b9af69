package dev.foldsmith.differential;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What pairs are made of: the lists of {@code words.txt}, and a file for each family. In such a file, a paragraph with a
 * title is a rewrite, and any other is a statement that may stand in or before one. {@link Expansion} gives the notation.
 */
final class Grammar {
    private static final Path FOLDER = Path.of("src/test/resources/dev/foldsmith/differential");

    private final Map<String, Words> words = read("words")
            .replaceAll("\n +", " ")
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .map(line -> line.split(": ", 2))
            .collect(toMap(entry -> entry[0], entry -> Words.parse(entry[1])));
    private final List<Family> families = Stream.of(
                    "memory",
                    "globals",
                    "calls",
                    "attributes",
                    "branches",
                    "vectors",
                    "floats",
                    "undef",
                    "pointers",
                    "stack",
                    "library")
            .map(Grammar::family)
            .toList();

    record Rewrite(String title, List<String> lines) {}

    record Family(String name, List<Rewrite> rewrites, List<List<String>> statements) {}

    List<Family> families() {
        return families;
    }

    /** The list {@code kind *} serves each {@code kind type} that has none of its own. */
    Words words(String name) {
        return Objects.requireNonNull(words.getOrDefault(name, words.get(name.replaceFirst(" .*", " *"))), name);
    }

    /** The ways to declare a global, a callee or a metadata node. An intrinsic needs none. */
    Optional<Words> declarations(String symbol) {
        return Optional.ofNullable(words.get(symbol));
    }

    private static Family family(String name) {
        List<List<String>> paragraphs = Stream.of(read(name).split("\n\n"))
                .map(paragraph -> paragraph.lines().toList())
                .toList();
        return new Family(
                name,
                paragraphs.stream()
                        .filter(lines -> lines.getFirst().startsWith("# "))
                        .map(lines -> new Rewrite(lines.getFirst().substring(2), lines.subList(1, lines.size())))
                        .toList(),
                paragraphs.stream()
                        .filter(lines -> !lines.getFirst().startsWith("# "))
                        .toList());
    }

    private static String read(String name) {
        try {
            return Files.readString(FOLDER.resolve(name + ".txt"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
