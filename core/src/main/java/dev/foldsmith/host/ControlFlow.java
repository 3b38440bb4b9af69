package dev.foldsmith.host;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a function's reachable blocks and their dominators, by the iteration of Cooper, Harvey and Kennedy. */
final class ControlFlow {
    private final Map<HostBlock, Integer> numbers = new HashMap<>();

    /** The reachable blocks, each before those that dominate it. */
    final List<HostBlock> postOrder = new ArrayList<>();

    private record Visit(HostBlock block, Deque<HostBlock> successors) {}

    /** Sets each block's predecessors and dominator, and returns the post-order. */
    static List<HostBlock> analyse(HostFunction function, List<HostBlock> blocks) {
        blocks.forEach(block -> function.successors(block).forEach(next -> next.predecessors.add(block)));
        ControlFlow flow = new ControlFlow(function, blocks.getFirst());
        boolean changed = true;
        while (changed) {
            changed = false;
            for (HostBlock block : flow.postOrder.reversed().subList(1, flow.postOrder.size())) {
                HostBlock dominator = flow.aboveAll(block.predecessors);
                changed |= dominator != block.dominator;
                block.dominator = dominator;
            }
        }
        return flow.postOrder;
    }

    ControlFlow(HostFunction function, HostBlock entry) {
        Set<HostBlock> seen = new HashSet<>(Set.of(entry));
        Deque<Visit> open = new ArrayDeque<>();
        open.push(new Visit(entry, new ArrayDeque<>(function.successors(entry))));
        while (!open.isEmpty()) {
            HostBlock next = open.getFirst().successors().poll();
            if (next == null) {
                postOrder.add(open.pop().block());
                numbers.put(postOrder.getLast(), postOrder.size());
            } else if (seen.add(next)) {
                open.push(new Visit(next, new ArrayDeque<>(function.successors(next))));
            }
        }
    }

    private @Nullable HostBlock aboveAll(List<HostBlock> blocks) {
        HostBlock common = null;
        for (HostBlock block : blocks) {
            if (block.dominator != null || block == postOrder.getLast()) {
                common = common == null ? block : above(common, block);
            }
        }
        return common;
    }

    private HostBlock above(HostBlock one, HostBlock other) {
        while (one != other) {
            if (numbers.getOrDefault(one, 0) < numbers.getOrDefault(other, 0)) {
                one = requireNonNull(one.dominator);
            } else {
                other = requireNonNull(other.dominator);
            }
        }
        return one;
    }
}
