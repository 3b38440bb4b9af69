package dev.foldsmith.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Undef may take another value each time it is read. A target that reads each input along one path, and never where
 * undef itself is undefined behaviour, sees one value of each, so a proof without undef covers it. What it
 * stores may be read back, which is a second path. So is a loop's next iteration.
 */
public final class Freezes {
    private Freezes() {}

    /**
     * The inputs and loaded values that a proof without undef does not cover. A freeze in the source chooses once, but such
     * a proof may let it choose anew for each value of any input.
     */
    public static List<Value> exposed(Pair pair) {
        Set<Value> pinned = new HashSet<>();
        if (!choosing(pair.source()).isEmpty()) {
            pinned.addAll(Graph.values(pair.target().instructions()).stream()
                    .filter(Freezes::mayBeUndef)
                    .toList());
        }
        return exposed(pair, pinned);
    }

    /**
     * The claim in which each freeze of the source chooses what one of the target does, which no other input affects. Where
     * it is present, its proof covers undef.
     */
    public static Optional<Claim> sharingChoices(Claim claim) {
        Pair pair = claim.pair();
        Numbering numbering = new Numbering();
        Map<Value, Value> shared = new HashMap<>();
        List<Parameter> choices = new ArrayList<>();
        List<Value> facts = new ArrayList<>();
        for (Instruction freeze : choosing(pair.source())) {
            Value frozen = freeze.operand(0);
            Optional<Instruction> twin = freezes(pair.target()).stream()
                    .filter(each -> numbering.share(each.operand(0)).equals(numbering.share(frozen)))
                    .findFirst();
            if (twin.isEmpty()
                    || !Graph.instructions(frozen).stream()
                            .allMatch(each ->
                                    each.op().isPure() && each.type().scalar().isInteger())) {
                return Optional.empty();
            } else if (!shared.containsKey(twin.get())) {
                Variable choice = Variable.symbol("choice " + choices.size(), freeze.type());
                choices.add(Parameter.of(choice));
                shared.put(twin.get(), choice);
                if (frozen instanceof Variable && frozen.type().isInteger()) {
                    facts.add(Instruction.compare(Relation.EQ, frozen, choice));
                }
            }
            shared.put(freeze, shared.get(twin.get()));
        }
        Substitution sharing = Substitution.of(shared);
        return exposed(pair, new HashSet<>()).isEmpty()
                ? Optional.of(
                        claim.withPair(pair.map(each -> sharing.apply(each).adding(choices)))
                                .given(facts))
                : Optional.empty();
    }

    /** The freezes whose operand may be poison or undef. */
    private static List<Instruction> choosing(Function source) {
        return source.instructions(
                each -> each.op() == Op.FREEZE && !defined(source).contains(each.operand(0)));
    }

    /** @param pinned what the target may read only through a freeze, besides what the source freezes */
    private static List<Value> exposed(Pair pair, Set<Value> pinned) {
        freezes(pair.source()).forEach(freeze -> pinned.addAll(Graph.inputs(freeze)));
        if (freezesWhatItReads(pair.source())) {
            pinned.addAll(pair.target().instructions(Freezes::mayBeUndef));
            pair.source().instructions().stream()
                    .filter(each -> each.op().writesMemory())
                    .forEach(write -> pinned.addAll(Graph.inputs(write)));
        }
        Set<Value> defined = defined(pair.source());
        Map<Value, Integer> paths = new LinkedHashMap<>();
        Function target = pair.target();
        WellDefined wellDefined = new WellDefined(pair);
        Map<Instruction, Integer> homes = new HashMap<>();
        for (int i = 0; i < target.blocks().size(); i++) {
            for (Instruction instruction : target.blocks().get(i).instructions()) {
                // What several blocks list runs in each, so only the entry's demands count for it.
                homes.merge(instruction, i, (_, _) -> 0);
            }
        }
        boolean readLater = false;
        boolean loops = target.hasLoop();
        for (Instruction instruction : target.instructions().reversed()) {
            Op op = instruction.op();
            boolean once = op.hasEffect() || op == Op.FREEZE || op == Op.LOAD;
            int reads = Math.max(once ? 1 : paths.getOrDefault(instruction, 0), op.isDivision() ? 1 : 0);
            for (int i = 0; i < instruction.operands().size(); i++) {
                Value operand = instruction.operand(i);
                boolean unfrozen = op != Op.FREEZE && pinned.contains(operand);
                boolean twice = unfrozen
                        || (loops && !(op == Op.FREEZE && homes.getOrDefault(instruction, 0) == 0))
                        || repeatsLane(instruction)
                        || (op == Op.STORE && readLater)
                        || op == Op.MEMSET
                        || (op == Op.CALL && instruction.readsMemory())
                        || isStrict(target, instruction, i);
                boolean settled = op != Op.PHI && wellDefined.holds(operand, homes.getOrDefault(instruction, 0));
                paths.merge(operand, settled ? 0 : twice ? 2 : reads, (a, b) -> Math.min(2, a + b));
            }
            readLater |= instruction.readsMemory();
        }
        return paths.keySet().stream()
                .filter(value -> paths.getOrDefault(value, 0) > 1 && !defined.contains(value) && mayBeUndef(value))
                .toList()
                .reversed();
    }

