package dev.foldsmith.asm.apply;

import dev.foldsmith.asm.isa.Atom;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.ReadsAndWrites;
import dev.foldsmith.asm.isa.Register;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A rule's first instructions, matched to statements. What lies between them is a gap, which will run before the target.
 *
 * @param matched the statements' places
 * @param inputs what the matched ones read from before the match
 * @param pending what they wrote, and no gap has overwritten
 * @param lost what they wrote, and a gap has overwritten
 * @param shared whether they touch memory that another thread may see
 */
record Occurrence(
        Map<Atom, Atom> bound, List<Integer> matched, Places inputs, Places pending, Places lost, boolean shared) {
    static final Occurrence EMPTY = new Occurrence(Map.of(), List.of(), Places.NONE, Places.NONE, Places.NONE, false);

    /** This with one more statement matched. A variable never stands for the zero register. */
    Optional<Occurrence> matching(Insn pattern, int place, KnownInsn known, boolean touchesShared) {
        ReadsAndWrites footprint = known.footprint();
        if (pattern.opcode() != known.insn().opcode() || footprint.reads().meets(lost)) {
            return Optional.empty();
        }
        Map<Atom, Atom> wider = new HashMap<>(bound);
        for (int i = 0; i < pattern.atoms().size(); i++) {
            Atom wanted = pattern.atoms().get(i);
            Atom found = known.insn().atoms().get(i);
            boolean variable = wanted instanceof Atom.Unknown
                    || (wanted instanceof Register register && register.isVariable() && !found.equals(Register.ZERO));
            if (!found.equals(variable ? wider.computeIfAbsent(wanted, _ -> found) : wanted)) {
                return Optional.empty();
            }
        }
        return Optional.of(new Occurrence(
                wider,
                Stream.concat(matched.stream(), Stream.of(place)).toList(),
                inputs.or(footprint.reads().without(pending)),
                pending.or(footprint.writes()),
                lost.without(footprint.writes()),
                shared || touchesShared));
    }

    /** This with one more statement in a gap. Accesses that another thread may see keep their order. */
    Optional<Occurrence> skipping(KnownInsn known, boolean touchesShared) {
        ReadsAndWrites gap = known.footprint();
        return gap.reads().meets(pending) || gap.writes().meets(inputs) || gap.mayFault() || (shared && touchesShared)
                ? Optional.empty()
                : Optional.of(new Occurrence(
                        bound,
                        matched,
                        inputs,
                        pending.without(gap.writes()),
                        lost.or(pending.and(gap.writes())),
                        shared));
    }
}
