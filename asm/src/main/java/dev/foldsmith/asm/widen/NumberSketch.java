package dev.foldsmith.asm.widen;

import dev.foldsmith.asm.isa.Atom;
import dev.foldsmith.asm.isa.Encoding;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.asm.pattern.Peephole;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.learn.Operator;
import dev.foldsmith.learn.RowLearner;
import dev.foldsmith.rule.Infix;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * A pair whose source has variables for its numbers and symbols, and whose target has a hole for each of its numbers.
 *
 * @param symbols the source's free numbers, each with the instance's value
 */
record NumberSketch(Peephole rule, List<Blank> symbols, List<Blank> holes) {
    /** Offsets this near may be those of parts of one access. */
    private static final int NEAR = 16;

    /** A number that has become a variable, and the first field that held it. */
    record Blank(String name, Encoding.OfNumber field, long value, Object key) {
        Variable variable() {
            return Variable.symbol(name, RowLearner.TYPE);
        }
    }

    /** Which numbers become variables, and which share one. */
    enum Freedom {
        /** Each immediate by itself, and each address. */
        EACH,
        /** Equal immediates stay equal, and near offsets keep their distance. */
        TIED,
        /** Offsets alone, tied whatever their registers are. */
        OFFSETS
    }

    /** What tells numbers apart. The place is empty for one that is tied to its equals. */
    private record Key(boolean offset, List<Atom> registers, long value, List<Integer> place) {}

    /** The numbers with the pinned keys stay as they are. */
    static NumberSketch of(Peephole pair, Freedom freedom, Set<Object> pinned) {
        Map<Key, String> names = new LinkedHashMap<>();
        Map<Atom, Atom> addresses = new HashMap<>();
        Map<String, Value> lets = new HashMap<>();
        List<Blank> symbols = new ArrayList<>();
        List<Insn> source = new ArrayList<>();
        for (Insn insn : pair.source()) {
            source.add(insn.mapAt(i -> {
                Atom atom = insn.atoms().get(i);
                if (atom instanceof Atom.Symbol) {
                    return addresses.computeIfAbsent(atom, _ -> new Atom.Unknown("S" + (addresses.size() + 1)));
                }
                Key key = key(insn, i, freedom, List.of(source.size(), i))
                        .filter(each -> !pinned.contains(each) && (each.offset() || freedom != Freedom.OFFSETS))
                        .orElse(null);
                if (key != null && !names.containsKey(key)) {
                    String name = "C" + (names.size() + 1);
                    names.put(key, name);
                    symbols.stream()
                            .filter(other -> freedom != Freedom.EACH && isNear(key, (Key) other.key()))
                            .findFirst()
                            .ifPresentOrElse(
                                    other -> lets.put(
                                            name,
                                            Operator.binary(Op.ADD, RowLearner.TYPE)
                                                    .build(List.of(
                                                            other.variable(),
                                                            Literal.of(RowLearner.TYPE, key.value() - other.value())))),
                                    () -> symbols.add(new Blank(
                                            name,
                                            (Encoding.OfNumber)
                                                    insn.opcode().fields().get(i),
                                            key.value(),
                                            key)));
                }
                return key == null ? atom : new Atom.Unknown(Objects.requireNonNull(names.get(key)));
            }));
        }
        Map<Key, Blank> holes = new LinkedHashMap<>();
        List<Insn> target = new ArrayList<>();
        for (Insn insn : pair.target()) {
            target.add(insn.mapAt(i -> key(insn, i, Freedom.EACH, List.of(target.size(), i))
                    .map(key -> holes.computeIfAbsent(
                            key,
                            _ -> new Blank(
                                    "H" + holes.size(),
                                    (Encoding.OfNumber) insn.opcode().fields().get(i),
                                    key.value(),
                                    key)))
                    .<Atom>map(hole -> new Atom.Unknown(hole.name()))
                    .orElse(addresses.getOrDefault(
                            insn.atoms().get(i), insn.atoms().get(i)))));
        }
        return new NumberSketch(
                pair.with(source, target).with(pair.conditions().withConstants(lets, List.of())),
                symbols,
                List.copyOf(holes.values()));
    }

    private static Optional<Key> key(Insn insn, int field, Freedom freedom, List<Integer> place) {
        if (!(insn.atoms().get(field) instanceof Atom.Immediate(long value)
                        && insn.opcode().fields().get(field) instanceof Encoding.OfNumber number)
                || number.least() == number.greatest()) {
            return Optional.empty();
        }
        int memory = insn.opcode().memoryOperand();
        boolean inAddress = memory >= 0
                && field >= insn.opcode().firstField(memory)
                && field < insn.opcode().firstField(memory + 1);
        List<Atom> registers = inAddress && freedom != Freedom.OFFSETS
                ? insn.operand(memory).stream()
                        .filter(Register.class::isInstance)
                        .toList()
                : List.of();
        return Optional.of(new Key(
                inAddress && number.least() < 0,
                registers,
                value,
                inAddress || freedom != Freedom.EACH ? List.of() : place));
    }

    private static boolean isNear(Key one, Key other) {
        return one.offset()
                && other.offset()
                && one.registers().equals(other.registers())
                && Math.abs(one.value() - other.value()) <= NEAR;
    }

    /** The rule with an expression in each hole. Only one that is neither a literal nor a variable gets a name. */
    Peephole filled(List<Value> fillings, List<Value> tests) {
        Map<String, Value> lets = new TreeMap<>(rule.conditions().lets());
        Map<Atom, Atom> atoms = new HashMap<>();
        for (Blank hole : holes) {
            atoms.put(
                    new Atom.Unknown(hole.name()),
                    switch (fillings.get(atoms.size())) {
                        case Literal _ -> new Atom.Immediate(hole.value());
                        case Variable variable -> new Atom.Unknown(variable.name());
                        case Value value -> {
                            String name = lets.keySet().stream()
                                    .filter(each -> Infix.print(Objects.requireNonNull(lets.get(each)))
                                            .equals(Infix.print(value)))
                                    .findFirst()
                                    .orElse("C" + (symbols.size() + lets.size() + 1));
                            lets.put(name, value);
                            yield new Atom.Unknown(name);
                        }
                    });
        }
        return rule.with(
                        rule.source(),
                        rule.target().stream()
                                .map(insn -> insn.map(atom -> atoms.getOrDefault(atom, atom)))
                                .toList())
                .with(rule.conditions().withConstants(lets, tests));
    }
}
