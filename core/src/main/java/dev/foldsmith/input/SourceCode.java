package dev.foldsmith.input;

import dev.foldsmith.compile.Compilers;
import dev.foldsmith.compile.Language;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.Limits;
import dev.foldsmith.syntax.Printer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The C, C++ or Rust of a report, and the functions that it compiles to. */
final class SourceCode {
    /** Each may need runs of a compiler to itself. */
    private static final int MAX_BLOCKS = 16;

    /** One instruction and the return. */
    private static final int LEAST_SIZE = 2;

    /** What a compiler emits under these is a helper or a library's, and no function of the report. */
    private static final String[] BORROWED = {"internal", "private", "linkonce_odr", "available_externally"};

    private final String source;
    private final Compilers compilers;
    private final List<Unit> units = new ArrayList<>();
    private final List<Defined> functions = new ArrayList<>();
    private final Map<Unit, List<Defined>> unfolded = new HashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    /** Code with each line where the report has it. */
    private record Unit(Language language, String code) {
        static Unit of(List<Passage> blocks) {
            StringBuilder code = new StringBuilder();
            long line = 1;
            for (Passage block : blocks) {
                long gap = Math.max(0, block.line() - line);
                code.repeat('\n', (int) gap).append(block.text());
                line += gap + block.text().chars().filter(c -> c == '\n').count();
            }
            return new Unit(
                    Collections.max(blocks.stream()
                            .flatMap(block -> block.language().stream())
                            .toList()),
                    code.toString().replace('\u00A0', ' '));
        }
    }

    static boolean isIn(Report report) {
        return report.passages().stream().anyMatch(passage -> passage.language().isPresent());
    }

