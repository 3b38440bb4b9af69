package dev.foldsmith.asm.isa;

import dev.foldsmith.semantics.FloatUnit;
import dev.foldsmith.term.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What a row's meaning works with: its instruction's operands by their places, the flags, and the rest of the state. */
public final class Datapath {
    private final MachineState state;
    private final Insn insn;
    private final List<OperandForm> forms;
    /** Each operand's value or address before the instruction. */
    private final List<Term> terms = new ArrayList<>();

    private final List<Term> fields = new ArrayList<>();

    Datapath(MachineState state, Insn insn) {
        this.state = state;
        this.insn = insn;
        this.forms = insn.opcode().operands();
    }

    void execute() {
        for (OperandForm form : forms) {
            int first = fields.size();
            form.fields().forEach(field -> fields.add(term(insn.atoms().get(fields.size()), field)));
            terms.add(form.term().of(this, fields.subList(first, fields.size())));
        }
        insn.opcode().meaning().accept(this);
        for (int i = 0; i < forms.size(); i++) {
            if (forms.get(i).kind() == OperandForm.Kind.STEPPING) {
                int base = insn.opcode().firstField(i);
                setRegister(i, fields.get(base).add(fields.get(base + 1)));
            }
        }
    }

    private Term term(Atom atom, Encoding field) {
        return switch (atom) {
            case Register register -> state.read(register, ((Encoding.OfRegister) field).view());
            case Atom.Immediate(long value) -> constant(Long.SIZE, value);
            case Atom.Real(double value) -> constant(Long.SIZE, Double.doubleToLongBits(value));
            case Atom.Symbol(String name, long offset) ->
                state.initial.named("&" + name).add(offset);
            case Atom.Unknown(String name) -> {
                Term value = state.initial.named(name);
                if (field instanceof Encoding.OfNumber number) {
                    value = number.wrap(value);
                    state.initial.assume(number.bounds(value));
                }
                yield value;
            }
        };
    }

    public Term constant(int width, long value) {
        return state.initial.terms().constant(width, value);
    }

    public Term truth(boolean value) {
        return state.initial.terms().truth(value);
    }

    public FloatUnit floats() {
        return state.initial.floats();
    }

    /** The place of the last operand. */
    public int last() {
        return forms.size() - 1;
    }

    /** An operand's value. One in memory is loaded. */
    public Term get(int operand) {
        OperandForm form = forms.get(operand);
        return form.kind().isMemory() ? state.load(terms.get(operand), form.width()) : terms.get(operand);
    }

    /** The register that an operand names first. */
    public Register register(int operand) {
        return (Register) insn.operand(operand).getFirst();
    }

    public Term address(int operand) {
        return terms.get(operand);
    }

    public boolean isInMemory(int operand) {
        return forms.get(operand).kind().isMemory();
    }

    /** Writes an operand, zero-extending or truncating the value to it. */
    public void set(int operand, Term value) {
        Term sized = value.resize(forms.get(operand).width());
        if (isInMemory(operand)) {
            state.store(terms.get(operand), sized);
        } else {
            setRegister(operand, sized);
        }
    }

    private void setRegister(int operand, Term value) {
        state.write(register(operand), ((Encoding.OfRegister) forms.get(operand).field()).view(), value);
    }

    /** A register that the instruction does not name. */
    public Term read(Register register, RegisterView view) {
        return state.read(register, view);
    }

    public void write(Register register, RegisterView view, Term value) {
        state.write(register, view, value);
    }

    public Term load(Term address, int width) {
        return state.load(address, width);
    }

    public void store(Term address, Term value) {
        state.store(address, value);
    }

    public void faultIf(Term condition) {
        state.faultIf(condition);
    }

    /** A value that the architecture leaves open. */
    public Term anyValue(int width) {
        return state.anyValue(width);
    }

    public Term flag(int index) {
        return state.word(Places.FIRST_FLAG + index);
    }

    public void flag(int index, Term value) {
        flag(index, value, truth(false));
    }

    /** Sets a flag, which is undefined where the last term holds. */
    public void flag(int index, Term value, Term open) {
        state.setFlag(Places.FIRST_FLAG + index, open.isZeroConstant() ? value : open.ite(anyValue(1), value), open);
    }

    public void clear(int... flags) {
        for (int index : flags) {
            flag(index, truth(false));
        }
    }

    public void undefine(int... flags) {
        for (int index : flags) {
            flag(index, truth(false), truth(true));
        }
    }

    /** Lets what the action does to the flags count only where the condition holds. */
    public void flagsIf(Term condition, Runnable action) {
        List<Integer> words =
                IntStream.range(Places.FIRST_FLAG, Places.WORDS).boxed().toList();
        List<Term> values = words.stream().map(state::word).toList();
        List<Term> open = words.stream().map(state::isUndefined).toList();
        action.run();
        for (int i = 0; i < words.size(); i++) {
            int word = words.get(i);
            if (state.word(word) != values.get(i)) {
                state.setFlag(
                        word,
                        condition.ite(state.word(word), values.get(i)),
                        condition.ite(state.isUndefined(word), open.get(i)));
            }
        }
    }
}
