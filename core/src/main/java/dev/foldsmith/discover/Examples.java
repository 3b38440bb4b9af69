package dev.foldsmith.discover;

import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.learn.Evaluator;
import dev.foldsmith.rule.Widths;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Evaluates programs on inputs for which the source's result is known. */
final class Examples extends Evaluator {
    final List<Example> all;
    final long[] wanted;

    Examples(List<Variable> inputs, List<Example> all) {
        super(inputs, Widths.NONE, all.stream().map(Example::inputs).toList());
        this.all = List.copyOf(all);
        this.wanted = all.stream().mapToLong(Example::result).toArray();
    }

    static int width(Type scalar) {
        return scalar.equals(Type.PTR) ? Long.SIZE : scalar.bits();
    }

    static long mask(int width) {
        return -1L >>> (Long.SIZE - width);
    }

    Examples with(List<Example> others) {
        return new Examples(variables, others);
    }

    /** The first example that a program gets wrong. */
    Optional<Example> mismatch(Value program) {
        int row = Arrays.mismatch(column(program), wanted);
        return row < 0 ? Optional.empty() : Optional.of(all.get(row));
    }
}
