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

    /** An option, and its value unless that is the next word. */
    private static final Pattern WITH_VALUE = Pattern.compile(
            "(?s)(-[IDUx]|-i(?:nclude|system|quote|dirafter|sysroot)|-target|--(?:sysroot|target)(?==|$))(.*)");

    /** Wherever it stands, clang takes a word with {@code @} for a file of options, and may take one with a dash for an option. */
    private static final Pattern INERT = Pattern.compile("(?s)[^@-].*");

    /** Clang reads a file of options that is named after the triple, and for a GPU it runs the tools of the sysroot. */
    private static final Pattern TRIPLE = Pattern.compile(
            "(x86_64|i[3-6]86|aarch64|arm|thumb|riscv|powerpc|ppc|s390x|loongarch|mips|sparc|wasm)[\\w.-]*");

    /** For other languages clang runs other compilers. */
    private static final Pattern LANGUAGE = Pattern.compile("(objective-)?c(\\+\\+)?");

    private static final Pattern SOURCE = Pattern.compile("(?s).*\\.(c|cc|cp|cpp|cxx|c\\+\\+|C|CC|CPP|CXX|m|mm|i|ii)");

    /** Their values may look like options that are kept. */
    private static final Pattern DROPPED_WITH_VALUE = Pattern.compile("-(X\\w+|mllvm|o|M[FTQJ])");

    private static final Pattern ALONE = Pattern.compile(
            "-(std|stdlib|march|mcpu|mtune)=[\\w+.-]+|-O([1-3sz]|fast)?|-ansi|-pthread|-nostdinc(\\+\\+)?"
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
            Matcher valued = WITH_VALUE.matcher(word);
            if (valued.matches()) {
                String option = valued.group(1).replace("--target", "-target");
                String joined = valued.group(2);
                String value = joined.isEmpty() && i + 1 < words.size()
                        ? words.get(++i)
                        : word.startsWith("--") ? joined.replaceFirst("=", "") : joined;
                kept.addAll(values(option).matcher(value).matches() ? List.of(option, value) : List.of());
            } else if (DROPPED_WITH_VALUE.matcher(word).matches()) {
                i++;
            } else if (ALONE.matcher(word).matches()) {
                kept.add(word);
            }
        }
        return kept;
    }

    private static Pattern values(String option) {
        return switch (option) {
            case "-target" -> TRIPLE;
            case "-x" -> LANGUAGE;
            default -> INERT;
        };
    }

    /** Writes optimized IR with line tables, at {@code -O2} unless the entry optimizes otherwise. Gives why it could not. */
    public Optional<String> compile(Path clang, Path module) {
        String name = String.valueOf(file.getFileName());
        if (!options.contains("-x") && !SOURCE.matcher(name).matches()) {
            return Optional.of(file + ": it is no C, C++ or Objective-C");
        } else if (!INERT.matcher(name).matches()) {
            return Optional.of(file + ": clang would take its name for options");
        }
        List<String> arguments = new ArrayList<>(List.of("-working-directory=" + directory, "-O2"));
        arguments.addAll(options);
        arguments.addAll(List.of(
                "-w",
                "-fno-crash-diagnostics",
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
