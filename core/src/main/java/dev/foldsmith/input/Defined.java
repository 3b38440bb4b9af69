package dev.foldsmith.input;

import dev.foldsmith.ir.Function;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.FunctionParser;

/** A function definition that is not yet parsed, with its module and the name of its input. */
record Defined(String source, Declarations module, Declarations.Definition definition) {
    String name() {
        return definition.name();
    }

    int line() {
        return definition.line();
    }

    Function parse() {
        return FunctionParser.parse(definition, module);
    }

    @Override
    public String toString() {
        return "@" + name() + " (line " + line() + ")";
    }
}
