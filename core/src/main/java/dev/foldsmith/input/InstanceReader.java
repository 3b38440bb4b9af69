package dev.foldsmith.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.Limits;
import dev.foldsmith.tool.Toolchain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the pairs in an input, whatever its form. The form is told by the content, not the name. Threads may share it. */
public final class InstanceReader {
    /** The largest input in bytes. One byte more is all that a caller need read to have a larger one refused. */
    public static final int MAX_BYTES = 1 << 20;

    private static final int MAX_FUNCTIONS = 2000;
    private static final int MAX_SUFFIX = 80;

    /** A byte order mark, or a colour code from a terminal. */
    private static final Pattern INVISIBLE = Pattern.compile("\\uFEFF|\\e\\[[\\d;]*+[mK]");

    private final Bitcode bitcode;

    public InstanceReader(Toolchain tools) {
        this.bitcode = new Bitcode(tools);
    }

    /** The input's pairs in order, each read or refused. The list is never empty. */
    public List<Instance> read(String source, byte[] bytes) {
        try {
            List<Passage> passages = Passage.in(text(bytes));
            List<Defined> functions = definitions(source, passages);
            List<Passage> replacements = passages.stream()
                    .filter(passage -> Souper.isSouper(passage.text()))
                    .flatMap(passage -> Souper.replacements(passage).stream())
                    .toList();
            return replacements.isEmpty() || Pairing.hasPair(functions)
                    ? instances(Pairing.within(nonEmpty(functions)))
                    : replacements(source, replacements);
        } catch (Refusal refusal) {
            return List.of(new Instance.Refused(source, "", refusal));
        }
    }

    /** The pairs of two inputs, where the second holds the first's functions as they are afterwards. */
    public List<Instance> read(String before, byte[] beforeBytes, String after, byte[] afterBytes) {
        String blamed = after;
        try {
            List<Defined> targets = functions(after, afterBytes);
            blamed = before;
            return instances(Pairing.across(functions(before, beforeBytes), targets));
        } catch (Refusal refusal) {
            return List.of(new Instance.Refused(blamed, "", refusal));
        }
    }

    /**
     * The input's sources, each paired with itself: the functions that are named as sources, or else its only function.
     * The list is empty for any other module.
     */
    public List<Instance> sources(String source, byte[] bytes) {
        try {
            List<Defined> functions = definitions(source, Passage.in(text(bytes)));
            if (functions.isEmpty()) {
                throw Refusal.malformed(0, "there is no function");
            }
            return instances(functions.stream()
                    .filter(each ->
                            functions.size() == 1 || Role.of(each.name()).side() == Role.Side.SOURCE)
                    .map(each -> Pairing.Match.of(Role.of(each.name()).suffix(), each, each))
                    .toList());
        } catch (Refusal refusal) {
            return List.of(new Instance.Refused(source, "", refusal));
        }
    }

    /** Whether the input has functions but no pair among them, so that it may be one side of a pair of inputs. */
    public boolean isOneSide(byte[] bytes) {
        try {
            return !Pairing.hasPair(functions("", bytes));
        } catch (Refusal _) {
            return false;
        }
    }

    private static List<Instance> instances(List<Pairing.Match> matches) {
        Set<String> taken = new HashSet<>();
        return matches.stream()
                .map(match -> match.read(matches.size() == 1 ? "" : fresh(match.suffix(), taken)))
                .toList();
    }

    private static List<Instance> replacements(String source, List<Passage> replacements) {
        Limits.check(replacements.size(), MAX_FUNCTIONS / 2, "the number of replacements in an input", 0);
        List<Instance> instances = new ArrayList<>();
        for (Passage replacement : replacements) {
            String suffix = replacements.size() == 1 ? "" : "_" + (instances.size() + 1);
            try {
                instances.add(new Instance.Read(source, suffix, Souper.read(replacement)));
            } catch (Refusal refusal) {
                instances.add(new Instance.Refused(source, suffix, refusal));
            }
        }
        return instances;
    }

    /** Some file systems ignore case, so suffixes differ in more than that. */
    private static String fresh(String wish, Set<String> taken) {
        String safe = wish.substring(0, Math.min(wish.length(), MAX_SUFFIX)).replaceAll("[^\\w.-]", "_");
        String suffix = safe;
        for (int n = 2; !taken.add(suffix.toLowerCase(Locale.ROOT)); n++) {
            suffix = safe + "-" + n;
        }
        return suffix;
    }

    private List<Defined> functions(String source, byte[] bytes) {
        return nonEmpty(definitions(source, Passage.in(text(bytes))));
    }

    private static List<Defined> definitions(String source, List<Passage> passages) {
        List<Declarations> modules =
                Declarations.ofParts(passages.stream().map(Passage::tokens).toList());
        List<Defined> functions = new ArrayList<>();
        modules.forEach(module ->
                module.definitions().forEach(definition -> functions.add(new Defined(source, module, definition))));
        Limits.check(functions.size(), MAX_FUNCTIONS, "the number of functions in an input", 0);
        return functions;
    }

    private static List<Defined> nonEmpty(List<Defined> functions) {
        if (functions.isEmpty()) {
            throw Refusal.malformed(0, "there is no function: an instance is a pair of definitions, @src and @tgt");
        }
        return functions;
    }

    private String text(byte[] bytes) {
        checkSize(bytes.length, "the input");
        String text = Bitcode.isBitcode(bytes) ? bitcode.disassemble(bytes) : new String(bytes, UTF_8);
        checkSize(text.length(), "the disassembled input");
        if (text.indexOf('\0') >= 0) {
            throw Refusal.malformed(
                    0,
                    "the input is neither UTF-8 text nor bitcode: it has NUL bytes, as UTF-16 has. Save it as UTF-8");
        }
        return INVISIBLE.matcher(text).replaceAll("").lines().collect(joining("\n"));
    }

    private static void checkSize(int size, String what) {
        if (size > MAX_BYTES) {
            throw Refusal.cannot(0, "the size of " + what + " is past the limit of " + MAX_BYTES + " bytes");
        }
    }
}
