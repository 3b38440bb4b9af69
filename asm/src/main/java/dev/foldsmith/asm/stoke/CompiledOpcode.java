package dev.foldsmith.asm.stoke;

import dev.foldsmith.asm.isa.Atom;
import dev.foldsmith.asm.isa.Encoding;
import dev.foldsmith.asm.isa.InitialState;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.MachineState;
import dev.foldsmith.asm.isa.MemoryAccess;
import dev.foldsmith.asm.isa.Opcode;
import dev.foldsmith.asm.isa.OperandForm;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.ReadsAndWrites;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.term.Routine;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A row of the table, lifted once with placeholders in its fields, and compiled to run on columns of tests. */
final class CompiledOpcode {
    final Opcode opcode;
    /** The field whose register stands for a cell of memory, with its offset, or -1. */
    final int cellField;

    final Port[] inputs;
    final Port[] outputs;
    /** The register fields whose values matter, beyond the bytes that a partial write keeps. */
    final boolean[] uses;
    /** The first field that is written, or -1. */
    final int destination;

    final int cellBytes;

    private final Routine[] routines = new Routine[1 << (Locations.FAULT - Locations.FIRST_FLAG)];
    private final long[][] numbers;

    /**
     * A value that goes in or comes out.
     *
     * @param field the field that names its location or holds it, or -1
     * @param location where no field does. An input with neither is a value that the architecture leaves open.
     */
    record Port(Term term, int field, boolean number, int location) {
        int in(long[] fields) {
            return field < 0 ? location : (int) fields[field];
        }
    }

    private CompiledOpcode(
            Opcode opcode, int cellField, int cellBytes, List<Port> inputs, List<Port> outputs, boolean[] uses) {
        this.opcode = opcode;
        this.cellField = cellField;
        this.cellBytes = cellBytes;
        this.inputs = inputs.toArray(Port[]::new);
        this.outputs = outputs.toArray(Port[]::new);
        this.uses = uses;
        this.destination = outputs.stream()
                .mapToInt(Port::field)
                .filter(field -> field >= 0)
                .findFirst()
                .orElse(-1);
        this.numbers = new long[inputs.size()][];
        Arrays.setAll(numbers, i -> inputs.get(i).number() ? new long[Tests.CAPACITY] : Tests.JUNK);
    }

    /** Empty for floats, symbols, values of 128 bits, and addresses that are more than a register and an offset. */
    static Optional<CompiledOpcode> of(Opcode opcode, Locations locations) {
        if (opcode.group() == Opcode.Group.FLOAT || opcode.fields().contains(Encoding.SYMBOL)) {
            return Optional.empty();
        }
        Insn insn = new Insn(opcode, List.of())
                .mapAt(i -> opcode.fields().get(i) instanceof Encoding.OfRegister
                        ? Register.general(Register.FIRST_VARIABLE + i)
                        : new Atom.Unknown("C" + i));
        InitialState initial = InitialState.symbolic();
        MachineState state = new MachineState(initial).run(List.of(insn));
        List<MemoryAccess.Span> spans =
                state.accesses().stream().map(MemoryAccess::span).distinct().toList();
        int memory = opcode.memoryOperand();
        int cellField = spans.isEmpty() || memory < 0
                ? -1
                : opcode.firstField(memory) + (insn.operand(memory).getFirst() instanceof Register ? 0 : 1);
        if (!spans.isEmpty()
                && (spans.size() > 1
                        || memory < 0
                        || opcode.operands().get(memory).kind() != OperandForm.Kind.MEMORY
                        || insn.operand(memory).stream()
                                        .map(Object::getClass)
                                        .distinct()
                                        .count()
                                != 2
                        || insn.operand(memory).size() != 2)) {
            return Optional.empty();
        }
        BiFunction<Integer, Term, Port> port = (word, term) ->
                word < Places.FIRST_FLAG && Register.ofWord(word).isVariable()
                        ? new Port(term, word - Register.FIRST_VARIABLE, false, -1)
                        : new Port(term, -1, false, locations.ofWord(word));
        List<Port> outputs = new ArrayList<>();
        List<Port> inputs = new ArrayList<>();
        state.writtenWords().forEach(word -> outputs.add(port.apply(word, state.word(word))));
        state.accesses()
                .forEach(access -> Optional.ofNullable(access.stored())
                        .ifPresent(value -> outputs.add(new Port(value, cellField, false, -1))));
        if (!state.faults().isZeroConstant()) {
            inputs.add(new Port(initial.terms().variable(1), -1, false, Locations.FAULT));
            outputs.add(new Port(inputs.getFirst().term().or(state.faults()), -1, false, Locations.FAULT));
        }
        List<Term> results = outputs.stream().map(Port::term).toList();
        if (results.isEmpty() || !Routine.isNarrow(results)) {
            return Optional.empty();
        }
        List<Term> read = Terms.variables(results);
        initial.usedWords()
                .filter(word -> read.contains(initial.word(word)))
                .forEach(word -> inputs.add(port.apply(word, initial.word(word))));
        initial.memory().values().forEach(value -> inputs.add(new Port(value, cellField, false, -1)));
        initial.names()
                .forEach((name, value) -> inputs.add(new Port(value, Integer.parseInt(name.substring(1)), true, -1)));
        state.arbitrary().forEach(value -> inputs.add(new Port(value, -1, false, -1)));
        Places used = ReadsAndWrites.of(initial, state).reads();
        boolean[] uses = new boolean[insn.atoms().size()];
        for (int i = 0; i < uses.length; i++) {
            uses[i] = insn.atoms().get(i) instanceof Register register && used.meets(register.places());
        }
        return Optional.of(new CompiledOpcode(
                opcode, cellField, spans.isEmpty() ? 0 : spans.getFirst().bytes(), inputs, outputs, uses));
    }

    /** Runs on the state's columns, and points it at the results, which go to the buffers. Flags that nothing needs are skipped. */
    void run(long[] fields, long needed, long[][] state, long[][] buffers, int lanes) {
        int flags = (int) ((needed & Locations.FLAGS) >>> Locations.FIRST_FLAG);
        if (routines[flags] == null) {
            Term nothing = outputs[0].term().like(0);
            routines[flags] = new Routine(
                    Stream.of(inputs).map(Port::term).toList(),
                    Stream.of(outputs)
                            .map(port -> isSkipped(port, needed) ? nothing : port.term())
                            .toList(),
                    Tests.CAPACITY);
        }
        Routine routine = routines[flags];
        for (int i = 0; i < inputs.length; i++) {
            Port port = inputs[i];
            if (port.number()) {
                Arrays.fill(numbers[i], 0, lanes, fields[port.field()]);
            }
            routine.bind(i, port.number() || port.in(fields) < 0 ? numbers[i] : state[port.in(fields)]);
        }
        routine.run(lanes);
        for (int i = 0; i < outputs.length; i++) {
            if (!isSkipped(outputs[i], needed)) {
                System.arraycopy(routine.output(i), 0, buffers[i], 0, lanes);
            }
        }
        for (int i = 0; i < outputs.length; i++) {
            int location = outputs[i].in(fields);
            if ((needed >>> location & 1) == 1) {
                state[location] = buffers[i];
            }
        }
    }

    private static boolean isSkipped(Port port, long needed) {
        return port.field() < 0 && ((Locations.FLAGS & ~needed) >>> port.location() & 1) == 1;
    }
}
