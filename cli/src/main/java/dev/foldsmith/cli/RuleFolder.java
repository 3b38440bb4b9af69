package dev.foldsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.compile.Language;
import dev.foldsmith.input.Instance;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.InfixReader;
import dev.foldsmith.rule.MachineRule;
import dev.foldsmith.rule.RuleFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine;

/** Rules on disk, one family to a file. */
public final class RuleFolder {
    private static final String EXTENSION = ".rule";
    private static final int MAX_RULE_BYTES = 1 << 20;
    private static final int MAX_STEM = 160;

    private final Path folder;
    private final Set<String> taken = new HashSet<>();

    /** Creates the folder, so that a wrong path shows before any work is done. */
    public RuleFolder(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
    }

    /** Writes a result's family under its input's stem and suffix, and gives the file. Empty where there is no rule. */
    public String write(Result result) {
        MachineRule machineRule = result.outcome().machineRule();
        if (machineRule != null) {
            return write(result.instance(), machineRule.file()).toString();
        }
        return result.outcome()
                .family()
                .map(family -> write(result.instance(), family).toString())
                .orElse("");
    }

    /** A name that this run has used gets a number. */
    public Path write(Instance instance, Family family) {
        return write(instance, family.toString());
    }

    public Path write(Instance instance, String file) {
        String name = Path.of(instance.source()).getFileName().toString();
        String stem =
                name.equals("-") ? "stdin" : name.replaceFirst("^\\.+", "").replaceFirst("\\.[^.]*$", "");
        String wish = stem.substring(0, Math.min(stem.length(), MAX_STEM)) + instance.suffix();
        String free = wish;
        for (int n = 2; !taken.add(free.toLowerCase(Locale.ROOT)); n++) {
            free = wish + "-" + n;
        }
        try {
            return Files.writeString(folder.resolve(free + EXTENSION), file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The family in each of the {@link #files}. */
    static Map<Path, Family> read(List<Path> paths, InputStream standardInput, CommandLine call) throws IOException {
        return parse(files(paths, standardInput, call));
    }

    static Map<Path, Family> parse(Map<Path, byte[]> files) {
        return files.entrySet().parallelStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        file -> parse(file.getKey(), file.getValue()),
                        (first, _) -> first,
                        LinkedHashMap::new));
    }

    /** The bytes of each file, and those of each folder's {@code .rule} files in order of their names. */
    static Map<Path, byte[]> files(List<Path> paths, InputStream standardInput, CommandLine call) throws IOException {
        return ofIr(everyFile(paths, standardInput, call), paths);
    }

    /** Without the rules for assembly that only lie in a folder. */
    static Map<Path, byte[]> ofIr(Map<Path, byte[]> files, List<Path> named) {
        Map<Path, byte[]> kept = new LinkedHashMap<>(files);
        kept.entrySet()
                .removeIf(file ->
                        !named.contains(file.getKey()) && MachineRule.isRule(new String(file.getValue(), UTF_8)));
        return kept;
    }

    static Map<Path, byte[]> everyFile(List<Path> paths, InputStream standardInput, CommandLine call)
            throws IOException {
        Map<Path, byte[]> files = new LinkedHashMap<>();
        for (Path path : paths) {
            for (Path file : Sources.files(Sources.existing(path, call))) {
                if (file.equals(path) || file.toString().endsWith(EXTENSION)) {
                    files.put(file, Sources.read(file, standardInput, MAX_RULE_BYTES));
                }
            }
        }
        return files;
    }

    /** Whether an input of any kind is a rule file: by its name or, as from a pipe, by its version line or its arrow. */
    static boolean isRule(Path file, byte[] bytes) {
        String text = new String(bytes, UTF_8);
        if (MachineRule.isPair(text)) {
            return false;
        }
        return file.toString().endsWith(EXTENSION)
                || RuleFile.isRule(text)
                || (InfixReader.isInfix(text) && Language.of(text, "").isEmpty());
    }

    private static Family parse(Path file, byte[] bytes) {
        try {
            return parse(bytes);
        } catch (Refusal refusal) {
            throw new Failure(refusal.describe(file.toString()));
        }
    }

    static Family parse(byte[] bytes) {
        return Family.parse(text(bytes));
    }

    /** A rule file, or a rule in infix notation, which has no place for evidence. */
    static Family parseEitherNotation(byte[] bytes) {
        String text = text(bytes);
        return InfixReader.isInfix(text) ? Family.of(InfixReader.read(text)) : Family.parse(text);
    }

    private static String text(byte[] bytes) {
        if (bytes.length > MAX_RULE_BYTES) {
            throw new Refusal(
                    Refusal.Kind.UNSUPPORTED,
                    0,
                    "the size of a rule file is past the limit of " + MAX_RULE_BYTES + " bytes");
        }
        String text = new String(bytes, UTF_8);
        if (text.indexOf('\0') >= 0) {
            throw Refusal.malformed(0, "the rule file is not UTF-8 text");
        } else if (MachineRule.isRule(text)) {
            throw Refusal.cannot(0, "this rule is for assembly: 'verify' takes it, and 'apply' with a .s file");
        } else if (text.contains("\033[")) {
            throw Refusal.malformed(0, "the rule file holds a terminal's colour codes");
        }
        return text;
    }
}
