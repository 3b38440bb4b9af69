package dev.foldsmith.host;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Digest;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.InstructionPrinter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A module's text, cut into function definitions and the rest. A function is held as tokens only while it is edited. */
public final class HostModule {
    private static final Pattern DEBUG_NODE = Pattern.compile("!\\d+ = (distinct )?!DI");
    private static final Pattern DEFINE = Pattern.compile("[ \\t\\uFEFF]*define\\s");
    private static final Pattern CLOSE = Pattern.compile("[ \\t]*}");

    /** A taken address pins a block, and the other two may forbid a change of the branches around a call. */
    static final Set<String> PINNING = Set.of("blockaddress", "convergent", "noduplicate");

    final Declarations declarations;

    /** Null where the module has a data layout that is unknown. */
    public final @Nullable Layout layout;

    final String newline;

    /** The words that bear on each function, wherever they stand. */
    final Set<String> words;

    private final String text;
    private final List<Span> definitions = new ArrayList<>();
    private final Set<String> additions = Collections.synchronizedSet(new TreeSet<>());

    private record Span(int start, int end, int line) {}

    public HostModule(String text) {
        this.text = text;
        this.newline = text.contains("\r\n") ? "\r\n" : "\n";
        this.words = PINNING.stream().filter(text::contains).collect(Collectors.toSet());
        this.declarations = Declarations.of(split());
        this.layout = declarations.dataLayout().known().orElse(null);
    }

    /** What surrounds a function in memory. */
    HostModule(Layout layout, Set<String> words) {
        this.text = "";
        this.newline = "\n";
        this.words = words;
        this.declarations = Declarations.of(text);
        this.layout = layout;
    }

    public boolean hasDefaultStack() {
        return declarations.dataLayout().hasDefaultStack();
    }

    /** Finds the definitions, and returns the other lines that an instruction's meaning may depend on. */
    private String split() {
        StringBuilder rest = new StringBuilder();
        Matcher define = DEFINE.matcher(text);
        Matcher close = CLOSE.matcher(text);
        Matcher debug = DEBUG_NODE.matcher(text);
        Span open = null;
        for (int start = 0, line = 1; start < text.length(); line++) {
            int lineFeed = text.indexOf('\n', start);
            int end = lineFeed < 0 ? text.length() : lineFeed + 1;
            if (define.region(start, end).lookingAt()) {
                open = text.substring(start, end).strip().endsWith("}") ? null : new Span(start, end, line);
            } else if (open != null && close.region(start, end).lookingAt()) {
                definitions.add(new Span(open.start(), close.end(), open.line()));
                open = null;
            } else if (open == null && !debug.region(start, end).lookingAt()) {
                rest.append(text, start, end);
            }
            start = end;
        }
        return rest.toString();
    }

    /** The module's text after an edit of each function that can be read. The edits run in parallel. */
    public String edited(Consumer<HostFunction> edit) {
        List<String> functions =
                definitions.parallelStream().map(span -> edited(span, edit)).toList();
        StringBuilder out = new StringBuilder(text.length());
        int at = 0;
        for (int i = 0; i < functions.size(); i++) {
            out.append(text, at, definitions.get(i).start()).append(functions.get(i));
            at = definitions.get(i).end();
        }
        out.append(text, at, text.length());
        if (!additions.isEmpty()) {
            out.append(text.endsWith("\n") ? "" : newline).append(newline);
            additions.forEach(addition -> out.append(addition).append(newline));
        }
        return out.toString();
    }

    private String edited(Span span, Consumer<HostFunction> edit) {
        String definition = text.substring(span.start(), span.end());
        Optional<HostFunction> function = BodyReader.read(this, definition, span.line());
        function.ifPresent(edit);
        return function.map(HostFunction::print).orElse(definition);
    }

    /** Declares the intrinsic that a new instruction calls, where the module doesn't. */
    void declare(Instruction instruction) {
        if (instruction.op().form() == Op.Form.INTRINSIC
                && declarations
                        .declaration(InstructionPrinter.callee(instruction))
                        .isEmpty()) {
            InstructionPrinter.declaration(instruction).ifPresent(additions::add);
        }
    }

    /** A private copy of a constant global, named after its contents. */
    public Value.Global copyOf(Value.Global table) {
        String name = "foldsmith." + Digest.of(contents(table));
        return new Value.Global(
                name, table.size(), table.align(), table.linkage(), true, table.unnamed(), table.constant());
    }

    public void define(Value.Global copy) {
        if (declarations.find("@" + copy.name()).isEmpty()) {
            additions.add("@" + copy.name() + " = private " + (copy.unnamed() ? "unnamed_addr " : "") + "constant "
                    + contents(copy));
        }
    }

    private static String contents(Value.Global table) {
        return HostFunction.PRINTER.typed(requireNonNull(table.constant())) + ", align " + table.align();
    }
}
