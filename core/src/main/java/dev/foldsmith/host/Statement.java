package dev.foldsmith.host;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.syntax.Cursor;
import dev.foldsmith.syntax.InstructionParser;
import dev.foldsmith.syntax.Lexer;
import dev.foldsmith.syntax.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An instruction, a debug record or a label of a host function. Where it has text, that is the truth, and is parsed when
 * first asked for. One that the parser refuses is opaque: it may write memory, and may not return.
 */
public final class Statement {
    private static final Local[] NO_LOCALS = {};

    /** Those of {@code getelementptr i8, ptr %p, i64 1}. */
    private static final int ONE_INDEX_COMMAS = 2;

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

    /** The parameters and results that it names. */
    Local[] reads = NO_LOCALS;

    boolean removed;

    /** Set only once the function has marked what is useful. */
    boolean useful;

    boolean feedsAssume;

    private Excerpt text;
    private Sketch sketch;
    private boolean parsed;
    private @Nullable Instruction instruction;

    Statement(Excerpt text, Sketch sketch, HostBlock block, int line, int order) {
        this.text = text;
        this.sketch = sketch;
        this.block = block;
        this.line = line;
        this.order = order;
        this.name = sketch.name;
    }

    /** An instruction of a function in memory. */
    Statement(@Nullable String name, Instruction instruction, HostBlock block, int order) {
        this(Excerpt.NONE, Sketch.of(name, instruction), block, 0, order);
        this.instruction = instruction;
        this.parsed = true;
    }

    boolean hasText() {
        return text != Excerpt.NONE;
    }

    Excerpt text() {
        return text;
    }

    /** The tokens after the name, the last of kind {@code END}. */
    List<Token> body() {
        Lexer in = text.lexer();
        if (name != null) {
            in.advance();
            in.advance();
        }
        return in.rest();
    }

    boolean isDebugRecord() {
        return sketch.debugRecord;
    }

    List<String> mentions() {
        return sketch.mentions;
    }

    /** How many times it names a parameter or a result. */
    public int localOperands() {
        return reads.length;
    }

    /** The statement that defines one of those, or null for a parameter. */
    public @Nullable Statement source(int localOperand) {
        return reads[localOperand].definition;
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
        block.function.markUseful();
        return useful;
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
            Cursor in = new Cursor(body());
            try {
                Instruction read = new InstructionParser(in, block.function.module.declarations).instruction();
                instruction = in.at(Token.Kind.END) ? read : null;
            } catch (Refusal _) {
                instruction = null;
            }
        }
        return instruction;
    }

    /** The operation that it has if it is understood. Nothing is parsed for this or the next two. */
    public @Nullable Op apparentOp() {
        return sketch.op;
    }

    public @Nullable Relation apparentRelation() {
        return sketch.relation;
    }

    /** Whether it may be an address of several steps, which are then instructions without a statement. */
    public boolean mayHaveInnerSteps() {
        return sketch.op == Op.GETELEMENTPTR && sketch.commas > ONE_INDEX_COMMAS;
    }

    public boolean is(Op op) {
        return sketch.op == op && is(known -> known.op() == op);
    }

    /** Whether it is understood, and passes the test. */
    public boolean is(Predicate<Instruction> test) {
        Instruction known = instruction();
        return known != null && test.test(known);
    }

    public boolean isPhi() {
        return sketch.op == Op.PHI;
    }

    public boolean mayWrite() {
        return !is(known -> !known.op().writesMemory());
    }

    public boolean touchesMemory() {
        return mayWrite() || is(Op.LOAD);
    }

    /** Any callee may also free memory, or let another thread do so, as may an atomic access. */
    public boolean mayNotReturn() {
        return sketch.op == Op.CALL || !is(known -> known.op() != Op.CALL);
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
        return sketch.successors;
    }

    /** Its {@code !dbg} attachment with the comma before it, or nothing. */
    String debugLocation() {
        return attachment("dbg");
    }

    /** What it says of how its condition falls, in the same form. */
    String branchHints() {
        return attachment("prof") + attachment("unpredictable");
    }

    private String attachment(String kind) {
        List<Token> tokens = body();
        for (int i = 0; i + 1 < tokens.size(); i++) {
            if (tokens.get(i).kind() == Token.Kind.METADATA
                    && tokens.get(i).text().equals(kind)) {
                String node = tokens.get(i + 1).text();
                return tokens.get(i + 1).kind() != Token.Kind.METADATA || node.isEmpty() || node.startsWith("DI")
                        ? ""
                        : ", !" + kind + " !" + node;
            }
        }
        return "";
    }

    /** Puts a value in the place of each mention of a local. */
    void replace(String local, Value value) {
        if (!hasText()) {
            instruction = (Instruction) Substitution.of(Map.of(Variable.value(local, value.type()), value))
                    .apply(requireNonNull(instruction));
            sketch = Sketch.of(name, instruction);
            return;
        }
        List<Token> tokens = body();
        SequencedMap<Token, String> replacements = new LinkedHashMap<>();
        boolean debug = isDebugRecord();
        for (int i = 0; i + 1 < tokens.size(); i++) {
            boolean type = debug && tokens.get(i + 1).kind() != Token.Kind.PUNCTUATION;
            if (tokens.get(i).kind() == Token.Kind.LOCAL && tokens.get(i).text().equals(local) && !type) {
                replacements.put(tokens.get(i), HostFunction.PRINTER.value(value));
            }
        }
        text = Excerpt.of(text.with(replacements));
        sketch = Sketch.of(text, block.function.module);
        parsed = false;
    }

    void print(StringBuilder out) {
        inserted.forEach(statement -> statement.print(out));
        if (!removed) {
            out.append(text.source(), text.start(), text.end());
        }
    }
}
