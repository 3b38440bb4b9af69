package dev.foldsmith.worker;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Value;
import dev.foldsmith.syntax.Printer;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells a pair that is no fold, because its target runs the very instructions of its source. */
final class Sameness {
    private Sameness() {}

    /** Why there is nothing to fold. Empty where the two sides differ. */
    static Optional<String> of(Pair pair) {
        if (pair.source().size() != pair.target().size()
                || !essence(pair.source(), pair.layout()).equals(essence(pair.target(), pair.layout()))) {
            return Optional.empty();
        }
        String unused = Stream.concat(unused(pair.source(), "source"), unused(pair.target(), "target"))
                .collect(joining(", "));
        String aside = !unused.isEmpty()
                ? "without dead code (" + unused + ") "
                : pair.source().assumes().size() != pair.target().assumes().size()
                        ? "without assumes "
                        : signature(pair.source()).equals(signature(pair.target()))
                                ? ""
                                : "but for the attributes of parameters and results, ";
        return Optional.of(aside + "the source equals the target, so there is nothing to fold");
    }

    /** The instructions that a rewrite would keep, in an order that does not depend on how they were listed. */
    private static String essence(Function function, Layout layout) {
        Function live = function.withoutAssumes();
        Function plain = live.withBlocks(live.blocks().stream()
                        .map(block -> ordered(block, live.writesMemory()))
                        .toList())
                .withParameters(live.variables().stream().map(Parameter::of).toList())
                .withReturnAttributes(Attributes.NONE);
        return new Printer(layout).add("", plain).toString();
    }

    /** A load's place matters only where something writes. */
    private static Block ordered(Block block, boolean writes) {
        Set<Instruction> own = Set.copyOf(block.instructions());
        Stream<Instruction> placed = block.instructions().stream()
                .filter(each -> writes ? !each.op().isPure() : each.op().hasEffect());
        return new Block(
                block.label(),
                Graph.instructions(Stream.concat(placed, block.instructions().stream())
                                .toList())
                        .stream()
                        .filter(own::contains)
                        .toList());
    }

    private static Stream<String> unused(Function function, String side) {
        Set<Value> used = new HashSet<>(function.withoutDeadCode().instructions());
        function.instructions().forEach(instruction -> used.addAll(instruction.operands()));
        return function.instructions().stream()
                .filter(instruction -> !used.contains(instruction))
                .map(instruction -> "the " + side + "'s " + instruction.op().keyword() + " is unused")
                .distinct();
    }

    private static List<Attributes> signature(Function function) {
        return Stream.concat(
                        Stream.of(function.returnAttributes()),
                        function.parameters().stream().map(Parameter::attributes))
                .toList();
    }
}
