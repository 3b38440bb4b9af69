package dev.foldsmith.verify;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.semantics.Callee;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Removes the calls that write nothing and that a source can do without: one that repeats an earlier one of its block,
 * and one that is sure to return and whose result is unused. What remains refines the source.
 */
final class RedundantCalls {
    private RedundantCalls() {}

    static Function removed(Function source) {
        Map<Value, Value> repeats = new HashMap<>();
        for (Block block : source.blocks()) {
            List<Instruction> available = new ArrayList<>();
            for (Instruction each : block.instructions()) {
                if (onlyReads(each)) {
                    available.stream()
                            .filter(earlier ->
                                    earlier.isLike(each) && earlier.operands().equals(each.operands()))
                            .findFirst()
                            .ifPresentOrElse(earlier -> repeats.put(each, earlier), () -> available.add(each));
                } else if (each.op().writesMemory()) {
                    available.removeIf(earlier -> new Callee(earlier).reads());
                }
            }
        }
        Map<Value, Value> rebuilt = new HashMap<>();
        Function merged = Substitution.each((original, value) -> {
                    rebuilt.put(original, value);
                    return repeats.containsKey(original) ? requireNonNull(rebuilt.get(repeats.get(original))) : value;
                })
                .apply(source);
        Set<Value> used = merged.instructions().stream()
                .flatMap(each -> each.operands().stream())
                .collect(Collectors.toSet());
        return merged.withBlocks(merged.blocks().stream()
                .map(block ->
                        block.keeping(each -> used.contains(each) || !onlyReads(each) || !new Callee(each).continues()))
                .toList());
    }

    private static boolean onlyReads(Instruction instruction) {
        Callee callee = new Callee(instruction);
        return instruction.isOpaqueCall()
                && !callee.writes()
                && Stream.of("convergent", "nomerge", "noalias", "returns_twice")
                        .noneMatch(callee::is);
    }
}
