package dev.foldsmith;

import static java.util.stream.Collectors.toMap;

import dev.foldsmith.ir.Pair;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.PairParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A test's input: plain IR whose comments say what is expected of it.
 *
 * <p>A comment {@code ; key: value} is a note. The notes directly above a {@code define} are that function's, and those
 * of the first paragraph are the file's. The note {@code ; expect: WORD. Reason} is the expectation.
 *
 * @param name the path below {@code src/test/resources/dev/foldsmith}, without {@code .ll}
 */
public record IrFile(String name, String text) {
    public static final Path ROOT = Path.of("src/test/resources/dev/foldsmith");

    private static final String EXTENSION = ".ll";
    private static final Pattern DEFINITION =
            Pattern.compile("(?ms)((?:^;[^\n]*\n)*)(^define [^@]*@([\\w.]+)\\(.*?^}\n?)");

    public static IrFile read(String name) {
        return read(name, EXTENSION);
    }

    /** A {@code .rule} file. Its types may be variables, so {@code opt} cannot read it. */
    public static IrFile readRule(String name) {
        return read(name, ".rule");
    }

    private static IrFile read(String name, String extension) {
        try {
            return new IrFile(name, String.join("\n", Files.readAllLines(ROOT.resolve(name + extension))) + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The files of a folder and of its folders, by name. */
    public static List<IrFile> under(String folder) {
        try (Stream<Path> paths = Files.walk(ROOT.resolve(folder))) {
            return paths.map(path -> ROOT.relativize(path).toString())
                    .filter(name -> name.endsWith(EXTENSION))
                    .sorted()
                    .map(name -> read(name.substring(0, name.length() - EXTENSION.length())))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Notes notes() {
        return Notes.of(text.split("\n\n|(?m)^define ", 2)[0]);
    }

    /** {@code @src} and {@code @tgt}. */
    public Pair pair() {
        return PairParser.parse(text);
    }

    public List<Definition> functions() {
        String declarations = DEFINITION.matcher(text).replaceAll("");
        return DEFINITION
                .matcher(text)
                .results()
                .map(found -> new Definition(found.group(3), Notes.of(found.group(1)), declarations + found.group(2)))
                .toList();
    }

    /** The functions that have an expectation of their own. */
    public List<Definition> cases() {
        return functions().stream()
                .filter(each -> each.notes().find("expect").isPresent())
                .toList();
    }

    public Definition function(String function) {
        return functions().stream()
                .filter(each -> each.name().equals(function))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(name + " has no @" + function));
    }

    @Override
    public String toString() {
        return name;
    }

    /** One function, and the file's module without the other definitions. */
    public record Definition(String name, Notes notes, String module) {
        /** The function as both source and target. */
        public Pair unchanged() {
            Declarations parsed = Declarations.of(module);
            return PairParser.parse(parsed, PairParser.named(parsed, name), PairParser.named(parsed, name));
        }

        @Override
        public String toString() {
            return "@" + name;
        }
    }

    /** The notes of a file or a function. No key may be repeated. */
    public record Notes(Map<String, String> values) {
        private static final Pattern NOTE = Pattern.compile("(?m)^; ([a-z][a-z-]*): (.*)$");

        static Notes of(String comments) {
            return new Notes(
                    NOTE.matcher(comments).results().collect(toMap(note -> note.group(1), note -> note.group(2))));
        }

        public Optional<String> find(String key) {
            return Optional.ofNullable(values.get(key));
        }

        public String get(String key) {
            return find(key).orElseThrow(() -> new IllegalArgumentException("no note '" + key + "' among " + values));
        }

        /** The expectation's word as a constant: {@code valid-noundef} is {@code VALID_NOUNDEF}. */
        public <E extends Enum<E>> E expected(Class<E> kinds) {
            String word = get("expect").split("\\.", 2)[0];
            return Enum.valueOf(kinds, word.toUpperCase(Locale.ROOT).replace('-', '_'));
        }
    }
}
