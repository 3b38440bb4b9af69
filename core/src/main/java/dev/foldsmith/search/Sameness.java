package dev.foldsmith.search;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Numbering;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Value;
import dev.foldsmith.semantics.Folder;
import dev.foldsmith.syntax.Printer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells a pair that is no fold: its sides differ only in what the search cleans away before it starts. */
public final class Sameness {
    private Sameness() {}

    /** Why there is nothing to fold in a pair of concrete types. Empty where the two sides differ. */
    public static Optional<String> of(Pair pair) {
        Pair live = pair.map(Function::withoutAssumes);
        Pair clean = live.map(function ->
                new Numbering().share(Folder.function(function, pair.layout())).withoutDeadCode());
        if (!isSame(clean)) {
            return Optional.empty();
        }
        List<String> asides = new ArrayList<>();
        String unused = Stream.concat(unused(pair.source(), "source"), unused(pair.target(), "target"))
                .collect(joining(", "));
        if (!unused.isEmpty()) {
            asides.add("dead code (" + unused + ")");
        }
        if (pair.has(Op.ASSUME)) {
            asides.add("assumes");
        }
        if (!isSame(live)) {
            asides.add("repeated instructions and arithmetic on literals");
        }
        if (!signature(pair.source()).equals(signature(pair.target()))) {
            asides.add("the attributes of parameters and results");
        }
        return Optional.of((asides.isEmpty() ? "" : "without " + String.join(" and ", asides) + " ")
                + "the source equals the target, so there is nothing to fold");
    }

    private static boolean isSame(Pair pair) {
        return pair.source().instructions().size()
                        == pair.target().instructions().size()
                && essence(pair.source(), pair.layout()).equals(essence(pair.target(), pair.layout()));
    }

    /** The instructions alone, in an order that does not depend on how they were listed. */
    private static String essence(Function live, Layout layout) {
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
        List<Instruction> roots =
                Stream.concat(placed, block.instructions().stream()).toList();
        return new Block(block.label(), Graph.instructions(roots)).keeping(own::contains);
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
        return function.signatureAttributes().toList();
    }
}
