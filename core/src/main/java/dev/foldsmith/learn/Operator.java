package dev.foldsmith.learn;

import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Typing;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.semantics.Environment;
import dev.foldsmith.semantics.Lane;
import dev.foldsmith.semantics.Lowering;
import dev.foldsmith.term.Columns;
import dev.foldsmith.term.Term;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * An instruction without its operands. An overflow intrinsic stands for its flag, and {@code frexp} for its fraction. Its
 * meaning comes from the lowering: as a lookup table at tiny widths, and as a program at others.
 */
public record Operator(Op op, Detail detail, Type type, List<Type> operands) {
    /** Stands for poison and for undefined behaviour among values. A 64-bit value equal to it only misleads the search. */
    public static final long POISON = 0x8F1D_5E0B_A7C3_9241L;

    private static final int TABLE_BITS = 16;
    private static final Map<Operator, Meaning> MEANINGS = new ConcurrentHashMap<>();
    private static final int REMEMBERED = 4096;

    public static Operator binary(Op op, Type type) {
        return new Operator(op, Detail.NONE, op.isOverflow() ? Type.BOOL : type, List.of(type, type));
    }

    public static Operator unary(Op op, Type from, Type to) {
        return new Operator(op, Detail.NONE, to, List.of(from));
    }

    public static Operator compare(Relation relation, Type type) {
        return new Operator(relation.isFloat() ? Op.FCMP : Op.ICMP, relation, Type.BOOL, List.of(type, type));
    }

    public Instruction build(List<Value> values) {
        Value[] in = values.toArray(Value[]::new);
        if (op.isOverflow()) {
            return Instruction.of(
                    Op.EXTRACTVALUE,
                    type,
                    Detail.of(1),
                    Instruction.of(op, Typing.overflowStruct(operands.getFirst()), detail, in));
        } else if (op == Op.FREXP) {
            return Instruction.of(
                    Op.EXTRACTVALUE,
                    type,
                    Detail.of(0),
                    Instruction.of(op, new Type.Struct(List.of(type, Type.I32), false), detail, in));
        }
        return Instruction.of(op, type, detail, in);
    }

    public Meaning at(Widths widths) {
        if (MEANINGS.size() > REMEMBERED) {
            MEANINGS.clear();
        }
        return MEANINGS.computeIfAbsent(
                new Operator(
                        op,
                        detail,
                        widths.resolve(type),
                        operands.stream().map(widths::resolve).toList()),
                Meaning::new);
    }

    /** What an operator computes at concrete types. It may be shared between threads. */
    public static final class Meaning {
        /** The result for each operands side by side, the first lowest, with -1 for poison. It is empty where too large. */
        final short[] table;

        final int firstBits;
        private final Term[] operands;
        private final Term result;
        private final Term poison;
        private final Columns columns;

        private Meaning(Operator operator) {
            Environment environment = new Environment(Layout.DEFAULT);
            Lowering lowering =
                    new Lowering(environment, site -> environment.terms().constant(site.width(), 0), false);
            List<Value> in = IntStream.range(0, operator.operands.size())
                    .<Value>mapToObj(i -> Variable.symbol("c" + i, operator.operands.get(i)))
                    .toList();
            Instruction instruction = operator.build(in);
            operands = in.stream()
                    .map(operand -> lowering.lanes(operand).getFirst().bits())
                    .toArray(Term[]::new);
            Lane lane = Typing.holds(instruction)
                    ? lowering.lanes(instruction).getFirst()
                    : lowering.lanes(new Value.Poison(operator.type)).getFirst();
            result = lane.bits();
            poison = lane.poison().or(lowering.undefined());
            firstBits = operands[0].width();
            columns = new Columns(List.of(result, poison), Batch.ROWS);
            int bits = Arrays.stream(operands).mapToInt(Term::width).sum();
            table = bits <= TABLE_BITS
                            && operands.length <= 2
                            && result.width() < 16
                            && (long) columns.cost() << bits < 3_000_000
                    ? tabulate(bits)
                    : new short[0];
        }

        private short[] tabulate(int bits) {
            short[] results = new short[1 << bits];
            long[][] in = new long[operands.length][Math.min(Batch.ROWS, results.length)];
            for (int first = 0; first < results.length; first += in[0].length) {
                for (int lane = 0; lane < in[0].length; lane++) {
                    in[in.length - 1][lane] = ((long) first + lane) >>> firstBits;
                    in[0][lane] = ((long) first + lane) & ((1L << firstBits) - 1);
                }
                long[] out = run(in);
                for (int lane = 0; lane < out.length; lane++) {
                    results[first + lane] = out[lane] == POISON ? -1 : (short) out[lane];
                }
            }
            return results;
        }

        /** The result in each row, given each operand's column. */
        public long[] apply(long[]... in) {
            if (table.length == 0) {
                return run(in);
            }
            long[] a = in[0];
            long[] b = in[in.length - 1];
            int second = in.length == 2 ? -1 : 0;
            long[] out = new long[a.length];
            for (int row = 0; row < out.length; row++) {
                int value = (a[row] | b[row]) < 0 ? -1 : table[(int) (a[row] | ((b[row] << firstBits) & second))];
                out[row] = value < 0 ? POISON : value;
            }
            return out;
        }

        private synchronized long[] run(long[][] in) {
            int rows = in[0].length;
            for (int i = 0; i < operands.length; i++) {
                columns.set(operands[i], in[i], 0, rows);
            }
            columns.run(rows);
            long[] out = Arrays.copyOf(columns.values(result), rows);
            long[] poisoned = columns.values(poison);
            for (int row = 0; row < rows; row++) {
                boolean unusable = poisoned[row] != 0;
                for (long[] operand : in) {
                    unusable |= operand[row] == POISON;
                }
                out[row] = unusable ? POISON : out[row];
            }
            return out;
        }
    }
}
