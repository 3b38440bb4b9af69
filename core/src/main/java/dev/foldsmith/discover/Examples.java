package dev.foldsmith.discover;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.learn.Operator;
import dev.foldsmith.rule.Widths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Evaluates programs on some examples, one column for each value. Flags are ignored. */
final class Examples {
    /** The most rows that an operator takes at once, and that fit the bits of a word. */
    static final int WORD = Long.SIZE;

    private static final int REMEMBERED_CELLS = 1 << 21;

    final List<Example> rows;
    final long[] wanted;
    private final List<Variable> inputs;
    private final Map<Value, long[]> columns = new HashMap<>();
    private final Map<Operator, Operator.Meaning> meanings = new HashMap<>();

    Examples(List<Variable> inputs, List<Example> rows) {
        this.inputs = inputs;
        this.rows = List.copyOf(rows);
        this.wanted = rows.stream().mapToLong(Example::result).toArray();
    }

    static long mask(int width) {
        return -1L >>> (Long.SIZE - width);
    }

    Examples with(List<Example> others) {
        return new Examples(inputs, others);
    }

    /** The first example that a program gets wrong. */
    Optional<Example> mismatch(Value program) {
        int row = Arrays.mismatch(column(program), wanted);
        return row < 0 ? Optional.empty() : Optional.of(rows.get(row));
    }

    /** A value in each row, with {@link Operator#POISON} where it has none. */
    long[] column(Value value) {
        long[] column = columns.get(value);
        if (column == null) {
            column = compute(value);
            if (columns.size() * wanted.length > REMEMBERED_CELLS) {
                columns.clear();
            }
            columns.put(value, column);
        }
        return column;
    }

    /** Like {@link #column}, for a value that is unlikely to be asked for again. */
    long[] compute(Value value) {
        if (value instanceof Instruction instruction) {
            Instruction computed =
                    instruction.op() == Op.EXTRACTVALUE ? (Instruction) instruction.operand(0) : instruction;
            long[][] in = new long[computed.operands().size()][];
            Arrays.setAll(in, i -> column(computed.operand(i)));
            return computed.op() == Op.SELECT
                    ? select(in[0], in[1], in[2])
                    : apply(meaning(computed, value.type()), in);
        }
        long[] column = new long[wanted.length];
        if (value instanceof Literal literal) {
            Arrays.fill(column, literal.bits().longValue());
        } else {
            int index = inputs.indexOf(value);
            Arrays.setAll(column, row -> rows.get(row).inputs()[index]);
        }
        return column;
    }

    private Operator.Meaning meaning(Instruction instruction, Type type) {
        Type[] operands = new Type[instruction.operands().size()];
        Arrays.setAll(operands, i -> instruction.operand(i).type());
        return meanings.computeIfAbsent(
                new Operator(instruction.op(), instruction.detail(), type, List.of(operands)),
                operator -> operator.at(Widths.NONE));
    }

    private long[] apply(Operator.Meaning meaning, long[][] in) {
        if (wanted.length <= WORD) {
            return meaning.apply(in);
        }
        long[] out = new long[wanted.length];
        long[][] part = new long[in.length][];
        for (int first = 0; first < out.length; first += WORD) {
            int count = Math.min(WORD, out.length - first);
            for (int i = 0; i < in.length; i++) {
                part[i] = Arrays.copyOfRange(in[i], first, first + count);
            }
            System.arraycopy(meaning.apply(part), 0, out, first, count);
        }
        return out;
    }

    /** An operator is poison where any operand is, but the arm that a select does not choose may be. */
    private static long[] select(long[] condition, long[] then, long[] otherwise) {
        long[] out = new long[condition.length];
        Arrays.setAll(
                out, row -> condition[row] == 1 ? then[row] : condition[row] == 0 ? otherwise[row] : Operator.POISON);
        return out;
    }
}