    /** Whether a freeze depends on a load or a call, so that it may fix any value that came through memory. */
    public static boolean freezesWhatItReads(Function function) {
        return Graph.instructions(freezes(function)).stream().anyMatch(Freezes::mayBeUndef);
    }

    private static List<Instruction> freezes(Function function) {
        return function.instructions(each -> each.op() == Op.FREEZE);
    }

    /** Whether it is a shuffle that may pick one lane twice, and so reads that lane twice. */
    public static boolean repeatsLane(Instruction shuffle) {
        if (shuffle.op() != Op.SHUFFLEVECTOR) {
            return false;
        }
        List<Integer> picks =
                shuffle.numbers().stream().filter(lane -> lane >= 0).toList();
        return shuffle.detail() instanceof OpenMask || Set.copyOf(picks).size() < picks.size();
    }

    private static boolean mayBeUndef(Value value) {
        return value instanceof Instruction instruction
                ? (instruction.op() == Op.LOAD || instruction.op() == Op.CALL)
                        && !instruction.resultAttributes().noundef()
                : value instanceof Variable variable && !variable.constant();
    }

    /** Whether an undef operand there is undefined behaviour, whatever values it may take. */
    public static boolean isStrict(Function function, Instruction instruction, int index) {
        return instruction.operandAttributes(index).isWellDefined()
                || instruction.resultAttributes().noundef()
                || switch (instruction.op()) {
                    case BR, SWITCH, ASSUME, LOAD, MEMCPY, MEMMOVE -> true;
                    case STORE -> index == 1;
                    case MEMSET -> index == 0;
                    case RET -> function.returnAttributes().isWellDefined();
                    case CALL ->
                        instruction.isIndirectCall()
                                && index == instruction.operands().size() - 1;
                    default -> false;
                };
    }

    /** The inputs that cannot be undef where the source is defined. */
    private static Set<Value> defined(Function source) {
        Set<Value> defined = new HashSet<>();
        source.parameters().stream()
                .filter(parameter -> parameter.attributes().noundef())
                .forEach(parameter -> defined.add(parameter.variable()));
        strictOperands(source, source.blocks().getFirst()).forEach(operand -> defined.add(withoutOffsets(operand)));
        return defined;
    }

    /** What a block needs to be well defined whenever it runs. A call may never return. */
    static List<Value> strictOperands(Function function, Block block) {
        List<Value> strict = new ArrayList<>();
        for (Instruction instruction : block.instructions()) {
            for (int i = 0; i < instruction.operands().size(); i++) {
                if (!instruction.resultAttributes().noundef()
                        && isStrict(function, instruction, i)
                        && (!mayMoveNothing(instruction)
                                || instruction.operandAttributes(i).isWellDefined())) {
                    strict.add(instruction.operand(i));
                }
            }
            if (instruction.op() == Op.CALL) {
                break;
            }
        }
        return strict;
    }

    /** LangRef asks nothing of the addresses where the length is zero. */
    private static boolean mayMoveNothing(Instruction instruction) {
        return Set.of(Op.MEMSET, Op.MEMCPY, Op.MEMMOVE).contains(instruction.op())
                && !(instruction.operand(2) instanceof Literal length && !length.is(0));
    }

    private static Value withoutOffsets(Value value) {
        return value instanceof Instruction step
                        && step.op() == Op.GETELEMENTPTR
                        && step.operand(1).isConstant()
                ? withoutOffsets(step.operand(0))
                : value;
    }

    /** The target, reading each exposed value through one freeze. */
    public static Function insert(Pair pair) {
        Set<Value> exposed = new HashSet<>(exposed(pair));
        Map<Value, Value> inputs = new LinkedHashMap<>();
        pair.target().variables().stream()
                .filter(exposed::contains)
                .forEach(input -> inputs.put(input, Instruction.of(Op.FREEZE, input)));
        Function target = pair.target()
                .prepend(inputs.values().stream().map(Instruction.class::cast).toList());
        List.copyOf(inputs.values()).forEach(freeze -> inputs.put(freeze, freeze));
        Substitution.Step freezing =
                (original, rebuilt) -> exposed.contains(original) ? Instruction.of(Op.FREEZE, rebuilt) : rebuilt;
        return new Substitution(inputs, type -> type, freezing).apply(target).withParameters(target.parameters());
    }
}
