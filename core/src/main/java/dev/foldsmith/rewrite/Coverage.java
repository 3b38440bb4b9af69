package dev.foldsmith.rewrite;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.FunctionParser;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.verify.Verifier;
import java.util.List;
import java.util.Optional;

/** Whether a rule still does its job on the instance that it came from. */
public final class Coverage {
    private Coverage() {}

    /** The instance's source after the rule was applied to it, over the same variables. Empty where nothing fired. */
    public static Optional<Function> rewrite(Rule rule, Pair instance, Verifier verifier) {
        String module =
                new Printer(instance.layout()).add("src", instance.source()).toString();
        Rewriter.Result result = new Rewriter(List.of(rule), verifier).apply(module);
        if (result.rewrites().isEmpty()) {
            return Optional.empty();
        }
        Declarations after = Declarations.of(result.module());
        return Optional.of(PairParser.overVariablesOf(
                instance.source(), FunctionParser.parse(PairParser.named(after, "src"), after)));
    }
}
