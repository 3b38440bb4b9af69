package dev.foldsmith.asm.stoke;

import dev.foldsmith.asm.check.Equivalence;
import dev.foldsmith.asm.isa.Atom;
import dev.foldsmith.asm.isa.InitialState;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.MemoryAccess;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.ReadsAndWrites;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.asm.pattern.Peephole;
import dev.foldsmith.asm.table.A64;
import dev.foldsmith.ir.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The source as the search first holds it: without the making of its frame, and with variables for its own stack slots. */
final class StartingPoint {
    /** The registers beyond the source's that a program may use, where so many are dead. It gets one more for two slots. */
    private static final int SPARE_REGISTERS = 3;

    final Locations locations = new Locations();
    final List<Insn> insns = new ArrayList<>();
    private final Map<Integer, Locations.Cell> cells = new HashMap<>();

    StartingPoint(Peephole subject) {
        InstructionSet isa = subject.isa();
        Equivalence query = new Equivalence(subject, false);
        InitialState initial = query.initial();
        Map<MemoryAccess.Span, Register> slots = new HashMap<>();
        Places pointers = Places.of(
                Stream.of(isa.convention().stackPointer(), isa.convention().framePointer()));
        for (int i = 0; i < subject.source().size(); i++) {
            int place = i;
            Insn insn = subject.source().get(i);
            List<MemoryAccess> accesses = query.source().accesses().stream()
                    .filter(access -> access.insn() == place)
                    .toList();
            if (subject.returns() && ReadsAndWrites.of(List.of(insn)).writes().meets(pointers)) {
                continue;
            }
            MemoryAccess access = accesses.isEmpty() ? null : accesses.getFirst();
            if (access != null
                    && (slots.containsKey(access.span()) || (access.isStore() && subject.isDead(access, initial)))) {
                Register slot = slots.computeIfAbsent(
                        access.span(), _ -> Register.general(Register.FIRST_VARIABLE + slots.size()));
                insns.add(isa.withRegister(insn, slot)
                        .flatMap(text -> isa.read(text, true))
                        .orElseThrow(() -> unsearchable(isa, insn)));
            } else {
                if (access != null) {
                    int base = initial.usedWords()
                            .filter(word -> initial.word(word) == access.span().base())
                            .findFirst()
                            .orElseThrow(() -> unsearchable(isa, insn));
                    cells.put(
                            insns.size(),
                            new Locations.Cell(
                                    Register.ofWord(base),
                                    access.span().offset(),
                                    access.span().bytes()));
                }
                insns.add(insn);
            }
        }
        for (int i = 0; i < insns.size(); i++) {
            Insn insn = insns.get(i);
            Locations.Cell cell = cells.get(i);
            if (CompiledOpcode.of(insn.opcode(), locations).isEmpty()) {
                throw unsearchable(isa, insn);
            }
            insn.registers().forEach(locations::of);
            Optional.ofNullable(cell).ifPresent(each -> {
                locations.of(each);
                locations.of(each.base());
            });
        }
        isa.registers(false).stream()
                .filter(register -> !locations.registers.contains(register)
                        && !register.places().meets(subject.live().or(pointers)))
                .limit(SPARE_REGISTERS + slots.size() / 2)
                .toList()
                .forEach(locations::of);
        if (isa == A64.SET) {
            locations.of(Register.ZERO);
        }
    }

    private static Refusal unsearchable(InstructionSet isa, Insn insn) {
        return Refusal.cannot(
                0,
                "'" + isa.print(insn)
                        + "' cannot be searched: the search takes integers of up to 64 bits, and memory at fixed offsets from its inputs");
    }

    Gene[] genes(Repertoire repertoire) {
        return IntStream.range(0, insns.size())
                .mapToObj(place -> {
                    Insn insn = insns.get(place);
                    Repertoire.Row row = repertoire.row(insn.opcode()).orElseThrow();
                    long[] fields = insn.atoms().stream()
                            .mapToLong(atom -> atom instanceof Register register
                                    ? locations.of(register)
                                    : ((Atom.Immediate) atom).value())
                            .toArray();
                    Optional.ofNullable(cells.get(place))
                            .ifPresent(cell -> fields[row.code.cellField] = locations.of(cell));
                    return new Gene(row, fields);
                })
                .toArray(Gene[]::new);
    }
}
