package dev.foldsmith.ir;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A loop-free function. Each block comes after all that branch to it, and each value before its users. */
public record Function(List<Parameter> parameters, Type returnType, Attributes returnAttributes, List<Block> blocks) {
    public static final String ENTRY = "entry";

    /** A one-block function that runs the effects in order and returns the value. */
    public static Function returning(List<Parameter> parameters, List<Instruction> effects, Value result) {
        List<Value> roots = new ArrayList<>(effects);
        roots.add(Instruction.of(Op.RET, Type.VOID, Detail.NONE, result));
        return new Function(
                parameters, result.type(), Attributes.NONE, List.of(new Block(ENTRY, Graph.instructions(roots))));
    }

    public List<Variable> variables() {
        return parameters.stream().map(Parameter::variable).toList();
    }

    public List<Instruction> instructions() {
        return blocks.size() == 1
                ? blocks.getFirst().instructions()
                : blocks.stream()
                        .flatMap(block -> block.instructions().stream())
                        .toList();
    }

    public boolean has(Op op) {
        return instructions().stream().anyMatch(instruction -> instruction.op() == op);
    }

    public boolean writesMemory() {
        return instructions().stream().anyMatch(instruction -> instruction.op().writesMemory());
    }

    /** The returned value, where the function is one block that returns one. */
    public Optional<Value> result() {
        return blocks.size() == 1
                ? blocks.getFirst().terminator().operands().stream().findFirst()
                : Optional.empty();
    }

    public List<Instruction> assumes() {
        return instructions().stream()
                .filter(instruction -> instruction.op() == Op.ASSUME)
                .toList();
    }

    /** How many instructions run at run time: not constant arithmetic, assumes and what feeds only them, or freezes. */
    public int size() {
        List<Instruction> effects = instructions().stream()
                .filter(instruction -> instruction.op().hasEffect() && instruction.op() != Op.ASSUME)
                .toList();
        return (int) Graph.instructions(effects).stream()
                .filter(instruction -> !instruction.isConstant() && instruction.op() != Op.FREEZE)
                .count();
    }

    public Function withParameters(List<Parameter> others) {
        return new Function(others, returnType, returnAttributes, blocks);
    }

    public Function withReturnAttributes(Attributes attributes) {
        return new Function(parameters, returnType, attributes, blocks);
    }

    public Function withBlocks(List<Block> others) {
        return new Function(parameters, returnType, returnAttributes, others);
    }

    /** This function with the effects, and what they compute, run first. */
    public Function prepend(List<Instruction> effects) {
        Set<Instruction> entry = new LinkedHashSet<>(Graph.instructions(effects));
        List<Block> changed = new ArrayList<>();
        for (Block block : blocks.subList(1, blocks.size())) {
            changed.add(new Block(
                    block.label(),
                    block.instructions().stream()
                            .filter(each -> !entry.contains(each))
                            .toList()));
        }
        entry.addAll(blocks.getFirst().instructions());
        changed.addFirst(new Block(blocks.getFirst().label(), List.copyOf(entry)));
        return withBlocks(changed);
    }

    /** This function without the instructions that no effect depends on. */
    public Function withoutDeadCode() {
        return keeping(instruction -> true);
    }

    public Function withoutAssumes() {
        return keeping(instruction -> instruction.op() != Op.ASSUME);
    }

    /** This function with only the effects that pass the test, and what they depend on. */
    public Function keeping(java.util.function.Predicate<Instruction> effects) {
        Set<Instruction> live = new HashSet<>(Graph.instructions(instructions().stream()
                .filter(each -> each.op().hasEffect() && effects.test(each))
                .toList()));
        return withBlocks(blocks.stream()
                .map(block -> new Block(
                        block.label(),
                        block.instructions().stream().filter(live::contains).toList()))
                .toList());
    }
}
