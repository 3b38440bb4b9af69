package dev.foldsmith.host;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.syntax.Cursor;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.InstructionParser;
import dev.foldsmith.syntax.Lexer;
import dev.foldsmith.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An instruction, a debug record or a label of a host function. Where it has text, that is the truth, and is parsed when
 * first asked for. One that the parser refuses is opaque: it may write memory, and may not return.
 */
public final class Statement {
    public final HostBlock block;
    public final int line;

    /** Grows along a block. What a rewrite inserts shares the number of the statement that it precedes. */
    final int order;

    public final @Nullable String name;

    /** What rewrites have put in front of this statement's text. */
    final List<Statement> inserted = new ArrayList<>(0);

    @Nullable
    Statement previous;

    @Nullable
    Statement next;

    boolean removed;
    boolean live;
    boolean feedsAssume;

    private final Declarations module;
    private Excerpt text;
    private boolean parsed;
    private @Nullable Instruction instruction;

    /** The characters from {@code start} to {@code end} of a text, and the tokens among them. */
    record Excerpt(String source, int start, int end, List<Token> tokens) {
        static final Excerpt NONE = of("");

        static Excerpt of(String text) {
            List<Token> tokens = Lexer.tokens(text, 0);
            return new Excerpt(text, 0, text.length(), tokens.subList(0, tokens.size() - 1));
        }

        /** A cursor over the tokens from an index on. */
        Cursor from(int index) {
            List<Token> rest = new ArrayList<>(tokens.size() + 1);
            rest.addAll(tokens.subList(index, tokens.size()));
            rest.add(new Token(Token.Kind.END, "", 0, end, end));
            return new Cursor(rest);
        }

        /** The text, with the tokens at some indices replaced. */
        String with(SortedMap<Integer, String> replacements) {
            StringBuilder changed = new StringBuilder();
            int at = start;
            for (Map.Entry<Integer, String> replacement : replacements.entrySet()) {
                Token token = tokens.get(replacement.getKey());
                changed.append(source, at, token.start()).append(replacement.getValue());
                at = token.end();
            }
            return changed.append(source, at, end).toString();
        }
    }

    Statement(Excerpt text, HostBlock block, int line, int order, Declarations module) {
        this.text = text;
        this.block = block;
        this.line = line;
        this.order = order;
        this.module = module;
        List<Token> tokens = text.tokens();
        this.name =
                tokens.size() > 2 && tokens.get(1).is("=") ? tokens.getFirst().text() : null;
    }

    /** An instruction of a function in memory. */
    Statement(@Nullable String name, Instruction instruction, HostBlock block, int order, Declarations module) {
        this.text = Excerpt.NONE;
        this.block = block;
        this.line = 0;
        this.order = order;
        this.module = module;
        this.name = name;
        this.instruction = instruction;
        this.parsed = true;
    }

    boolean hasText() {
        return !text.tokens().isEmpty();
    }

    Excerpt text() {
        return text;
    }

    /** The tokens after the name. */
    List<Token> body() {
        return text.tokens().subList(name == null ? 0 : 2, text.tokens().size());
    }

    boolean isDebugRecord() {
        List<Token> tokens = text.tokens();
        if (!hasText() || name != null) {
            return false;
        }
        int callee = tokens.getFirst().is("tail") ? 3 : 2;
        return tokens.getFirst().kind() == Token.Kind.HASH
                || (callee < tokens.size()
                        && tokens.get(callee - 2).is("call")
                        && tokens.get(callee).text().startsWith("llvm.dbg."));
    }

