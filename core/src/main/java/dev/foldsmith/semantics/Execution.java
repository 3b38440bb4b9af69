package dev.foldsmith.semantics;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.MemoryEffects;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Refusal;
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
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lowers a whole function: control flow, memory and calls, in addition to its values. */
public class Execution extends Lowering {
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
    private final Map<String, Term> ranksAtExit = new HashMap<>();
    private final Unmodelled unmodelled;
    private final List<Call> calls = new ArrayList<>();
    private final List<Access> accesses = new ArrayList<>();
    private final Function function;
    private Term time;
    private Term rank;
    private Term returned;
    private List<Lane> result = List.of();
    private String label = "";

    /**
     * An opaque call, with what the callee sees: the state of memory, and which stack slots are dead.
     *
     * @param rank how many calls were made before it. An idle one has none, and counts for none.
     */
    record Call(
            Instruction instruction,
            Term guard,
            @Nullable Term rank,
            List<Lane> arguments,
            int state,
            Map<Region, Term> dead) {}

    /** A read or a write, with the names of its aliasing metadata. */
    record Access(
            Memory.Moment moment,
            Term address,
            Term bytes,
            Term origin,
            boolean onStack,
            boolean writes,
            List<String> tags) {
        /** Whether a caller, a callee or another thread could see it. */
        boolean isVisibleWrite() {
            return writes && !onStack;
        }

        Term touches(Term other) {
            return moment.guard().and(other.sub(address).resize(bytes.width()).ult(bytes));
        }
    }

