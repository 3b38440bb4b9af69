package dev.foldsmith.asm.isa;

import dev.foldsmith.term.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/** The registers, flags and memory after some instructions, as terms over an initial state. */
public final class MachineState {
    final InitialState initial;
    private final BiPredicate<MemoryAccess, MemoryAccess> apart;
    private final Map<Integer, Term> written = new TreeMap<>();
    private final Map<Integer, Term> undefined = new HashMap<>();
    private final List<MemoryAccess> accesses = new ArrayList<>();
    private final List<Term> arbitrary = new ArrayList<>();
    private Term faults;
    private int executed;

    public MachineState(InitialState initial) {
        this(initial, (_, _) -> false);
    }

    /** An earlier and a later access that pass the test are assumed not to overlap. */
    public MachineState(InitialState initial, BiPredicate<MemoryAccess, MemoryAccess> apart) {
        this.initial = initial;
        this.apart = apart;
        this.faults = initial.terms().truth(false);
    }

    public MachineState run(List<Insn> insns) {
        for (Insn insn : insns) {
            new Datapath(this, insn).execute();
            executed++;
        }
        return this;
    }

    public Term word(int index) {
        Term value = written.get(index);
        return value == null ? initial.word(index) : value;
    }

    /** The words that instructions have written, perhaps with the values that they had. */
    public Set<Integer> writtenWords() {
        return written.keySet();
    }

    /** When the architecture leaves a flag's value open. It is then an {@link #arbitrary} one. */
    public Term isUndefined(int word) {
        return undefined.getOrDefault(word, initial.terms().truth(false));
    }

    /** The variables that stand for what the architecture leaves open. */
    public List<Term> arbitrary() {
        return arbitrary;
    }

    public List<MemoryAccess> accesses() {
        return accesses;
    }

    /** When a division or a misaligned access has trapped. */
    public Term faults() {
        return faults;
    }

    void faultIf(Term condition) {
        faults = faults.or(condition);
    }

    Term anyValue(int width) {
        arbitrary.add(initial.terms().variable(width));
        return arbitrary.getLast();
    }

    void setFlag(int word, Term value, Term open) {
        written.put(word, value);
        undefined.put(word, open);
    }

    Term read(Register register, RegisterView view) {
        Term low = word(register.word());
        return view.width() > Long.SIZE
                ? word(register.word() + 1).concat(low)
                : low.extract(view.offset(), view.width());
    }

    void write(Register register, RegisterView view, Term value) {
        int word = register.word();
        if (register.equals(Register.ZERO)) {
            return;
        } else if (!view.clears()) {
            written.put(word, InitialState.spliced(word(word), view.offset(), value));
            return;
        }
        written.put(word, value.resize(Long.SIZE));
        if (register.vector()) {
            written.put(word + 1, value.resize(2 * Long.SIZE).extract(Long.SIZE, Long.SIZE));
        }
    }

    Term load(Term address, int width) {
        MemoryAccess.Span span = new MemoryAccess.Span(address, width / Byte.SIZE);
        record(new MemoryAccess(executed, span, null));
        return contents(span, accesses);
    }

    void store(Term address, Term value) {
        record(new MemoryAccess(executed, new MemoryAccess.Span(address, value.width() / Byte.SIZE), value));
    }

    private void record(MemoryAccess access) {
        for (MemoryAccess earlier : accesses) {
            if (apart.test(earlier, access)) {
                initial.assumeApart(earlier.span(), access.span());
            }
        }
        accesses.add(access);
    }

    /** What a span holds after the stores among these accesses. */
    public Term contents(MemoryAccess.Span span, List<MemoryAccess> history) {
        int last = history.size() - 1;
        while (last >= 0
                && !(history.get(last).isStore() && history.get(last).span().plainlyContains(span))) {
            last--;
        }
        Term value = last < 0 ? initial.contents(span) : initial.terms().constant(span.bytes() * Byte.SIZE, 0);
        for (MemoryAccess access : history.subList(Math.max(0, last), history.size())) {
            Term stored = access.stored();
            if (stored != null) {
                value = initial.overlaid(span, value, access.span(), stored);
            }
        }
        return value;
    }
}