    /** The local names in it: of values, and in text also of blocks and types. */
    List<String> mentions() {
        if (!hasText()) {
            return Graph.variables(List.of(requireNonNull(instruction))).stream()
                    .map(Variable::name)
                    .toList();
        }
        List<String> names = new ArrayList<>(3);
        List<Token> tokens = body();
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).kind() == Token.Kind.LOCAL
                    && !(i >= 4 && tokens.get(i - 4).is("blockaddress"))) {
                names.add(tokens.get(i).text());
            }
        }
        return names;
    }

    /** This statement and the rest of its block. */
    public Stream<Statement> onwards() {
        return Stream.iterate(this, Objects::nonNull, each -> each.next);
    }

    /** This statement and those before it in its block, the nearest first. */
    public Stream<Statement> backwards() {
        return Stream.iterate(this, Objects::nonNull, each -> each.previous);
    }

    /** Whether an effect other than an assume depends on it. */
    public boolean isLive() {
        return live;
    }

    public boolean feedsAssume() {
        return feedsAssume;
    }

    public boolean isRemoved() {
        return removed;
    }

    /** The instruction, whose local operands are variables, or null where it is opaque. */
    public @Nullable Instruction instruction() {
        if (!parsed) {
            parsed = true;
            Cursor in = text.from(name == null ? 0 : 2);
            try {
                Instruction read = new InstructionParser(in, module).instruction();
                instruction = in.at(Token.Kind.END) ? read : null;
            } catch (Refusal _) {
                instruction = null;
            }
        }
        return instruction;
    }

    public boolean is(Op op) {
        return is(known -> known.op() == op);
    }

    /** Whether it is understood, and passes the test. */
    public boolean is(Predicate<Instruction> test) {
        Instruction known = instruction();
        return known != null && test.test(known);
    }

    public boolean isPhi() {
        return instruction() == null ? body().getFirst().is("phi") : is(Op.PHI);
    }

    public boolean mayWrite() {
        return !is(known -> !known.op().writesMemory());
    }

    public boolean touchesMemory() {
        return mayWrite() || is(Op.LOAD);
    }

    /** Any callee may also free memory, or let another thread do so, as may an atomic access. */
    public boolean mayNotReturn() {
        return instruction() == null || is(Op.CALL);
    }

    /** Whether it is a call that only a {@code ret} of its result may follow. */
    public boolean isTerminalCall() {
        return instruction() == null
                && body().stream()
                        .anyMatch(token ->
                                token.is("musttail") || token.text().startsWith("llvm.experimental.deoptimize"));
    }

    /** Whether it may go once nothing uses it. */
    public boolean isRemovable() {
        return is(known -> !known.op().hasEffect());
    }

    /** Whether it has run when the other starts, given that its block dominates the other's. */
    public boolean precedes(Statement other) {
        return block != other.block || order < other.order;
    }

    /** The labels that it may branch to, once for each edge. */
    List<String> successors() {
        Instruction known = instruction();
        if (known != null) {
            return known.op().isTerminator() ? known.names() : List.of();
        }
        List<Token> tokens = text.tokens();
        List<String> labels = new ArrayList<>();
        for (int i = 1; i < tokens.size(); i++) {
            if (tokens.get(i - 1).is("label")) {
                labels.add(tokens.get(i).text());
            }
        }
        return labels;
    }

    /** Its {@code !dbg} attachment with the comma before it, or nothing. */
    String debugLocation() {
        List<Token> tokens = text.tokens();
        for (int i = 0; i + 1 < tokens.size(); i++) {
            if (tokens.get(i).kind() == Token.Kind.METADATA
                    && tokens.get(i).text().equals("dbg")) {
                String node = tokens.get(i + 1).text();
                return node.startsWith("DI") ? "" : ", !dbg !" + node;
            }
        }
        return "";
    }

    /** Puts a value in the place of each mention of a local. */
    void replace(String local, Value value) {
        if (!hasText()) {
            instruction = (Instruction) Substitution.of(Map.of(Variable.value(local, value.type()), value))
                    .apply(requireNonNull(instruction));
            return;
        }
        List<Token> tokens = text.tokens();
        SortedMap<Integer, String> replacements = new TreeMap<>();
        boolean debug = isDebugRecord();
        for (int i = name == null ? 0 : 2; i < tokens.size(); i++) {
            boolean type = debug && i + 1 < tokens.size() && tokens.get(i + 1).kind() != Token.Kind.PUNCTUATION;
            if (tokens.get(i).kind() == Token.Kind.LOCAL && tokens.get(i).text().equals(local) && !type) {
                replacements.put(i, HostFunction.PRINTER.value(value));
            }
        }
        text = Excerpt.of(text.with(replacements));
        parsed = false;
    }

    void print(StringBuilder out) {
        inserted.forEach(statement -> statement.print(out));
        if (!removed) {
            out.append(text.source(), text.start(), text.end());
        }
    }
}
