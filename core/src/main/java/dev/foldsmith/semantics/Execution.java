package dev.foldsmith.semantics;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.term.Term;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Lowers a whole function: control flow, memory and calls, in addition to its values. */
public final class Execution extends Lowering {
    private static final Set<Op> COSTLY = EnumSet.of(
            Op.GETELEMENTPTR,
            Op.MUL,
            Op.FADD,
            Op.FSUB,
            Op.FMUL,
            Op.FDIV,
            Op.FMA,
            Op.SQRT,
            Op.SITOFP,
            Op.UITOFP,
            Op.FPEXT,
            Op.FPTRUNC);

    private final Memory memory;
    private final List<Term> faults = new ArrayList<>();
    private final Map<String, Map<String, Term>> edges = new HashMap<>();
    private final List<Call> calls = new ArrayList<>();
    private final Function function;
    private final Term probe;
    private final boolean pointersInMemory;
    private Term returned;
    private List<Lane> result = List.of();
    private String label = "";

    /** An opaque call, with the byte at the probe as the callee sees it. */
    record Call(String name, Term reached, List<Lane> arguments, Lane visible) {}

    /** The probe is any one address, at which memory is compared. */
    Execution(
            Function function,
            Environment environment,
            Choices choices,
            boolean target,
            Term probe,
            boolean pointersInMemory) {
        super(environment, choices, target);
        this.function = function;
        this.memory = new Memory(environment, target);
        this.probe = probe;
        this.pointersInMemory = pointersInMemory;
        this.returned = terms.truth(false);
        for (Parameter parameter : function.parameters()) {
            Variable variable = parameter.variable();
            values.put(variable, promised(environment.input(variable), variable.type(), parameter.attributes()));
        }
        for (Block block : function.blocks()) {
            reached = label.isEmpty()
                    ? reached
                    : incoming(block.label()).values().stream().reduce(terms.truth(false), Term::or);
            label = block.label();
            block.instructions().forEach(this::lanes);
        }
    }

    /** When the function returns. */
    public Term returned() {
        return returned;
    }

    public List<Lane> result() {
        return result;
    }

    /** The terms that a solver would find hard, and that a fold seldom depends on. */
    Set<Term> costly() {
        Set<Term> costly = new HashSet<>(faults);
        values.forEach((value, lanes) -> {
            if (value instanceof Instruction instruction
                    && (COSTLY.contains(instruction.op()) || instruction.op().isDivision())) {
                lanes.forEach(
                        lane -> costly.add(instruction.op() == Op.GETELEMENTPTR ? lane.poison() : lane.numeric()));
            }
        });
        return costly;
    }

    List<Call> calls() {
        return calls;
    }

    boolean writes() {
        return !memory.isUntouched();
    }

    /** The byte at the probe once the function has returned. */
    Lane finalByte() {
        return memory.visible(probe, pointersInMemory);
    }

    private Map<String, Term> incoming(String block) {
        return edges.computeIfAbsent(block, _ -> new LinkedHashMap<>());
    }

    private void branch(String to, Term condition) {
        incoming(to).merge(label, reached.and(condition), Term::or);
    }

    @Override
    List<Lane> promised(List<Lane> lanes, Type type, Attributes attributes) {
        List<Lane> checked = super.promised(lanes, type, attributes);
        if (attributes.dereferenceable() > 0) {
            checked.forEach(pointer -> undefinedIf(memory.faults(pointer, attributes.dereferenceable(), 1, false)));
        }
        return checked;
    }

    @Override
    List<Lane> instruction(Instruction instruction, List<List<Lane>> in) {
        return switch (instruction.op()) {
            case PHI -> phi(instruction, in);
            case CALL -> call(instruction, in.stream().flatMap(List::stream).toList());
            case ALLOCA ->
                List.of(memory.allocate(
                        in.getFirst().getFirst().bits(), instruction.numbers().getFirst()));
            case LOAD -> {
                List<Lane> loaded =
                        memory.load(in.getFirst().getFirst(), instruction.type(), step(instruction, List.of(), 0));
                access(instruction, in.getFirst().getFirst(), instruction.type());
                yield loaded;
            }
            default -> instruction.op().hasEffect() ? effect(instruction, in) : super.instruction(instruction, in);
        };
    }

