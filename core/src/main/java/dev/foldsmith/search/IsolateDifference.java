package dev.foldsmith.search;

import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Numbering;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where two functions have the same blocks and effects and differ in one operand, the fold is that operand's alone:
 *
 * <pre>{@code br c, A, B; A: store f(load p), q  =>  br c, A, B; A: store g(load p), q}</pre>
 *
 * becomes {@code assume(c); f(x) => g(x)}. Loads, phis and calls that both sides share become inputs.
 */
final class IsolateDifference {
    private final Pair pair;
    private final Map<Value, Value> inputs = new LinkedHashMap<>();
    private final Numbering numbering = new Numbering();
    private final Substitution shared;

    private record Difference(Value source, Value target, String block) {}

    private IsolateDifference(Pair pair) {
        this.pair = pair;
        this.shared = Substitution.each((original, rebuilt) -> {
            Value input = inputs.get(original);
            return input != null
                    ? input
                    : rebuilt instanceof Instruction instruction
                            ? numbering.number(instruction, instruction.op().isPure() ? "" : original)
                            : rebuilt;
        });
    }

    static Optional<Pair> of(Pair pair) {
        boolean plain = pair.source().result().isPresent() && !pair.source().writesMemory();
        return plain || pair.source().blocks().size() != pair.target().blocks().size()
                ? Optional.empty()
                : new IsolateDifference(pair).isolate();
    }

    private Optional<Pair> isolate() {
        List<Difference> differences = new ArrayList<>();
        for (int index = 0; index < pair.source().blocks().size(); index++) {
            Block block = pair.source().blocks().get(index);
            List<Instruction> ours = pinned(block);
            List<Instruction> theirs = pinned(pair.target().blocks().get(index));
            if (ours.size() != theirs.size()) {
                return Optional.empty();
            }
            for (int i = 0; i < ours.size(); i++) {
                Instruction source = ours.get(i);
                Instruction target = theirs.get(i);
                if (!source.isLike(target)
                        || source.operands().size() != target.operands().size()) {
                    return Optional.empty();
                }
                for (int operand = 0; operand < source.operands().size(); operand++) {
                    Value before = shared.apply(source.operand(operand));
                    Value after = shared.apply(target.operand(operand));
                    if (!before.equals(after)) {
                        differences.add(new Difference(before, after, home(source.operand(operand), block.label())));
                    }
                }
                Variable input = Variable.value("input " + inputs.size(), source.type());
                inputs.put(source, input);
                inputs.put(target, input);
            }
        }
        if (differences.isEmpty()) {
            return Optional.empty();
        }
        Value before = differences.getFirst().source();
        Value after = differences.getFirst().target();
        boolean single = differences.stream()
                .allMatch(each -> each.source().equals(before) && each.target().equals(after));
        return single && before instanceof Instruction && before.type().equals(after.type())
                ? Optional.of(pairOf(differences.getFirst()))
                : Optional.empty();
    }

    private static List<Instruction> pinned(Block block) {
        return block.instructions().stream()
                .filter(each -> !each.op().isPure() && each.op() != Op.FREEZE && each.op() != Op.ASSUME)
                .toList();
    }

    private String home(Value value, String otherwise) {
        return pair.source().blocks().stream()
                .filter(block -> block.instructions().stream().anyMatch(value::equals))
                .map(Block::label)
                .findFirst()
                .orElse(otherwise);
    }

    private Pair pairOf(Difference difference) {
        List<Instruction> assumes = new ArrayList<>();
        knownIn(difference.block()).forEach(condition -> assumes.add(Instruction.assume(condition)));
        List<Parameter> parameters = new ArrayList<>(pair.source().parameters());
        inputs.values().stream()
                .distinct()
                .filter(input -> !(input.type() instanceof Type.None))
                .forEach(input -> parameters.add(Parameter.of((Variable) input)));
        return new Pair(
                Function.returning(parameters, assumes, difference.source()),
                Function.returning(Parameter.withoutAttributes(parameters), List.of(), difference.target()),
                pair.layout());
    }

    /** The assumes and branch conditions on the one way into a block. */
    private List<Value> knownIn(String label) {
        List<Value> known = new ArrayList<>();
        List<Block> predecessors = pair.source().blocks().stream()
                .filter(block -> block.terminator().names().contains(label))
                .toList();
        if (predecessors.size() == 1) {
            known.addAll(knownIn(predecessors.getFirst().label()));
            Instruction branch = predecessors.getFirst().terminator();
            if (branch.op() == Op.BR && new HashSet<>(branch.names()).size() == 2) {
                Value condition = shared.apply(branch.operand(0));
                known.add(
                        branch.names().getFirst().equals(label)
                                ? condition
                                : condition instanceof Instruction test && test.detail() instanceof Relation relation
                                        ? test.withDetail(relation.negated())
                                        : Instruction.not(condition));
            }
        }
        pair.source().blocks().stream()
                .filter(block -> block.label().equals(label))
                .flatMap(block -> block.instructions().stream())
                .filter(each -> each.op() == Op.ASSUME)
                .forEach(assume -> known.add(shared.apply(assume.operand(0))));
        return known;
    }
}
