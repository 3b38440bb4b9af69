package dev.foldsmith.mine;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.FunctionParser;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;

/** A graph as a module with {@code @src}, which is how graphs are compared, stored and handed on. */
final class GraphText {
    private GraphText() {}

    static String print(Function graph) {
        return new Printer(Layout.DEFAULT).add("src", graph).toString();
    }

    static Function parse(String source) {
        Declarations module = Declarations.of(source);
        return FunctionParser.parse(PairParser.named(module, "src"), module);
    }
}
