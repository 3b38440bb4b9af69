package dev.foldsmith.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Value;
import dev.foldsmith.verify.Prover;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A diff that adds folds and their tests to LLVM's sources, which it only reads. */
public final class Patch {
    private static final String CUT = "// --8<--\n";
    private static final Map<String, String> HEADERS = Map.of(
            "ConstantRange",
            "llvm/IR/ConstantRange.h",
            "APSInt",
            "llvm/ADT/APSInt.h",
            "AssumeInst",
            "llvm/Analysis/AssumptionCache.h");

    /** The two commits that InstCombine's guide asks for, or both as one. */
    public enum Part {
        ALL,
        TESTS,
        CHANGE
    }

    /** Code that goes at a line once it is laid out. Statements are laid out inside as many braces as they will have. */
    private record Piece(SourceFile file, int line, String code, int depth) {
        String enclosed() {
            return depth == 0 ? code : "void f() " + "{\n".repeat(depth) + code + "}\n".repeat(depth);
        }
    }

    private final Path root;
    private final String prefix;
    private final Map<String, SourceFile> files = new TreeMap<>();
    private final List<Piece> pieces = new ArrayList<>();
    private final List<Title> titles = new ArrayList<>();
    private final StringBuilder known = new StringBuilder();

    /** The root is that of LLVM's repository, or its {@code llvm} folder. */
    Patch(Path root) throws IOException {
        this.root = root;
        this.prefix = Files.isDirectory(root.resolve("llvm").resolve(Visitor.FOLDER)) ? "llvm/" : "";
        Path folder = root.resolve(prefix + Visitor.FOLDER);
        if (!Files.isDirectory(folder)) {
            throw Refusal.cannot(0, root + " is not the root of LLVM's sources: it has no llvm/" + Visitor.FOLDER);
        }
        try (Stream<Path> sources = Files.list(folder)) {
            for (Path source : sources.filter(Files::isRegularFile).toList()) {
                known.append(new String(Files.readAllBytes(source), UTF_8));
            }
        }
    }

