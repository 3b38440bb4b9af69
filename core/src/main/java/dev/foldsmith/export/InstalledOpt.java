package dev.foldsmith.export;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Asks the installed {@code opt} what it makes of a fold. It is given only IR that Foldsmith printed. */
public final class InstalledOpt {
    static final String LOOP = "InstCombine turns the target back into the source, so this fold would loop.";

    private final Toolchain tools;

    public InstalledOpt(Toolchain tools) {
        this.tools = tools;
    }

    /** Whether {@code opt -O2} already does the fold of the rule's instance. Empty where that cannot be found out. */
    public Optional<Boolean> alreadyFolds(Rule rule) {
        Pair instance = Example.ofInstance(rule).pair();
        return optimized(Printer.print(instance), "default<O2>").flatMap(text -> {
            try {
                Pair after = PairParser.parse(text);
                int size = after.source().size();
                boolean shrunk = size < instance.source().size()
                        && size
                                <= Math.min(
                                        instance.target().size(), after.target().size());
                boolean arrived = operations(after.source()).equals(operations(after.target()))
                        && size <= instance.target().size()
                        && !operations(after.source()).equals(operations(instance.source()));
                return Optional.of(shrunk || arrived);
            } catch (Refusal _) {
                return Optional.empty();
            }
        });
    }

    private static List<String> operations(Function function) {
        return function.withoutAssumes().instructions().stream()
                .map(each -> each + " " + each.flags())
                .sorted()
                .toList();
    }

    /** Whether the rule matches again once InstCombine has seen its instance's target. */
    boolean undoes(Rule rule) {
        Example example = Example.ofInstance(rule);
        String target = new Printer(example.pair().layout())
                .add("f", example.withFacts(example.pair().target()))
                .toString();
        Rewriter rewriter = new Rewriter(List.of(rule), (_, _, _) -> Verdict.of(Verdict.Kind.UNKNOWN, "", ""));
        return optimized(target, "instcombine<no-verify-fixpoint>")
                .filter(text -> !rewriter.matches(text).isEmpty())
                .isPresent();
    }

    private Optional<String> optimized(String module, String passes) {
        return tools.find(Tool.OPT)
                .map(opt -> ChildProcess.run(opt, List.of("-S", "-passes=" + passes), module, Duration.ofSeconds(10)))
                .filter(ChildProcess.Result::succeeded)
                .map(ChildProcess.Result::output);
    }
}
