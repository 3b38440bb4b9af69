package dev.foldsmith.host;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.syntax.InstructionParser;
import dev.foldsmith.syntax.Lexer;
import dev.foldsmith.syntax.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a statement's tokens show without being parsed: its name, its operation, and the locals and labels that it names.
 * Most statements of a module are never looked at more closely.
 */
final class Sketch {
    private static final Map<String, Relation> INTEGER_RELATIONS = relations(false);
    private static final Map<String, Relation> FLOAT_RELATIONS = relations(true);

    /** The label of {@code blockaddress(@f, %label)} is this many tokens on, and may be another function's. */
    private static final int ADDRESSED_LABEL = 4;

    /** The callee of {@code call void @llvm.dbg.value} is this many tokens on. */
    private static final int DEBUG_CALLEE = 2;

    @Nullable
    String name;

    /** The operation that the statement has if it is understood. */
    @Nullable
    Op op;

    @Nullable
    Relation relation;

    boolean debugRecord;

    /** How many commas it has, but for those before metadata. */
    int commas;

    /** The local names in it: of values, and in text also of blocks and types. */
    final List<String> mentions = new ArrayList<>(3);

    /** The labels that it may branch to, once for each edge. */
    List<String> successors = List.of();

    private int tokens;
    private int opcodeAt;
    private int addressedAt = -1;
    private int labelAt = -1;
    private int commaAt = -1;
    private boolean hasCallee;

    private static Map<String, Relation> relations(boolean floats) {
        return Arrays.stream(Relation.values())
                .filter(each -> each.isFloat() == floats)
                .collect(Collectors.toMap(Relation::keyword, each -> each));
    }

    static Sketch of(Excerpt text, HostModule module) {
        Sketch sketch = new Sketch();
        for (Lexer in = text.lexer(); in.kind() != Token.Kind.END; in.advance()) {
            sketch.take(in, module);
        }
        return sketch;
    }

    static Sketch of(@Nullable String name, Instruction instruction) {
        Sketch sketch = new Sketch();
        sketch.name = name;
        sketch.op = instruction.op();
        sketch.relation = instruction.detail() instanceof Relation relation ? relation : null;
        sketch.successors = instruction.op().isTerminator() ? instruction.names() : List.of();
        Graph.variables(List.of(instruction)).forEach(each -> sketch.mentions.add(each.name()));
        return sketch;
    }

    /** Takes the statement's next token. */
    void take(Lexer token, HostModule module) {
        int index = tokens++;
        Token.Kind kind = token.kind();
        if (kind == Token.Kind.WORD) {
            takeWord(token, index);
        } else if (kind == Token.Kind.PUNCTUATION) {
            takeSign(token.sign(), index);
        } else if (kind == Token.Kind.LOCAL && index != addressedAt) {
            takeLocal(token.text(), index);
        } else if (kind == Token.Kind.GLOBAL && op == Op.CALL && !hasCallee) {
            takeCallee(token.text(), index, module);
        } else if (kind == Token.Kind.METADATA && index == commaAt + 1) {
            commas--;
        } else if (kind == Token.Kind.HASH && index == 0) {
            debugRecord = true;
        }
    }

    private void takeWord(Lexer word, int index) {
        if (index == opcodeAt) {
            String opcode = word.text();
            opcodeAt += opcode.equals("tail") || opcode.equals("notail") ? 1 : 0;
            op = InstructionParser.operation(opcode);
        } else if (relation == null && (op == Op.ICMP || op == Op.FCMP)) {
            relation = (op == Op.ICMP ? INTEGER_RELATIONS : FLOAT_RELATIONS).get(word.text());
        } else if (word.isWord("label")) {
            labelAt = index + 1;
        } else if (word.isWord("blockaddress")) {
            addressedAt = index + ADDRESSED_LABEL;
        }
    }

    private void takeSign(char sign, int index) {
        if (sign == ',') {
            commas++;
            commaAt = index;
        } else if (sign == '=' && index == 1 && !mentions.isEmpty()) {
            name = mentions.removeLast();
            opcodeAt = index + 1;
        }
    }

    private void takeLocal(String local, int index) {
        mentions.add(local);
        if (index == labelAt) {
            successors = successors.isEmpty() ? new ArrayList<>(2) : successors;
            successors.add(local);
        }
    }

    private void takeCallee(String callee, int index, HostModule module) {
        hasCallee = true;
        if (callee.startsWith("llvm.")) {
            debugRecord = name == null && index == opcodeAt + DEBUG_CALLEE && callee.startsWith("llvm.dbg.");
            op = module.intrinsic(callee);
        }
    }
}
