package dev.foldsmith.mine;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.FunctionParser;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import java.util.Optional;

/** A graph as a module with {@code @src}, which is how graphs are compared, stored and handed on. */
final class GraphText {
    private GraphText() {}

    static String print(Function graph) {
        return new Printer(Layout.DEFAULT).add("src", graph).toString();
    }

    /** Empty where the parser refuses what a host had. */
    static Optional<Function> parse(String source) {
        try {
            Declarations module = Declarations.of(source);
            return Optional.of(FunctionParser.parse(PairParser.named(module, "src"), module));
        } catch (Refusal _) {
            return Optional.empty();
        }
    }
}
