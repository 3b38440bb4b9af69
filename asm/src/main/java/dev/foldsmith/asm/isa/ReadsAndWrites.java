package dev.foldsmith.asm.isa;

import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What instructions read and write, as their meaning shows it. A byte that is written on a condition is also read.
 *
 * @param reads what anything that they write, store or address depends on
 */
public record ReadsAndWrites(Places reads, Places writes, boolean loads, boolean stores, boolean mayFault) {
    public static ReadsAndWrites of(List<Insn> insns) {
        InitialState initial = InitialState.symbolic();
        return of(initial, new MachineState(initial).run(insns));
    }

    public static ReadsAndWrites of(InitialState initial, MachineState state) {
        List<Term> results = new ArrayList<>(List.of(state.faults()));
        Places writes = Places.NONE;
        for (int word : state.writtenWords()) {
            Term value = state.word(word);
            for (int offset = 0; offset < value.width(); offset += Byte.SIZE) {
                int bits = Math.min(Byte.SIZE, value.width());
                Term part = value.extract(offset, bits);
                if (part != initial.word(word).extract(offset, bits)) {
                    writes = writes.or(Places.ofByte(word, offset / Byte.SIZE));
                    results.add(part);
                }
            }
        }
        for (MemoryAccess access : state.accesses()) {
            results.add(access.span().address());
            Optional.ofNullable(access.stored()).ifPresent(results::add);
        }
        return new ReadsAndWrites(
                inputs(initial, results),
                writes,
                state.accesses().stream().anyMatch(access -> !access.isStore()),
                state.accesses().stream().anyMatch(MemoryAccess::isStore),
                !state.faults().isZeroConstant());
    }

    /** The places of the initial state on which some terms depend. */
    public static Places inputs(InitialState initial, List<Term> results) {
        Map<Term, Long> bits = new HashMap<>();
        results.forEach(result -> bits.put(result, -1L));
        for (Term term : Terms.cone(results)) {
            for (int i = 0; i < term.arity(); i++) {
                if (term.arg(i).kind() == Term.Kind.VARIABLE) {
                    long used = term.kind() == Term.Kind.EXTRACT ? (-1L >>> -term.width()) << term.offset() : -1L;
                    bits.merge(term.arg(i), used, (one, other) -> one | other);
                }
            }
        }
        Places inputs = Places.NONE;
        for (int word : initial.usedWords().toArray()) {
            long used = bits.getOrDefault(initial.word(word), 0L);
            for (int offset = 0; offset < initial.word(word).width(); offset += Byte.SIZE) {
                inputs = (used >>> offset & 0xFF) == 0 ? inputs : inputs.or(Places.ofByte(word, offset / Byte.SIZE));
            }
        }
        return inputs;
    }

    public boolean touchesMemory() {
        return loads || stores;
    }
}
