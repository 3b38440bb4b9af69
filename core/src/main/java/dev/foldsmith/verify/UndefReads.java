package dev.foldsmith.verify;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Assumptions;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.PointerUses;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes a function's {@code undef} constants as choices. Each read of one, or of a value that is computed from one,
 * chooses anew, so it gets its own copy of that computation. A value that must be well defined is computed twice, and the
 * two must agree.
 *
 * <p>Where a copy is not possible, reads share one choice. The result then does only some of what the function may: as a
 * source it can still prove, and as a target it can still refute.
 */
final class UndefReads {
    /** A chain that reads each value twice doubles with each link. */
    private static final int MAX_COPIES = 200;

    private final Function function;
    private final boolean target;
    private final boolean showsTwice;
    private final Map<Value, Value> done = new HashMap<>();
    private final Set<Value> varying = new HashSet<>();
    private final Set<Value> taken = new HashSet<>();
    private final Set<Value> uninitialized = new HashSet<>();
    private final Map<String, List<Instruction>> bodies = new HashMap<>();
    private int copies;
    private boolean chooses;
    private boolean exact = true;

    /** Whether a caller or a callee gets a value that varies, and so may read it again. */
    private boolean shows;

    private final Function result;

    /** @param showsTwice whether the result and each opaque call's arguments are given twice */
    private UndefReads(Function function, boolean target, boolean showsTwice) {
        this.function = function;
        this.target = target;
        this.showsTwice = showsTwice;
        List<Block> blocks = function.blocks().stream().map(this::block).toList();
        Type type = function.returnType();
        this.result = new Function(
                function.parameters(),
                doublesResult() ? new Type.Struct(List.of(type, type), false) : type,
                function.returnAttributes(),
                blocks);
    }

    /**
     * A source must match all that a varying result may be with one choice of its freezes. A single read cannot prove that,
     * and it takes a second one to refute it.
     */
    static List<Restatement> restate(Claim claim) {
        Pair pair = claim.pair();
        UndefReads source = new UndefReads(pair.source(), false, false);
        UndefReads target = new UndefReads(pair.target(), true, false);
        if (!source.chooses && !target.chooses) {
            return List.of();
        }
        Claim once = claim.withPair(new Pair(source.result, target.result, pair.layout()));
        if (!target.shows || !pair.source().has(UndefReads::choosesOnce)) {
            return List.of(new Restatement(once, target.exact, source.exact));
        }
        List<Restatement> both = new ArrayList<>(List.of(new Restatement(once, false, source.exact)));
        if (pair.source().returnAttributes().equals(pair.target().returnAttributes())
                && !pair.has(each -> each.isIndirectCall()
                        || each.resultAttributes()
                                .texts(Annotation.Kind.VARIADIC)
                                .findAny()
                                .isPresent())) {
            UndefReads twice = new UndefReads(pair.source(), false, true);
            both.add(new Restatement(
                    claim.withPair(
                            new Pair(twice.result, new UndefReads(pair.target(), true, true).result, pair.layout())),
                    false,
                    twice.exact));
        }
        return both;
    }

    private static boolean choosesOnce(Instruction instruction) {
        Op op = instruction.op();
        return MaskProof.chooses(instruction)
                && (op.isPure()
                        || op == Op.FREEZE
                        || !instruction.flags().isEmpty()
                        || Builtin.of(instruction).isPresent());
    }

    private boolean doublesResult() {
        return showsTwice && !function.returnType().equals(Type.VOID);
    }

    private Block block(Block block) {
        List<Instruction> body = new ArrayList<>();
        bodies.put(block.label(), body);
        for (Instruction instruction : block.instructions()) {
            Op op = instruction.op();
            List<Value> operands = new ArrayList<>();
            for (int i = 0; i < instruction.operands().size(); i++) {
                operands.add(operand(instruction, i, body));
            }
            if (op == Op.RET && doublesResult()) {
                Type type = function.returnType();
                operands.set(
                        0,
                        new Value.Aggregate(
                                new Type.Struct(List.of(type, type), false),
                                List.of(operands.getFirst(), read(instruction.operand(0), body))));
            } else if (showsTwice && instruction.isOpaqueCall()) {
                instruction.operands().forEach(argument -> operands.add(read(argument, body)));
            }
            body.add(instruction.withOperands(operands));
            done.put(instruction, body.getLast());
            boolean passesOn = op.isPure()
                    || op == Op.PHI
                    || (op == Op.CALL
                            && (!instruction.isOpaqueCall()
                                    || instruction.attributes().stream().anyMatch(each -> each.has("returned"))));
            if (passesOn && instruction.operands().stream().anyMatch(this::varies)) {
                varying.add(instruction);
                exact &= !instruction.resultAttributes().isWellDefined()
                        && !instruction.readsMemory()
                        && !Freezes.repeatsLane(instruction);
            } else if (!target && op == Op.LOAD && isNeverWritten(instruction.operand(0))) {
                uninitialized.add(instruction);
                exact = false;
            }
        }
        return new Block(block.label(), body);
    }

    /** For LangRef such a slot holds undef, and for Alive2 poison. */
    private boolean isNeverWritten(Value address) {
        return address instanceof Instruction slot
                && slot.op() == Op.ALLOCA
                && PointerUses.of(function, slot).equals(Set.of(PointerUses.Use.READ));
    }

    private Value operand(Instruction user, int index, List<Instruction> body) {
        Value operand = user.operand(index);
        Op op = user.op();
        if (!varies(operand) || (op == Op.STORE && index == 0 && operand instanceof Value.Undef)) {
            return done.getOrDefault(operand, operand);
        } else if (op == Op.PHI) {
            List<Instruction> from = requireNonNull(bodies.get(user.names().get(index)));
            return read(operand, from.subList(0, from.size() - 1));
        }
        Value first = read(operand, body);
        if (op.writesMemory() && op != Op.CALL && !(op == Op.STORE && index == 1)) {
            shows = true;
            exact &= target && op == Op.STORE && !function.has(Instruction::readsMemory);
        } else if (user.operandAttributes(index).isWellDefined()
                || Freezes.isStrict(function, user.withAttributes(List.of()), index)) {
            body.add(Instruction.assume(Assumptions.same(first, read(operand, body))));
        } else {
            shows |= op == Op.RET || op == Op.CALL;
        }
        return first;
    }

    private boolean varies(Value value) {
        return value instanceof Value.Undef
                || varying.contains(value)
                || uninitialized.contains(value)
                || (value instanceof Value.Aggregate
                        && value.operands().stream().anyMatch(this::varies));
    }

    /** The first read of an instruction takes the instruction itself, and each later one a copy. */
    private Value read(Value value, List<Instruction> body) {
        if (value instanceof Value.Undef || uninitialized.contains(value)) {
            chooses = true;
            body.add(Instruction.of(Op.FREEZE, new Value.Poison(value.type())));
            return body.getLast();
        } else if (value instanceof Value.Aggregate(Type type, List<Value> elements)) {
            return new Value.Aggregate(
                    type, elements.stream().map(each -> read(each, body)).toList());
        } else if (value instanceof Instruction instruction && varying.contains(value) && !taken.add(value)) {
            if (instruction.op().isPure() && !MaskProof.chooses(instruction) && ++copies <= MAX_COPIES) {
                body.add(instruction.withOperands(instruction.operands().stream()
                        .map(each -> read(each, body))
                        .toList()));
                return body.getLast();
            }
            exact = false;
        }
        return done.getOrDefault(value, value);
    }
}
