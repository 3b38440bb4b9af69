package dev.foldsmith.syntax;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Value.Global.Linkage;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Reads a global variable as an array of bytes, with what its linkage leaves open. */
final class GlobalParser {

    private static final Set<String> REPLACEABLE = Set.of("weak", "linkonce", "common");
    private static final Set<String> MODELLED =
            Set.of("global", "constant", "common", "unnamed_addr", "local_unnamed_addr", "externally_initialized");

    private GlobalParser() {}

    static Value.Global read(Token name, Declarations module) {
        Cursor at = module.find(name.toString())
                .orElseThrow(() ->
                        Refusal.unsupported(name.line(), "the address of " + name + ", which is no global variable,"));
        Set<String> words = new HashSet<>();
        while (at.at(Token.Kind.WORD) && !OperandParser.startsType(at.peek())) {
            String word = at.next().text();
            if (word.equals("extern_weak") || !(MODELLED.contains(word) || Keywords.LINKAGE.contains(word))) {
                throw Refusal.unsupported(name.line(), word + " on the global " + name);
            }
            words.add(word);
        }
        OperandParser operands = new OperandParser(at, module, OperandParser.Place.INITIALIZER);
        Type content = operands.type();
        long size = module.dataLayout().size(content);
        boolean readOnly = words.contains("constant");
        Linkage linkage = linkage(words, readOnly);
        Value bytes = null;
        if (readOnly && linkage == Linkage.DEFINED && !words.contains("externally_initialized")) {
            Limits.check(
                    Math.max(size, OperandParser.scalarCount(content)),
                    Limits.CONSTANT_BYTES,
                    "the size of the constant " + name,
                    name.line());
            bytes = new Image(module.dataLayout(), (int) size).of(operands.value(content));
        }
        boolean unnamed = words.contains("unnamed_addr") || (readOnly && words.contains("local_unnamed_addr"));
        long align = trailer(at, name).orElseGet(() -> module.dataLayout().alignment(content));
        return new Value.Global(name.text(), size, align, linkage, readOnly, unnamed, bytes);
    }

    /** An {@code available_externally} variable is a declaration, except that a constant's initializer holds. */
    private static Linkage linkage(Set<String> words, boolean readOnly) {
        if (!Collections.disjoint(words, REPLACEABLE)) {
            return Linkage.REPLACEABLE;
        }
        return words.contains("external") || (words.contains("available_externally") && !readOnly)
                ? Linkage.DECLARED
                : Linkage.DEFINED;
    }

    /** Reads the rest of the line, and gives the alignment that it states. */
    private static Optional<Long> trailer(Cursor at, Token name) {
        Optional<Long> align = Optional.empty();
        while (at.onSameLine()) {
            if (at.accept("<")) {
                skipVector(at);
            } else if (!at.accept(",")) {
                at.skip();
            } else if (at.accept("align")) {
                align = Optional.of(Math.max(1, at.natural()));
            } else if (!(at.at(Token.Kind.METADATA) ? Keywords.INERT_METADATA : Keywords.INERT_ON_GLOBALS)
                    .contains(at.peek().text())) {
                throw Refusal.unsupported(name.line(), at.peek() + " on the global " + name);
            }
        }
        return align;
    }

    private static void skipVector(Cursor at) {
        while (at.onSameLine() && !at.accept(">")) {
            at.skip();
        }
    }
}
