package dev.foldsmith.mine;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.workflow.Codec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One entry of a {@code compile_commands.json}. Its command is never run. The installed clang compiles its file with those
 * of its options that say what the code means, so a database cannot load a plugin or write elsewhere.
 *
 * @param options what is kept of the command
 */
public record Compilation(Path directory, Path file, List<String> options) {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    private static final Set<String> WITH_VALUE = Set.of(
            "-I",
            "-D",
            "-U",
            "-include",
            "-isystem",
            "-iquote",
            "-idirafter",
            "-isysroot",
            "--sysroot",
            "-target",
            "-x");

    /** Their values may look like options that are kept. */
    private static final Pattern DROPPED_WITH_VALUE = Pattern.compile("-(X\\w+|mllvm|o|M[FTQJ])");

    private static final Pattern ALONE = Pattern.compile("-[IDU].+|-i(system|quote|dirafter).+|--(sysroot|target)=.+"
            + "|-(std|stdlib|march|mcpu|mtune)=[\\w+.-]+|-O([1-3sz]|fast)?|-ansi|-pthread|-nostdinc(\\+\\+)?"
            + "|-m(32|64|(no-)?(sse|ssse|avx|bmi|fma|popcnt|lzcnt|aes|pclmul|f16c)[\\w.]*)"
            + "|-f(no-)?(wrapv|strict-aliasing|strict-overflow|exceptions|rtti|fast-math|math-errno|builtin|freestanding"
            + "|signed-char|unsigned-char|openmp|ms-extensions|delete-null-pointer-checks|PIC|pic|PIE|pie)");

    private static final Pattern WORD =
            Pattern.compile("(?:[^\\s\"'\\\\]++|\\\\.|\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+')++");
    private static final Pattern QUOTING = Pattern.compile("\\\\(.)|\"((?:[^\"\\\\]++|\\\\.)*+)\"|'([^']*+)'");

    /** The entries of a database. A relative directory starts at the database's own. */
    public static List<Compilation> read(Path database) throws IOException {
        JsonNode entries;
        try {
            entries = Codec.mapper().readTree(Files.readAllBytes(database));
        } catch (JsonProcessingException e) {
            throw Refusal.malformed(
                    e.getLocation() == null ? 0 : e.getLocation().getLineNr(), "not JSON: " + e.getOriginalMessage());
        }
        if (!entries.isArray() || entries.isEmpty()) {
            throw Refusal.malformed(0, "a compilation database is a list of one entry or more");
        }
        return entries.valueStream()
                .map(entry -> of(entry, database))
                .distinct()
                .toList();
    }

    private static Compilation of(JsonNode entry, Path database) {
        if (!entry.path("file").isTextual()
                || !(entry.path("arguments").isArray() || entry.path("command").isTextual())) {
            throw Refusal.malformed(0, "an entry lacks its file, or its command or arguments");
        }
        List<String> words = entry.path("arguments").isArray()
                ? entry.path("arguments").valueStream().map(JsonNode::asText).toList()
                : WORD.matcher(entry.path("command").asText())
                        .results()
                        .map(word -> unquoted(word.group()))
                        .toList();
        try {
            Path directory = database.toAbsolutePath()
                    .resolveSibling(entry.path("directory").asText());
            return new Compilation(
                    directory, directory.resolve(entry.path("file").asText()).normalize(), kept(words));
        } catch (InvalidPathException e) {
            throw Refusal.malformed(0, "an entry has no valid path: " + e.getReason());
        }
    }

    private static String unquoted(String word) {
        return QUOTING.matcher(word)
                .replaceAll(part -> Matcher.quoteReplacement(
                        part.group(1) != null
                                ? part.group(1)
                                : part.group(2) != null
                                        ? part.group(2).replaceAll("\\\\([\"\\\\$`])", "$1")
                                        : part.group(3)));
    }

    private static List<String> kept(List<String> words) {
        List<String> kept = new ArrayList<>();
        for (int i = 1; i < words.size(); i++) {
            String word = words.get(i);
            if (WITH_VALUE.contains(word) && i + 1 < words.size()) {
                String value = words.get(++i);
                // The driver takes a word that starts with @ for a file of further options.
                kept.addAll(value.startsWith("@") ? List.of() : List.of(word, value));
            } else if (DROPPED_WITH_VALUE.matcher(word).matches()) {
                i++;
            } else if (ALONE.matcher(word).matches() && !word.startsWith("@", 2)) {
                kept.add(word);
            }
        }
        return kept;
    }

    /** Writes optimized IR with line tables, at {@code -O2} unless the entry optimizes otherwise. Gives why it could not. */
    public Optional<String> compile(Path clang, Path module) {
        List<String> arguments = new ArrayList<>(List.of("-working-directory=" + directory, "-O2"));
        arguments.addAll(options);
        arguments.addAll(List.of(
                "-w",
                "-gline-tables-only",
                "-S",
                "-emit-llvm",
                "-o",
                module.toAbsolutePath().toString(),
                file.toString()));
        ChildProcess.Result run = ChildProcess.run(clang, arguments, "", LIMIT);
        return run.succeeded()
                ? Optional.empty()
                : Optional.of(file + ": clang failed: "
                        + run.errors()
                                .lines()
                                .filter(line -> line.contains("error"))
                                .findFirst()
                                .orElseGet(run::failure));
    }
}
