package dev.foldsmith.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.compile.Compilers;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.MachineRule;
import dev.foldsmith.syntax.Limits;
import dev.foldsmith.tool.Toolchain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the pairs in an input, whatever its form. The form is told by the content, not the name. Threads may share it. */
public final class InstanceReader {
    /** The largest input in bytes. One byte more is all that a caller need read to have a larger one refused. */
    public static final int MAX_BYTES = 1 << 20;

    private static final int MAX_SUFFIX = 80;

    /** A byte order mark, or a colour code from a terminal. */
    private static final Pattern INVISIBLE = Pattern.compile("\\uFEFF|\\e\\[[\\d;]*+[mK]");

    private final Bitcode bitcode;
    private final @Nullable Compilers compilers;

    /** A reader that compiles nothing, as the services' must not. */
    public InstanceReader(Toolchain tools) {
        this(tools, null);
    }

    private InstanceReader(Toolchain tools, @Nullable Compilers compilers) {
        this.bitcode = new Bitcode(tools);
        this.compilers = compilers;
    }

    /** A reader that also takes C, C++ and Rust. */
    public static InstanceReader compiling(Toolchain tools) {
        return new InstanceReader(tools, new Compilers(tools));
    }

    /** The input's pairs in order, each read or refused. The list is never empty. */
    public List<Instance> read(String source, byte[] bytes) {
        try {
            String text = text(bytes);
            return MachineRule.isPair(text)
                    ? List.of(new Instance.OfAssembly(source, "", text))
                    : read(new Report(source, text));
        } catch (Refusal refusal) {
            return List.of(new Instance.Refused(source, "", refusal));
        }
    }

    /** The form that is nearest to IR wins, since it says most exactly what the reporter saw. */
    private List<Instance> read(Report report) {
        List<Pairing.Match> matches = report.matches();
        if (!matches.isEmpty()) {
            return instances(matches, (match, suffix) -> noted(match.read(suffix), origin(report, match)));
        }
        List<Passage> replacements = report.passages().stream()
                .filter(passage -> Souper.isSouper(passage.text()))
                .flatMap(passage -> Souper.replacements(passage).stream())
                .toList();
        if (!replacements.isEmpty()) {
            return numbered(
                    report.source(),
                    replacements,
                    (each, suffix) -> new Instance.Read(report.source(), suffix, Souper.read(each)));
        }
        List<Defined> functions = report.functions();
        List<Instance> pieces =
                functions.size() > 1 ? List.of() : fragments(report, Fragments.pairs(report.passages()));
        boolean hasCode = SourceCode.isIn(report);
        if (!pieces.isEmpty() && (hasRead(pieces) || (functions.isEmpty() && !hasCode))) {
            return pieces;
        } else if (functions.isEmpty() && hasCode) {
            return compiled(report);
        } else if (hasCode && compilers != null) {
            List<Instance> compiled = compiled(report);
            if (hasRead(compiled)) {
                return compiled;
            }
        } else if (functions.isEmpty() && report.passages().stream().anyMatch(Fragments::areIn)) {
            throw Refusal.malformed(
                    0,
                    "the instructions have no target: put one after a line with =>, or let 'foldsmith discover --generalize' look for one");
        }
        return instances(Pairing.within(nonEmpty(functions)), Pairing.Match::read);
    }

    private static boolean hasRead(List<Instance> instances) {
        return instances.stream().anyMatch(Instance.Read.class::isInstance);
    }

    private List<Instance> compiled(Report report) {
        try {
            SourceCode code = compile(report);
            List<Pairing.Match> matches = code.matches();
            if (!matches.isEmpty()) {
                return instances(
                        matches,
                        (match, suffix) -> noted(noted(code.read(match, suffix), code.notes()), origin(report, match)));
            }
            return instances(alone(code.functions()), (match, suffix) -> {
                Instance instance = noted(noted(code.readAlone(match, suffix), code.notes()), origin(report, match));
                Refusal refusal =
                        Refusal.malformed(match.sources().getFirst().line(), Pairing.noTarget(match.sources()));
                return instance instanceof Instance.Read lone
                        ? new Instance.Refused(report.source(), suffix, refusal, lone)
                        : instance;
            });
        } catch (Refusal refusal) {
            return List.of(new Instance.Refused(report.source(), "", refusal));
        }
    }

    private SourceCode compile(Report report) {
        if (compilers == null) {
            throw Refusal.cannot(
                    0,
                    "the input is source code, and the services compile nothing: 'foldsmith submit' compiles it and sends the IR");
        }
        return new SourceCode(report, compilers);
    }