    /** Compiles the blocks that are for the first one's compiler: as one text, or apart where that has errors. */
    SourceCode(Report report, Compilers compilers) {
        this.source = report.source();
        this.compilers = compilers;
        List<Passage> blocks = report.passages().stream()
                .filter(passage -> passage.language().isPresent())
                .collect(Collectors.groupingBy(
                        passage -> passage.language().orElseThrow().compiler(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .firstEntry()
                .getValue();
        Limits.check(blocks.size(), MAX_BLOCKS, "the number of blocks of source code", 0);
        try {
            add(Unit.of(blocks));
        } catch (Refusal together) {
            if (blocks.size() > 1 && together.kind() == Refusal.Kind.MALFORMED) {
                blocks.forEach(this::addUnlessWrong);
            }
            if (functions.isEmpty()) {
                throw together;
            }
        }
        if (functions.isEmpty()) {
            throw Refusal.malformed(
                    0, "the code compiles to no function but main: give one that is no template and is not generic");
        }
    }

    private void addUnlessWrong(Passage block) {
        try {
            add(Unit.of(List.of(block)));
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.MALFORMED) {
                throw refusal;
            }
            notes.add("the block at line " + block.line() + " was left out: " + refusal.reason());
        }
    }

    private void add(Unit unit) {
        List<Defined> found = functionsOf(unit, compilers.optimized(unit.language, unit.code));
        Unit exposed = new Unit(unit.language, Compilers.exposed(unit.language, unit.code));
        if (found.isEmpty() && !exposed.equals(unit)) {
            add(exposed);
            return;
        }
        units.add(unit);
        functions.addAll(found);
        notes.add("compiled with " + unit.language.compiler().command() + " at -O2");
    }

    /** In the order of the code, which rustc does not keep. */
    private List<Defined> functionsOf(Unit unit, String ir) {
        Limits.check(ir.length(), InstanceReader.MAX_BYTES, "the size of the compiled input", 0);
        Declarations module = Declarations.of(ir);
        String code = unit.code.replaceAll("//.*", "");
        Limits.check(module.definitions().size(), Report.MAX_FUNCTIONS, "the number of compiled functions", 0);
        return module.definitions().stream()
                .filter(each -> !each.start().atAny(BORROWED)
                        && !Role.identifier(each.name()).equals("main"))
                .map(each -> Map.entry(place(code, each), each))
                .sorted(Map.Entry.comparingByKey())
                .map(each -> new Defined(
                        source,
                        module,
                        each.getValue(),
                        (int) (code.substring(0, each.getKey()) + " ").lines().count(),
                        true))
                .toList();
    }

    /** Where the name first stands before a parameter list. One that a macro made is at the start of the code. */
    private static int place(String code, Declarations.Definition function) {
        Matcher name = Pattern.compile("\\b" + Pattern.quote(Role.identifier(function.name())) + "\\s*+[(<]")
                .matcher(code);
        return name.find() ? name.start() : code.length() - code.stripLeading().length();
    }

    List<Defined> functions() {
        return functions;
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    /** Two functions whose names say nothing, and whose signatures differ, are two examples and no pair. */
    List<Pairing.Match> matches() {
        List<Pairing.Match> matches = Pairing.find(functions);
        if (Pairing.hasNamedPair(functions)) {
            return matches;
        }
        return (matches.isEmpty() && units.size() > 1 ? Pairing.firstWithLast(functions) : matches)
                .stream()
                        .filter(match -> match.isPair() && !match.hasTwoSignatures())
                        .toList();
    }

    /** A match's pair. Where both sides came out the same, that is said, and the pair is taken from before the folding. */
    Instance read(Pairing.Match match, String suffix) {
        Instance instance = match.read(suffix);
        if (!(instance instanceof Instance.Read read && isSame(read.pair()))) {
            return instance;
        }
        String already = "both functions compile to the same IR at -O2, so this LLVM already does it";
        return asWritten(match, suffix)
                .filter(written -> !isSame(written.pair()))
                .<Instance>map(written -> written.noting(List.of(already + "; the pair is the code as it was written")))
                .orElseGet(() -> new Instance.Refused(
                        source,
                        suffix,
                        Refusal.cannot(match.sources().getFirst().line(), already)));
    }

    /** A function paired with itself. Where the compiler left nothing to improve, that is said, and it is taken as written. */
    Instance readAlone(Pairing.Match match, String suffix) {
        Instance instance = match.read(suffix);
        if (!(instance instanceof Instance.Read read)
                || read.pair().domain() != Pair.Domain.INTEGER
                || read.pair().source().result().isEmpty()
                || read.pair().has(Op.ASSUME)
                || read.pair().source().size() > LEAST_SIZE) {
            return instance;
        }
        return asWritten(match, suffix)
                .filter(written -> written.pair().domain() == Pair.Domain.INTEGER
                        && written.pair().source().size() > read.pair().source().size())
                .map(written -> written.noting(List.of("at -O2 this LLVM already reduces it to "
                        + Infix.print(read.pair().source().result().orElseThrow())
                        + "; the source is the code as it was written")))
                .orElse(read);
    }

    private Optional<Instance.Read> asWritten(Pairing.Match match, String suffix) {
        List<Defined> all = units.stream()
                .flatMap(unit -> unfolded
                        .computeIfAbsent(
                                unit,
                                _ -> compilers
                                        .unfolded(unit.language, unit.code)
                                        .map(ir -> functionsOf(unit, ir))
                                        .orElse(List.of()))
                        .stream())
                .toList();
        Pairing.Match before = new Pairing.Match("", twins(match.sources(), all), twins(match.targets(), all));
        return before.isPair() && before.read(suffix) instanceof Instance.Read written
                ? Optional.of(written)
                : Optional.empty();
    }

    private static List<Defined> twins(List<Defined> side, List<Defined> others) {
        Defined own = side.getFirst();
        return others.stream()
                .filter(other -> other.line() == own.line() && other.name().equals(own.name()))
                .toList();
    }

    private static boolean isSame(Pair pair) {
        Pair bare = pair.map(function -> function.withoutAssumes()
                .withReturnAttributes(Attributes.NONE)
                .withParameters(function.variables().stream().map(Parameter::of).toList()));
        return Printer.print(bare).equals(Printer.print(bare.withTarget(bare.source())));
    }
}
