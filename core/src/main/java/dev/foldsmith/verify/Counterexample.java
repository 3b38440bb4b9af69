package dev.foldsmith.verify;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Variable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An input on which a target fails.
 *
 * @param results what the source and the target give, where that is known, and the bytes of memory that matter
 * @param remedy the one change that mends the pair, or empty
 */
public record Counterexample(String failure, List<Input> inputs, Map<String, String> results, String remedy) {
    public Counterexample(String failure, List<Input> inputs, Map<String, String> results) {
        this(failure, inputs, results, "");
    }

    /**
     * One parameter's value.
     *
     * @param text as LLVM writes it
     * @param number present where it is a scalar integer or float, and neither poison nor undef
     */
    public record Input(String name, String text, @Nullable Literal number, String sigil) {
        public Input(String name, String text, @Nullable Literal number) {
            this(name, text, number, "%");
        }
    }

    public Optional<Literal> valueOf(Variable variable) {
        return inputs.stream()
                .filter(input -> input.name().equals(variable.name()))
                .findFirst()
                .map(Input::number);
    }

    /** Each input's name with its sigil, and its text. */
    public Map<String, String> printed() {
        Map<String, String> printed = new LinkedHashMap<>();
        inputs.forEach(input -> printed.put(input.sigil() + input.name(), input.text()));
        return printed;
    }

    public Counterexample withFailure(String other) {
        return new Counterexample(other, inputs, results, remedy);
    }

    Counterexample withRemedy(String advice) {
        return new Counterexample(failure, inputs, results, advice);
    }

    /** What goes wrong, and what would mend it. */
    String reason() {
        return failure + advice();
    }

    private String advice() {
        return remedy.isEmpty() ? "" : "; " + remedy;
    }

    String describe() {
        return failure
                + (inputs.isEmpty() ? "" : " for " + list(printed()))
                + (results.isEmpty() ? "" : ": " + list(results))
                + advice();
    }

    private static String list(Map<String, String> values) {
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + " = " + entry.getValue())
                .collect(joining(", "));
    }
}