    private SourceFile file(String path) {
        return files.computeIfAbsent(path, _ -> {
            try {
                String text = new String(Files.readAllBytes(root.resolve(prefix + path)), UTF_8);
                known.append(text);
                return new SourceFile(prefix + path, text);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private String testPath(PullRequest request, Title title) {
        return prefix + "test/Transforms/" + request.pass() + "/" + title.joined("-") + ".ll";
    }

    /** A name that LLVM has for neither a function nor a test. */
    Title name(PullRequest request) {
        Visitor.inInstSimplify(request.lead().root.op())
                .filter(_ -> request.home == Home.INSTSIMPLIFY)
                .ifPresent(visitor -> file(visitor.file()));
        Title title = request.title.unless(
                each -> titles.contains(each)
                        || known.indexOf(each.camel(verb(request)) + "(") >= 0
                        || Files.exists(root.resolve(testPath(request, each))),
                request.lead().rule);
        titles.add(title);
        return title;
    }

    private static String verb(PullRequest request) {
        return request.home == Home.INSTSIMPLIFY ? "simplify" : "fold";
    }

    String diff(
            List<PullRequest> requests, Part part, InstalledOpt opt, Prover prover, UnaryOperator<String> formatter) {
        StringBuilder tests = new StringBuilder();
        for (PullRequest request : requests) {
            Title title = name(request);
            CppFunction function = new CppFunction(request.folds(), request.home);
            String name = title.camel(verb(request));
            if (request.home == Home.INSTSIMPLIFY) {
                addToInstSimplify(function, name);
            } else {
                addToInstCombine(function, name);
            }
            List<Fold> others = requests.stream()
                    .filter(other ->
                            other != request && (request.home == Home.INSTCOMBINE || other.home == request.home))
                    .flatMap(other -> other.folds().stream())
                    .toList();
            TestFile file = request.tests(title, Fold.rewriter(others), opt, prover);
            String pass = request.pass().toLowerCase(Locale.ROOT);
            tests.append(SourceFile.diff(
                    testPath(request, title),
                    part == Part.CHANGE ? file.text(pass, false).lines().toList() : List.of(),
                    file.text(pass, part != Part.TESTS).lines().toList()));
        }
        if (part == Part.TESTS) {
            return tests.toString();
        }
        String[] formatted = formatter
                .apply(pieces.stream().map(Piece::enclosed).collect(joining("\n" + CUT + "\n")))
                .split(CUT, -1);
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            List<String> lines = formatted[i].strip().lines().toList();
            piece.file.insert(
                    piece.line,
                    (piece.file.startsParagraph(piece.line) ? "" : "\n")
                            + String.join("\n", lines.subList(piece.depth, lines.size() - piece.depth))
                            + "\n\n");
        }
        return files.values().stream().map(SourceFile::diff).collect(joining()) + tests;
    }

    private void define(CppFunction function, List<Visitor> visitors, String signature, String opening) {
        SourceFile file = file(visitors.getFirst().file());
        HEADERS.entrySet().stream()
                .filter(each -> function.mentions(each.getKey()))
                .map(Map.Entry::getValue)
                .sorted()
                .forEach(file::include);
        pieces.add(new Piece(
                file,
                file.above(visitors.stream()
                        .filter(each -> each.file().equals(visitors.getFirst().file()))
                        .toList()),
                function.define(signature, opening),
                0));
    }

    /** A fold that needs the combiner, or is called from several files, is one of its members. */
    private void addToInstCombine(CppFunction printed, String name) {
        Map<Visitor, Optional<Caller>> callers = new LinkedHashMap<>();
        Stream.concat(Stream.of(printed.folds.getFirst().root.op()), printed.roots.stream())
                .forEach(op -> {
                    Optional<Caller> caller = Caller.of(op, printed);
                    callers.put(caller.map(Caller::function).orElseGet(() -> Visitor.inInstCombine(op)), caller);
                });
        List<Visitor> visitors = List.copyOf(callers.keySet());
        boolean detached = callers.values().stream().flatMap(Optional::stream).anyMatch(Caller::isStatic);
        CppFunction function = detached ? printed.returningNewComparison() : printed;
        boolean member = function.needsCombiner()
                || visitors.stream().map(Visitor::file).distinct().count() > 1;
        List<String> classes = visitors.stream()
                .map(each -> file(each.file()).parameter(each).getFirst())
                .distinct()
                .toList();
        String instruction = (classes.size() == 1 ? classes.getFirst() : "Instruction") + " &I";
        boolean builds = !member && function.mentions("Builder");
        boolean asks = function.mentions("Q");
        if (member) {
            SourceFile header = file(Visitor.HEADER);
            header.insert(header.declarations(), "  Value *" + name + "(" + instruction + ");");
            define(
                    function,
                    visitors,
                    "Value *InstCombinerImpl::" + name + "(" + instruction + ")",
                    asks ? "const SimplifyQuery Q = SQ.getWithInstruction(&I);\n" : "");
        } else {
            define(
                    function,
                    visitors,
                    (detached ? "static Instruction *" : "static Value *") + name + "(" + instruction
                            + (builds ? ", InstCombiner::BuilderTy &Builder" : "")
                            + (asks ? ", const SimplifyQuery &Q" : "") + ")",
                    "");
        }
        callers.forEach((visitor, caller) -> {
            SourceFile file = file(visitor.file());
            String root = file.parameter(visitor).getLast();
            String arguments = root
                    + (builds ? ", Builder" : "")
                    + (asks && !member ? ", SQ.getWithInstruction(&" + root + ")" : "");
            String call = detached
                    ? "if (Instruction *Res = %s(%s))\nreturn Res;\n".formatted(name, arguments)
                    : "if (Value *V = %s(%s))\nreturn replaceInstUsesWith(%s, V);\n".formatted(name, arguments, root);
            // An intrinsic's fold goes in its cases, so that other calls don't pay for it.
            List<OptionalInt> cases = function.roots.stream()
                    .filter(op -> op.form() == Op.Form.INTRINSIC
                            && Visitor.inInstCombine(op).equals(visitor))
                    .map(op -> file.endOfCase(visitor, Names.intrinsic(op)))
                    .distinct()
                    .toList();
            if (!cases.isEmpty() && cases.stream().allMatch(OptionalInt::isPresent)) {
                cases.forEach(end -> pieces.add(new Piece(file, end.getAsInt(), call, 2)));
            } else {
                pieces.add(new Piece(file, caller.map(file::lastReached).orElseGet(() -> file.end(visitor)), call, 1));
            }
        });
    }

    private void addToInstSimplify(CppFunction function, String name) {
        Instruction root = function.folds.getFirst().root;
        Visitor visitor = Visitor.inInstSimplify(root.op()).orElseThrow();
        List<String> parameters = Stream.of(
                        "CmpPredicate Pred",
                        "Value *Op0",
                        "Value *Op1",
                        "Value *Op2",
                        "bool IsNSW",
                        "bool IsNUW",
                        "bool IsExact",
                        "const SimplifyQuery &Q")
                .filter(each -> function.mentions(each.replaceAll(".*\\W", "")))
                // Under any other root, Pred is the function's own, for an inner comparison.
                .filter(each -> root.op() == Op.ICMP || !each.endsWith(" Pred"))
                .toList();
        define(function, List.of(visitor), "static Value *" + name + "(" + String.join(", ", parameters) + ")", "");
        boolean commutes = Forms.of(root).size() > 1
                && function.folds.stream()
                        .anyMatch(fold ->
                                !fold.symmetric && fold.root.operands().stream().noneMatch(Value::isConstant));
        StringBuilder calls = new StringBuilder();
        for (List<String> operands :
                commutes ? List.of(visitor.operands(), visitor.operands().reversed()) : List.of(visitor.operands())) {
            String arguments = parameters.stream()
                    .map(each -> each.replaceAll(".*\\W", ""))
                    .map(each -> each.startsWith("Op")
                            ? operands.get(Integer.parseInt(each.substring(2)))
                            : each.equals("Pred") && !calls.isEmpty() ? "CmpPredicate::getSwapped(Pred)" : each)
                    .collect(joining(", "));
            calls.append("if (Value *V = " + name + "(" + arguments + "))\nreturn V;\n");
        }
        SourceFile file = file(visitor.file());
        pieces.add(new Piece(file, file.end(visitor), calls.toString(), 1));
    }
}
