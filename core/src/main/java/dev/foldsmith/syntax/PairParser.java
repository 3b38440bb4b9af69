package dev.foldsmith.syntax;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads two functions of a module as a source and its target. */
public final class PairParser {
    private PairParser() {}

    /** The pair {@code @src}, {@code @tgt} of a text. */
    public static Pair parse(String text) {
        Declarations module = Declarations.of(text);
        return parse(module, named(module, "src"), named(module, "tgt"));
    }

    /** The target's parameters take the source's names. */
    public static Pair parse(Declarations module, Declarations.Definition source, Declarations.Definition target) {
        Function before = FunctionParser.parse(source, module);
        Function after = FunctionParser.parse(target, module);
        Pair pair = pair(before, after, module.dataLayout().layoutFor(before, after), target.line());
        requireSameAbi(source, module, target, module);
        return pair;
    }

    /** A function keeps no record of its modes or of how its values are passed, so two that differ in that are refused here. */
    public static void requireSameAbi(
            Declarations.Definition source,
            Declarations sources,
            Declarations.Definition target,
            Declarations targets) {
        List<List<Annotation>> before =
                Header.read(source.start().fork(), sources).abi();
        List<List<Annotation>> after =
                Header.read(target.start().fork(), targets).abi();
        for (int i = 0; i < before.size(); i++) {
            if (!Set.copyOf(before.get(i)).equals(Set.copyOf(after.get(i)))) {
                throw Refusal.unsupported(
                        target.line(),
                        "a target whose %s differs from the source's (%s against %s)"
                                .formatted(
                                        i == 0 ? "mode" : i == 1 ? "result" : "parameter " + (i - 1),
                                        words(after.get(i)),
                                        words(before.get(i))));
            }
        }
    }

    private static String words(List<Annotation> annotations) {
        return annotations.isEmpty()
                ? "the default"
                : annotations.stream().map(Annotation::text).collect(joining(" "));
    }

    /** Two functions as a pair, where their signatures agree. */
    public static Pair pair(Function source, Function target, Layout layout, int targetLine) {
        if (!signature(source).equals(signature(target))) {
            throw Refusal.malformed(
                    targetLine,
                    "the signatures differ: the source is %s, the target is %s"
                            .formatted(signature(source), signature(target)));
        }
        return new Pair(source, overVariablesOf(source, target), layout);
    }

    /** The function with the model's parameters in the places of its own. */
    private static Function overVariablesOf(Function model, Function function) {
        Map<Value, Value> renamed = new HashMap<>();
        for (int i = 0; i < function.parameters().size(); i++) {
            renamed.put(function.variables().get(i), model.variables().get(i));
        }
        return Substitution.of(renamed).apply(function);
    }

    public static Declarations.Definition named(Declarations module, String name) {
        return module.definitions().stream()
                .filter(definition -> definition.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Refusal.malformed(0, "there is no function @" + name));
    }

    public static String signature(Function function) {
        return function.variables().stream()
                .map(variable -> variable.type().toString())
                .collect(joining(", ", function.returnType() + " (", ")"));
    }
}
