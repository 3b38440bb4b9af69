package dev.foldsmith.ir;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Each value comes before its users, and each block after all that branch to it, but for the branches back of {@link Loops}. */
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

    /** The attributes of the result, then those of each parameter. */
    public Stream<Attributes> signatureAttributes() {
        return Stream.concat(Stream.of(returnAttributes), parameters.stream().map(Parameter::attributes));
    }

    public List<Instruction> instructions() {
        return blocks.size() == 1
                ? blocks.getFirst().instructions()
                : blocks.stream()
                        .flatMap(block -> block.instructions().stream())
                        .toList();
    }

    public List<Instruction> instructions(Predicate<Instruction> test) {
        return instructions().stream().filter(test).toList();
    }

    public boolean has(Predicate<Instruction> test) {
        return instructions().stream().anyMatch(test);
    }

    public boolean has(Op op) {
        return has(each -> each.op() == op);
    }

    public boolean hasLoop() {
        return blocks.size() > 1 && !Loops.headers(this).isEmpty();
    }

    public boolean writesMemory() {
        return has(each -> each.op().writesMemory());
    }

    /** The returned value, where the function is one block that returns one. */
    public Optional<Value> result() {
        return blocks.size() == 1
                ? blocks.getFirst().terminator().operands().stream().findFirst()
                : Optional.empty();
    }

    public List<Instruction> assumes() {
        return instructions(each -> each.op() == Op.ASSUME);
    }

    /** How many instructions run at run time: not constant arithmetic, assumes and what feeds only them, or freezes. */
    public int size() {
        List<Instruction> effects = instructions(each -> each.op().hasEffect() && each.op() != Op.ASSUME);
        return (int) Graph.instructions(effects).stream()
                .filter(instruction ->
                        !instruction.isConstant() && instruction.op() != Op.FREEZE && instruction.op() != Op.CARRY)
                .count();
    }

    public Function withParameters(List<Parameter> others) {
        return new Function(others, returnType, returnAttributes, blocks);
    }

    public Function adding(List<Parameter> more) {
        return withParameters(Stream.concat(parameters.stream(), more.stream()).toList());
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
            changed.add(block.keeping(each -> !entry.contains(each)));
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
    public Function keeping(Predicate<Instruction> effects) {
        List<Instruction> kept = instructions(each -> each.op().hasEffect() && effects.test(each));
        Set<Instruction> live = new HashSet<>(Graph.instructions(kept));
        return withBlocks(
                blocks.stream().map(block -> block.keeping(live::contains)).toList());
    }
}
