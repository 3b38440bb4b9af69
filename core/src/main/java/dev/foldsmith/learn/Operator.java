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
import java.util.stream.Stream;

/**
 * An instruction without its operands. An overflow intrinsic stands for its flag, and {@code frexp} for its fraction. Its
 * meaning comes from the lowering: as a lookup table at tiny widths, and as a program at others.
 */
public record Operator(Op op, Detail detail, Type type, List<Type> operands) {
    /** Stands for poison and for undefined behaviour among values. A 64-bit value equal to it only misleads the search. */
    public static final long POISON = 0x8F1D_5E0B_A7C3_9241L;

    /** Two operands of 8 bits make a table of 128 KB, which still stays in a cache. */
    private static final int TABLE_BITS = 16;
    /** The evaluations that making one table may take: a few milliseconds, which a search earns back. */
    private static final int TABLE_WORK = 3_000_000;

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

    /** The casts from one type to another, given which is wider at these widths. */
    public static Stream<Operator> casts(Type from, Type to, Widths widths) {
        boolean widens = widths.resolve(from).bits() < widths.resolve(to).bits();
        List<Op> casts = from.isFloat()
                ? (to.isFloat() ? List.of(widens ? Op.FPEXT : Op.FPTRUNC) : List.of(Op.FPTOSI, Op.FPTOUI))
                : to.isFloat() ? List.of(Op.SITOFP, Op.UITOFP) : widens ? List.of(Op.ZEXT, Op.SEXT) : List.of(Op.TRUNC);
        return from.equals(to) ? Stream.empty() : casts.stream().map(op -> unary(op, from, to));
    }

    public static Operator of(Instruction instruction) {
        Instruction computed = unwrapped(instruction);
        Type[] operands = new Type[computed.operands().size()];
        Arrays.setAll(operands, i -> computed.operand(i).type());
        return new Operator(computed.op(), computed.detail(), instruction.type(), List.of(operands));
    }

    /** The intrinsic whose flag or fraction an instruction extracts, or else the instruction. */
    static Instruction unwrapped(Instruction instruction) {
        return instruction.op() == Op.EXTRACTVALUE
                        && instruction.operand(0) instanceof Instruction inner
                        && instruction.numbers().getFirst()
                                == (inner.op().isOverflow() ? 1 : inner.op() == Op.FREXP ? 0 : -1)
                ? inner
                : instruction;
    }

    boolean takes(Expr operand) {
        return operands.getFirst().equals(operand.type);
    }

    public Instruction build(List<Value> values) {
        Value[] in = values.toArray(Value[]::new);
        if (op.isOverflow() || op == Op.FREXP) {
            Type struct = op == Op.FREXP
                    ? new Type.Struct(List.of(type, Type.I32), false)
                    : Typing.overflowStruct(operands.getFirst());
            return Instruction.of(
                    Op.EXTRACTVALUE, type, Detail.of(op == Op.FREXP ? 0 : 1), Instruction.of(op, struct, detail, in));
        }
        return Instruction.of(op, type, detail, in);
    }

    Meaning at(Widths widths) {
        if (MEANINGS.size() > REMEMBERED) {
            MEANINGS.clear();
        }
        List<Type> concrete = operands.stream().map(widths::resolve).toList();
        return MEANINGS.computeIfAbsent(new Operator(op, detail, widths.resolve(type), concrete), Meaning::new);
    }

    /** What an operator computes at concrete types. It may be shared between threads. */
    static final class Meaning {
        /** The result for each operands side by side, the first lowest, with -1 for poison. It is empty where too large. */
        final short[] table;

        final int firstBits;
        private final boolean selects;
        private final Term[] operands;
        private final Term result;
        private final Term poison;
        private final Columns columns;

        private Meaning(Operator operator) {
            selects = operator.op == Op.SELECT;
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
                            && result.width() < Short.SIZE
                            && (long) columns.cost() << bits < TABLE_WORK
                    ? tabulate(bits)
                    : new short[0];
        }

        private short[] tabulate(int bits) {
            short[] results = new short[1 << bits];
            long[][] in = new long[operands.length][results.length];
            Arrays.setAll(in[in.length - 1], index -> index >>> firstBits);
            Arrays.setAll(in[0], index -> index & ((1L << firstBits) - 1));
            long[] out = run(in);
            for (int index = 0; index < out.length; index++) {
                results[index] = out[index] == POISON ? -1 : (short) out[index];
            }
            return results;
        }

        /** The result in each row, given each operand's column. */
        long[] apply(long[]... in) {
            if (selects) {
                // Other operators are poison where any operand is, but the arm that a select does not choose may be.
                long[] out = new long[in[0].length];
                Arrays.setAll(out, row -> in[0][row] == POISON ? POISON : in[in[0][row] == 1 ? 1 : 2][row]);
                return out;
            } else if (table.length == 0) {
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
            long[] out = new long[in[0].length];
            for (int first = 0; first < out.length; first += Batch.ROWS) {
                int rows = Math.min(Batch.ROWS, out.length - first);
                for (int i = 0; i < operands.length; i++) {
                    columns.set(operands[i], in[i], first, rows);
                }
                columns.run(rows);
                long[] values = columns.values(result);
                long[] poisoned = columns.values(poison);
                for (int row = 0; row < rows; row++) {
                    boolean unusable = poisoned[row] != 0;
                    for (long[] operand : in) {
                        unusable |= operand[first + row] == POISON;
                    }
                    out[first + row] = unusable ? POISON : values[row];
                }
            }
            return out;
        }
    }
}
