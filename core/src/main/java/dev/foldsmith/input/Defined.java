package dev.foldsmith.input;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.FunctionParser;

/**
 * A function definition that is not yet parsed, with its module and the name of its input.
 *
 * @param line where the input has it, which for a compiled function is in its source code
 */
record Defined(String source, Declarations module, Declarations.Definition definition, int line, boolean compiled) {
    String name() {
        return definition.name();
    }

    Function parse() {
        return FunctionParser.parse(definition, module);
    }

    /** The refusal at a line of the input. The user never sees the lines of a compiler's IR. */
    Refusal located(Refusal refusal) {
        return compiled ? new Refusal(refusal.kind(), line, refusal.reason()) : refusal;
    }

    @Override
    public String toString() {
        return (compiled ? Role.identifier(name()) : "@" + name()) + " (line " + line + ")";
    }
}
