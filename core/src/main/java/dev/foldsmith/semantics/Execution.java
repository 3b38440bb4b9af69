package dev.foldsmith.semantics;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Type;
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
    private final Map<String, Term> timesAtExit = new HashMap<>();
    private final List<Call> calls = new ArrayList<>();
    private final List<Access> accesses = new ArrayList<>();
    private final Function function;
    private Term time;
    private Term returned;
    private List<Lane> result = List.of();
    private String label = "";

    /** An opaque call, with the state of memory that the callee sees. */
    record Call(Instruction instruction, Memory.Moment start, List<Lane> arguments, int state) {}

    /** A read or a write, with the names of its aliasing metadata. */
    record Access(
            Memory.Moment moment,
            Term address,
            int bytes,
            Term origin,
            boolean onStack,
            boolean writes,
            List<String> tags) {
        /** Whether a caller, a callee or another thread could see it. */
        boolean isVisibleWrite() {
            return writes && !onStack;
        }

        Term touches(Term other) {
            return moment.guard().and(other.sub(address).ult(address.like(bytes)));
        }
    }

    Execution(Function function, Environment environment, Contents contents, Choices choices, boolean target) {
        super(environment, choices, target);
        this.function = function;
        this.memory = new Memory(environment, contents, doubts, target);
        this.time = environment.start();
        this.returned = terms.truth(false);
        for (Parameter parameter : function.parameters()) {
            Variable variable = parameter.variable();
            values.put(variable, promised(environment.input(variable), variable.type(), parameter.attributes()));
        }
        for (Block block : function.blocks()) {
            if (!label.isEmpty()) {
                enter(block);
            }
            label = block.label();
            block.instructions().forEach(this::lanes);
            timesAtExit.put(label, time);
        }
    }

    private void enter(Block block) {
        reached = terms.truth(false);
        incoming(block.label()).forEach((from, taken) -> {
            Term then = requireNonNull(timesAtExit.get(from));
            time = reached.isZeroConstant() ? then : taken.ite(then, time);
            reached = reached.or(taken);
        });
    }

    private Memory.Moment now() {
        return new Memory.Moment(reached, time);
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

    List<Access> accesses() {
        return accesses;
    }

    Memory memory() {
        return memory;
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
            checked.forEach(
                    pointer -> undefinedIf(memory.faults(pointer, time, attributes.dereferenceable(), 1, false)));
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
                Lane pointer = in.getFirst().getFirst();
                boolean noundef = instruction.resultAttributes().noundef();
                List<Lane> loaded = memory.load(now(), pointer, instruction.type(), noundef);
                access(instruction, pointer, environment.layout().storeSize(instruction.type()), false);
                yield loaded;
            }
            default -> instruction.op().hasEffect() ? effect(instruction, in) : super.instruction(instruction, in);
        };
    }

    private void access(Instruction instruction, Lane pointer, int bytes, boolean writes) {
        int align = instruction.numbers().isEmpty() ? 1 : instruction.numbers().getFirst();
        faults.add(memory.faults(pointer, time, bytes, align, writes));
        undefinedIf(faults.getLast());
        Region object = environment.regionOf(pointer);
        List<String> tags =
                instruction.resultAttributes().texts(Annotation.Kind.ALIASING).toList();
        for (boolean onStack : List.of(false, true)) {
            Term there = onStack ? object.local() : object.local().not();
            if (!there.isZeroConstant()) {
                Memory.Moment moment = new Memory.Moment(reached.and(there), time);
                accesses.add(new Access(moment, pointer.bits(), bytes, object.origin(), onStack, writes, tags));
            }
        }
    }

    /** Runs a memset, memcpy or memmove. The ranges of a memcpy must be equal or apart. */
    private void fill(Instruction call, List<Lane> in) {
        Lane to = in.get(0);
        Lane from = in.get(1);
        Lane length = in.get(2);
        undefinedIf(length.poison());
        int bytes = Memory.blockSize(length.bits());
        if (bytes == 0) {
            return;
        }
        access(call, to, bytes, true);
        if (call.op() == Op.MEMSET) {
            memory.set(now(), to, from, bytes);
            return;
        }
        access(call, from, bytes, false);
        if (call.op() == Op.MEMCPY) {
            Term distance = to.bits().sub(from.bits()).abs();
            Term sameSpace = environment
                    .regionOf(to)
                    .local()
                    .eq(environment.regionOf(from).local());
            undefinedIf(sameSpace.and(distance.isNonZero()).and(distance.ult(distance.like(bytes))));
        }
        memory.copy(now(), to, from, bytes);
    }

    private List<Lane> effect(Instruction instruction, List<List<Lane>> in) {
        List<Lane> first = in.isEmpty() ? List.of() : in.getFirst();
        switch (instruction.op()) {
            case ASSUME ->
                undefinedIf(first.getFirst().poison().or(first.getFirst().bits().not()));
            case UNREACHABLE -> undefinedIf(terms.truth(true));
            case STORE -> {
                requireNoStackAddress(first);
                Type type = instruction.operand(0).type();
                memory.store(now(), in.get(1).getFirst(), type, first);
                access(instruction, in.get(1).getFirst(), environment.layout().storeSize(type), true);
            }
            case RET -> {
                requireNoStackAddress(first);
                List<Lane> value = promised(first, function.returnType(), function.returnAttributes());
                result = result.isEmpty() ? value : merge(value, reached, result);
                returned = returned.or(reached);
            }
            case BR, SWITCH -> jump(instruction, in.stream().map(List::getFirst).toList());
            case MEMSET, MEMCPY, MEMMOVE ->
                fill(instruction, in.stream().map(List::getFirst).toList());
            default -> throw withoutMeaning(instruction.op());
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

    /** The callee may write or free memory, and may not return. The n-th calls that both sides make do the same. */
    private List<Lane> call(Instruction instruction, List<Lane> arguments) {
        requireNoStackAddress(arguments);
        Unmodelled.knownOf(instruction).ifPresent(known -> doubts.add(known, reached));
        Memory.Moment start = now();
        calls.add(new Call(instruction, start, arguments, memory.state()));
        time = time.add(1);
        memory.clobber(now());
        reached = reached.and(environment.lookUp("stops", 0, start.time()).not());
        return withFastMath(instruction, environment.result(instruction.type(), start.time()));
    }
}