    Execution(Function function, World world, Choices choices, boolean target) {
        super(world.environment(), choices, target);
        this.unmodelled = world.unmodelled();
        this.function = function;
        this.memory = new Memory(environment, world.contents(), world.slots(), doubts, target);
        this.time = environment.start();
        this.rank = time;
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
            ranksAtExit.put(label, rank);
        }
    }

    private void enter(Block block) {
        reached = terms.truth(false);
        incoming(block.label()).forEach((from, taken) -> {
            Term then = requireNonNull(timesAtExit.get(from));
            time = reached.isZeroConstant() ? then : taken.ite(then, time);
            Term made = requireNonNull(ranksAtExit.get(from));
            rank = reached.isZeroConstant() ? made : taken.ite(made, rank);
            reached = reached.or(taken);
        });
    }

    /** Whether all that it could read so far is as the caller left it. */
    boolean seesFirstMemory() {
        return memory.state() == 0 && time.isZeroConstant() && !function.has(Op.ALLOCA);
    }

    Memory.Moment now() {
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

    /** When control goes to a label, which need not be a block's. */
    public Term reaches(String block) {
        return incoming(block).values().stream().reduce(terms.truth(false), Term::or);
    }

    private void branch(String to, Term condition) {
        if (to.equals(label) || timesAtExit.containsKey(to)) {
            throw Refusal.unsupported(0, "a loop in this kind of proof");
        }
        incoming(to).merge(label, reached.and(condition), Term::or);
    }

    @Override
    List<Lane> promised(List<Lane> lanes, Type type, Attributes attributes) {
        List<Lane> checked = super.promised(lanes, type, attributes);
        for (Lane pointer : checked) {
            if (attributes.dereferenceable() > 0) {
                undefinedIf(memory.faults(pointer, time, memory.length(attributes.dereferenceable()), 1, false));
            }
            if (attributes.dereferenceableOrNull() > 0) {
                undefinedIf(pointer.bits()
                        .isNonZero()
                        .and(memory.faults(
                                pointer, time, memory.length(attributes.dereferenceableOrNull()), 1, false)));
            }
        }
        return checked;
    }

    @Override
    List<Lane> instruction(Instruction instruction, List<List<Lane>> in) {
        return switch (instruction.op()) {
            case PHI -> phi(instruction, in);
            case CALL -> {
                List<Lane> arguments = in.stream().flatMap(List::stream).toList();
                yield Builtin.of(instruction)
                        .map(known -> builtin(known, instruction, arguments))
                        .orElseGet(() -> call(instruction, in));
            }
            case ALLOCA -> {
                Lane slot =
                        memory.allocate(instruction, in.getFirst().getFirst().bits(), reached);
                if (Lifetimes.isMarked(function, instruction, Builtin.LIFETIME_START::equals)) {
                    memory.lifetimes().set(environment.regionOf(slot), reached, true);
                }
                yield List.of(slot);
            }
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

    private List<Lane> builtin(Builtin known, Instruction call, List<Lane> in) {
        return switch (known) {
            case ARITHMETIC ->
                super.instruction(
                        Builtin.intrinsic(call), in.stream().map(List::of).toList());
            case FFS -> {
                Term bits = in.getFirst().bits();
                yield List.of(Lane.of(
                        bits.isZero()
                                .ite(bits, bits.count(Term.Kind.CTTZ).add(1))
                                .resize(call.type().bits()),
                        in.getFirst().poison()));
            }
            case MEMCMP, BCMP -> List.of(new Strings(this, call, in).compare(known == Builtin.MEMCMP));
            case STRLEN -> List.of(new Strings(this, call, in).length());
            case LIFETIME_START, LIFETIME_END -> {
                mark(call, in.getFirst(), known == Builtin.LIFETIME_START);
                yield List.of();
            }
        };
    }

    private void mark(Instruction marker, Lane pointer, boolean starts) {
        if (marker.operand(0) instanceof Instruction slot && slot.op() == Op.ALLOCA) {
            memory.mark(reached, environment.regionOf(pointer), starts);
            note(marker, pointer, scalar(slot.operand(0)).bits(), true);
        } else if (!(marker.operand(0) instanceof Value.Poison)) {
            throw Refusal.unsupported(0, "a lifetime marker on what is no alloca");
        }
    }

    private void access(Instruction instruction, Lane pointer, int bytes, boolean writes) {
        access(instruction, pointer, memory.length(bytes), writes);
    }

    void access(Instruction instruction, Lane pointer, Term bytes, boolean writes) {
        int align = instruction.op() == Op.LOAD || instruction.op() == Op.STORE
                ? instruction.numbers().getFirst()
                : 1;
        faults.add(memory.faults(pointer, time, bytes, align, writes));
        undefinedIf(faults.getLast());
        undefinedIf(terms.truth(target && unmodelled.isBreach(instruction)));
        note(instruction, pointer, bytes, writes);
    }

    private void note(Instruction instruction, Lane pointer, Term bytes, boolean writes) {
        Region object = environment.regionOf(pointer);
        List<String> tags =
                instruction.resultAttributes().texts(Annotation.Kind.ALIASING).toList();
        for (boolean onStack : List.of(false, true)) {
            Term there = onStack ? object.local() : object.local().not();
            if (!there.isZeroConstant()) {
                Memory.Moment moment = new Memory.Moment(reached.and(there), time);
                accesses.add(new Access(
                        moment,
                        pointer.bits(),
                        bytes.resize(Math.max(bytes.width(), pointer.bits().width())),
                        object.origin(),
                        onStack,
                        writes,
                        tags));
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
            Term poison = call.op() == Op.MEMSET ? to.poison() : to.poison().or(from.poison());
            doubts.add("no bytes are moved through a poison pointer", reached.and(poison));
            undefinedIf(poison.and(environment.lookUp("a poison pointer is undefined without bytes", 0)));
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
                Type type = instruction.operand(0).type();
                if (instruction.operand(0) instanceof Value.Undef && !environment.refutes()) {
                    memory.erase(
                            now(), in.get(1).getFirst(), environment.layout().storeSize(type));
                } else {
                    memory.store(now(), in.get(1).getFirst(), type, first);
                }
                access(instruction, in.get(1).getFirst(), environment.layout().storeSize(type), true);
            }
            case RET -> {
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

    /**
     * The callee may write or free memory, and may not return, as far as its attributes allow. The n-th calls that both
     * sides make do the same. An idle callee does nothing, and always ends in the same way.
     */
    private List<Lane> call(Instruction instruction, List<List<Lane>> in) {
        Callee callee = new Callee(instruction);
        List<Lane> arguments = in.stream().flatMap(List::stream).toList();
        boolean idle = unmodelled.isIdle(callee);
        unmodelled.knownOf(callee).ifPresent(known -> doubts.add(known, reached));
        if (instruction.isIndirectCall()) {
            undefinedIf(
                    arguments.getLast().poison().or(arguments.getLast().bits().isZero()));
        }
        calls.add(new Call(
                instruction,
                reached,
                idle ? null : rank,
                arguments,
                memory.state(),
                memory.lifetimes().exposed()));
        Term key = idle ? rank.like(-1) : rank;
        if (!idle) {
            rank = rank.add(1);
            write(callee, arguments);
        }
        Term stops = environment.lookUp("stops", 0, key);
        undefinedIf(stops.ite(terms.truth(callee.continues()), terms.truth(callee.is("noreturn"))));
        doubts.add(
                "@" + callee.name() + " does not return",
                reached.and(stops)
                        .and(terms.truth(callee.is("willreturn") || (idle && unmodelled.mustProgress(callee)))));
        reached = reached.and(stops.not());
        List<Lane> result = environment.result(instruction.type(), key);
        OptionalInt returned = callee.returnedArgument();
        if (returned.isPresent()) {
            List<Lane> given = in.get(returned.getAsInt());
            for (int i = 0; !target && i < given.size(); i++) {
                undefinedIf(given.get(i).isRefinedBy(result.get(i)).not());
            }
            result = given;
        }
        return withFastMath(instruction, result);
    }

    /** A pointer from a number may lead an argument to any object. */
    private void write(Callee callee, List<Lane> arguments) {
        if (!callee.writes()) {
            return;
        }
        time = rank;
        boolean throughArguments = callee.writes(MemoryEffects.Place.ARGUMENTS);
        if (callee.writesAnywhere() || (throughArguments && function.has(Op.INTTOPTR))) {
            memory.clobber(now(), _ -> terms.truth(true));
        } else if (throughArguments) {
            memory.clobber(
                    now(),
                    address -> arguments.stream()
                            .map(argument -> environment.regionOf(argument).contains(address))
                            .reduce(terms.truth(false), Term::or));
        }
    }
}