    private void access(Instruction instruction, Lane pointer, Type type) {
        faults.add(memory.faults(
                pointer,
                environment.layout().storeSize(type),
                instruction.numbers().getFirst(),
                instruction.op() == Op.STORE));
        undefinedIf(faults.getLast());
    }

    private List<Lane> effect(Instruction instruction, List<List<Lane>> in) {
        List<Lane> first = in.isEmpty() ? List.of() : in.getFirst();
        switch (instruction.op()) {
            case ASSUME ->
                undefinedIf(first.getFirst().poison().or(first.getFirst().bits().not()));
            case UNREACHABLE -> undefinedIf(terms.truth(true));
            case STORE -> {
                requireNoStackAddress(first);
                memory.store(
                        reached, in.get(1).getFirst(), instruction.operand(0).type(), first);
                access(instruction, in.get(1).getFirst(), instruction.operand(0).type());
            }
            case RET -> {
                requireNoStackAddress(first);
                List<Lane> value = promised(first, function.returnType(), function.returnAttributes());
                result = result.isEmpty() ? value : merge(value, reached, result);
                returned = returned.or(reached);
            }
            case BR, SWITCH -> jump(instruction, in.stream().map(List::getFirst).toList());
            default ->
                memory.fill(
                        instruction,
                        reached,
                        first.getFirst(),
                        in.get(1).getFirst(),
                        in.get(2).getFirst().bits(),
                        step(instruction, List.of(), 0));
        }
        return List.of();
    }

    private static List<Lane> merge(List<Lane> then, Term condition, List<Lane> otherwise) {
        return IntStream.range(0, then.size())
                .mapToObj(i -> then.get(i).or(condition, otherwise.get(i)))
                .toList();
    }

    /** Symbolic cases that are equal make no switch at all, which counts as undefined. */
    private void jump(Instruction instruction, List<Lane> in) {
        List<String> labels = instruction.names();
        in.forEach(operand -> undefinedIf(operand.poison()));
        Term unmatched = terms.truth(true);
        for (int i = 1; i < labels.size(); i++) {
            Term chosen =
                    instruction.op() == Op.BR ? terms.truth(false) : in.get(i).bits();
            for (int earlier = 1; earlier < i; earlier++) {
                undefinedIf(in.get(earlier).bits().eq(chosen));
            }
            branch(labels.get(i), in.getFirst().bits().eq(chosen));
            unmatched = unmatched.and(in.getFirst().bits().ne(chosen));
        }
        branch(labels.getFirst(), unmatched);
    }

    private List<Lane> phi(Instruction instruction, List<List<Lane>> in) {
        List<Lane> merged = in.getFirst();
        for (int i = 1; i < in.size(); i++) {
            merged = merge(
                    in.get(i), incoming(label).getOrDefault(instruction.names().get(i), terms.truth(false)), merged);
        }
        return withFastMath(instruction, merged);
    }

    private List<Lane> withFastMath(Instruction instruction, List<Lane> lanes) {
        return IntStream.range(0, lanes.size())
                .mapToObj(i -> withFastMath(instruction, lanes.get(i), i))
                .toList();
    }

    /** The callee may write memory and may not return. Both sides' n-th calls of it do the same. */
    private List<Lane> call(Instruction instruction, List<Lane> arguments) {
        requireNoStackAddress(arguments);
        String callee = instruction.names().getFirst()
                + instruction.operands().stream().map(Value::type).toList()
                + instruction.type();
        String name = callee + "#"
                + calls.stream()
                        .filter(call -> call.name().startsWith(callee + "#"))
                        .count();
        calls.add(new Call(name, reached, arguments, memory.visible(probe, pointersInMemory)));
        memory.clobber(reached, name);
        reached = reached.and(environment.lookUp("stops in " + name, 1, probe).not());
        return withFastMath(instruction, environment.unknown(name, instruction.type(), true));
    }
}