    private static List<Instance> fragments(Report report, List<Fragment> fragments) {
        NavigableSet<Integer> skipped = Fragments.skipped(report.passages());
        return numbered(
                report.source(),
                fragments,
                (fragment, suffix) -> fragment.read(report.source(), suffix)
                        .noting(fragment.noteOn(skipped))
                        .noting(report.origin(
                                fragment.source().getFirst().line(),
                                fragment.target().getFirst().line())));
    }

    private static List<String> origin(Report report, Pairing.Match match) {
        return match.isPair()
                ? report.origin(
                        match.sources().getFirst().line(),
                        match.targets().getFirst().line())
                : List.of();
    }

    private static Instance noted(Instance instance, List<String> notes) {
        return instance instanceof Instance.Read read ? read.noting(notes) : instance;
    }

    /** The pairs of two inputs, where the second holds the first's functions as they are afterwards. */
    public List<Instance> read(String before, byte[] beforeBytes, String after, byte[] afterBytes) {
        String blamed = after;
        try {
            List<Defined> targets = functions(after, afterBytes);
            blamed = before;
            return instances(Pairing.across(functions(before, beforeBytes), targets), Pairing.Match::read);
        } catch (Refusal refusal) {
            return List.of(new Instance.Refused(blamed, "", refusal));
        }
    }

    /**
     * The input's sources, each paired with itself: the functions that are named as sources, or else its only function.
     * The list is empty for any other module. Source code that names none gives all its functions.
     */
    public List<Instance> sources(String source, byte[] bytes) {
        try {
            Report report = new Report(source, text(bytes));
            List<Defined> functions = report.functions();
            if (!functions.isEmpty()) {
                return instances(functions.size() == 1 ? alone(functions) : named(functions), Pairing.Match::read);
            }
            report.passages().forEach(Passage::checkHeaders);
            List<Instance> pieces = fragments(report, Fragments.sources(report.passages()));
            if (hasRead(pieces) || !SourceCode.isIn(report)) {
                return pieces.isEmpty()
                        ? List.of(new Instance.Refused(source, "", Refusal.malformed(0, "there is no function")))
                        : pieces;
            }
            SourceCode code = compile(report);
            List<Pairing.Match> named = named(code.functions());
            return instances(
                    named.isEmpty() ? alone(code.functions()) : named,
                    (match, suffix) ->
                            noted(noted(code.readAlone(match, suffix), code.notes()), origin(report, match)));
        } catch (Refusal refusal) {
            return List.of(new Instance.Refused(source, "", refusal));
        }
    }

    /** Whether the input has functions but no pair among them, so that it may be one side of a pair of inputs. */
    public boolean isOneSide(byte[] bytes) {
        try {
            Report report = new Report("", text(bytes));
            boolean standsAlone = report.isInBlocks() && SourceCode.isIn(report);
            return !standsAlone && report.matches().isEmpty() && !Pairing.hasPair(functions(report));
        } catch (Refusal _) {
            return false;
        }
    }

    private static List<Pairing.Match> named(List<Defined> functions) {
        return alone(functions.stream()
                .filter(each -> Role.of(each.name()).side() == Role.Side.SOURCE)
                .toList());
    }

    private static List<Pairing.Match> alone(List<Defined> functions) {
        return functions.stream()
                .map(each -> Pairing.Match.of(Role.of(each.name()).suffix(), each, each))
                .toList();
    }

    private static List<Instance> instances(
            List<Pairing.Match> matches, BiFunction<Pairing.Match, String, Instance> reader) {
        Set<String> taken = new HashSet<>();
        return matches.stream()
                .map(match -> reader.apply(match, matches.size() == 1 ? "" : fresh(match.suffix(), taken)))
                .toList();
    }

    private static <T> List<Instance> numbered(
            String source, List<T> replacements, BiFunction<T, String, Instance> reader) {
        Limits.check(replacements.size(), Report.MAX_FUNCTIONS / 2, "the number of replacements in an input", 0);
        List<Instance> instances = new ArrayList<>();
        for (T replacement : replacements) {
            String suffix = replacements.size() == 1 ? "" : "_" + (instances.size() + 1);
            try {
                instances.add(reader.apply(replacement, suffix));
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
        return functions(new Report(source, text(bytes)));
    }

    private List<Defined> functions(Report report) {
        List<Defined> functions = report.functions();
        return functions.isEmpty() && SourceCode.isIn(report) ? compile(report).functions() : nonEmpty(functions);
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
