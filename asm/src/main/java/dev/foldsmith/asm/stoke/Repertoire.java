package dev.foldsmith.asm.stoke;

import dev.foldsmith.asm.isa.Atom;
import dev.foldsmith.asm.isa.Encoding;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.Opcode;
import dev.foldsmith.asm.isa.OperandForm;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Profitability;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The rows that a search draws from, with what each costs and what its fields may hold. */
final class Repertoire {
    /** The processors that have x86-64-v3. The default is one. */
    private static final Pattern EXTENDED =
            Pattern.compile("|haswell|broadwell|.*lake.*|.*rapids|znver\\d|x86-64-v[34]");
    /** Rows that differ only in their condition would outnumber all others, so they are drawn as one. */
    private static final Pattern CONDITIONAL = Pattern.compile("^(set|cmov).*");
    /** One draw in so many is of a row for another width than the source's. */
    private static final int OTHER_WIDTH = 8;

    private final Map<Opcode, Row> rows = new LinkedHashMap<>();
    private final List<List<Row>> usual;
    private final List<List<Row>> all;

    /** A row in one search. */
    static final class Row {
        final CompiledOpcode code;
        final int uops;
        /** For each field, the locations that it may name, or none where it holds a number. */
        final long[] allowed;

        final long[][] numbers;
        final int offsetField;

        Row(CompiledOpcode code, int uops, Locations locations, Set<Long> constants) {
            this.code = code;
            this.uops = uops;
            List<Encoding> fields = code.opcode.fields();
            this.offsetField = code.cellField < 0
                    ? -1
                    : 2 * code.opcode.firstField(code.opcode.memoryOperand()) + 1 - code.cellField;
            this.allowed = new long[fields.size()];
            this.numbers = new long[fields.size()][];
            for (int i = 0; i < allowed.length; i++) {
                allowed[i] = i == code.cellField
                        ? locations.cells.stream()
                                .filter(cell -> cell.bytes() == code.cellBytes)
                                .mapToLong(cell -> 1L << locations.of(cell))
                                .sum()
                        : locations.registers(fields.get(i)::admits);
                numbers[i] = fields.get(i) instanceof Encoding.OfNumber field
                        ? constants.stream()
                                .mapToLong(field::wrap)
                                .filter(field::admits)
                                .distinct()
                                .toArray()
                        : new long[0];
            }
        }

        boolean isUsable() {
            return IntStream.range(0, allowed.length).allMatch(i -> allowed[i] != 0 || numbers[i].length > 0);
        }
    }

    /** The source's rows must all compile. */
    Repertoire(InstructionSet isa, List<Insn> source, Locations locations, Profitability prices, CostOptions cost) {
        Set<Opcode> own = source.stream().map(Insn::opcode).collect(Collectors.toSet());
        boolean extended = EXTENDED.matcher(cost.cpu()).matches();
        List<CompiledOpcode> codes = isa.opcodes().stream()
                .filter(opcode -> own.contains(opcode)
                        || ((opcode.group() == Opcode.Group.BASE
                                        || (extended && opcode.group() == Opcode.Group.EXTENSION))
                                && isPlain(opcode, locations)))
                .flatMap(opcode -> CompiledOpcode.of(opcode, locations).stream())
                .toList();
        List<Integer> uops = prices.uops(
                        codes.stream()
                                .map(code -> isa.print(sample(code.opcode)))
                                .toList(),
                        cost)
                .orElse(Collections.nCopies(codes.size(), 1));
        Set<Long> constants = constants(source);
        codes.forEach(code -> rows.put(code.opcode, new Row(code, uops.get(rows.size()), locations, constants)));
        Set<Integer> widths = own.stream().map(Repertoire::width).collect(Collectors.toSet());
        this.all = families(_ -> true);
        this.usual = families(opcode -> widths.contains(width(opcode)) || width(opcode) < Integer.SIZE);
    }

    /** Arithmetic on 8 and 16 bits seldom pays, but setting a byte from the flags does, and so does a cell's own width. */
    private static boolean isPlain(Opcode opcode, Locations locations) {
        int memory = opcode.memoryOperand();
        if (opcode.fields().stream()
                .anyMatch(field -> field instanceof Encoding.OfRegister register
                        && register.view().offset() > 0)) {
            return false;
        }
        return (memory >= 0 && !opcode.mnemonic().startsWith("lea"))
                ? locations.cells.stream()
                        .anyMatch(cell -> cell.bytes() * Byte.SIZE
                                == opcode.operands().get(memory).width())
                : width(opcode) >= Integer.SIZE || opcode.mnemonic().startsWith("set");
    }

    private static int width(Opcode opcode) {
        return opcode.operands().stream().mapToInt(OperandForm::width).max().orElse(0);
    }

    private List<List<Row>> families(Predicate<Opcode> test) {
        return List.copyOf(rows.values().stream()
                .filter(row -> row.isUsable() && test.test(row.code.opcode))
                .collect(Collectors.groupingBy(
                        row -> CONDITIONAL.matcher(row.code.opcode.mnemonic()).replaceAll("$1"),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values());
    }

    /** An instruction whose registers all differ, since a processor may treat equal ones as an idiom. */
    private static Insn sample(Opcode opcode) {
        return new Insn(opcode, List.of()).mapAt(i -> switch (opcode.fields().get(i)) {
            case Encoding.OfRegister field ->
                Register.general(field.isFixed() ? Long.numberOfTrailingZeros(field.numbers()) : i % 4);
            case Encoding.OfNumber field ->
                new Atom.Immediate(LongStream.of(2, 1, 3, field.least())
                        .filter(field::admits)
                        .findFirst()
                        .orElseThrow());
            case Encoding.OfReal _, Encoding.OfSymbol _ ->
                throw new IllegalArgumentException(opcode + " is not searched");
        });
    }

    /** The source's numbers, their neighbours, and what they are as masks and as counts of bits. */
    private static Set<Long> constants(List<Insn> source) {
        Set<Long> constants = new LinkedHashSet<>(List.of(0L, 1L, -1L, 2L, 4L, 8L, 31L, 32L, 63L));
        source.stream().flatMap(insn -> insn.atoms().stream()).forEach(atom -> {
            if (atom instanceof Atom.Immediate(long value)) {
                Collections.addAll(constants, value, -value, ~value, value - 1, (long) Long.bitCount(value), (long)
                        Long.numberOfTrailingZeros(value));
                constants.addAll(
                        value > 0 && value < Long.SIZE
                                ? List.of(Integer.SIZE - value, Long.SIZE - value, 1L << value, (1L << value) - 1)
                                : List.of());
            }
        });
        return constants;
    }

    Optional<Row> row(Opcode opcode) {
        return Optional.ofNullable(rows.get(opcode));
    }

    /** Within a family the plainer rows come first in the table, and are drawn more often. */
    Row draw(SplittableRandom random) {
        List<List<Row>> families = random.nextInt(OTHER_WIDTH) == 0 ? all : usual;
        List<Row> family = families.get(random.nextInt(families.size()));
        return family.get(random.nextInt(random.nextBoolean() ? family.size() : 1 + random.nextInt(family.size())));
    }
}
