package dev.foldsmith.asm.apply;

import dev.foldsmith.asm.isa.InstructionSet;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Where the stack and frame pointers point before each statement, as offsets from the stack pointer at the function's
 * entry. What lies below that is private until its address goes anywhere else, or an unknown instruction runs.
 */
final class Frames {
    private final FlowGraph graph;
    private final Map<Integer, Optional<Frame>> before = new HashMap<>();
    private final Deque<Integer> changed = new ArrayDeque<>();

    /** A private frame. The frame pointer may hold something else. */
    record Frame(long stack, OptionalLong frame) {
        static final Frame AT_ENTRY = new Frame(0, OptionalLong.empty());

        OptionalLong resolve(KnownInsn.@Nullable Offset offset) {
            return offset == null
                    ? OptionalLong.empty()
                    : (offset.ofFrame() ? frame : OptionalLong.of(stack))
                            .stream().map(base -> base + offset.constant()).findFirst();
        }
    }

    Frames(FlowGraph graph) {
        this.graph = graph;
        for (int i = 0; i < graph.nodes.size(); i++) {
            switch (graph.nodes.get(i).role()) {
                case ENTRY -> join(i, Optional.of(Frame.AT_ENTRY));
                case OPEN -> join(i, Optional.empty());
                default -> {}
            }
        }
        settle();
        for (int i = 0; i < graph.nodes.size(); i++) {
            if (!before.containsKey(i) && graph.nodes.get(i).role() != FlowGraph.Role.INERT) {
                join(i, Optional.empty());
                settle();
            }
        }
        escapes().stream()
                .filter(node -> graph.nodes.get(node).role() == FlowGraph.Role.CALL && node + 1 < graph.nodes.size())
                .forEach(call -> join(call + 1, Optional.empty()));
        settle();
    }

    /**
     * The statements from which control may reach one whose frame is not private. A call among them may return again from
     * there, as {@code setjmp} does.
     */
    private BitSet escapes() {
        BitSet escapes = new BitSet();
        for (int found = -1; found < escapes.cardinality(); ) {
            found = escapes.cardinality();
            for (int node = graph.nodes.size() - 1; node >= 0; node--) {
                if (before(node).isEmpty()
                        || (graph.fallsThrough(node) && escapes.get(node + 1))
                        || (graph.jumps(node)
                                && graph.likelyTarget(node).stream().allMatch(escapes::get))) {
                    escapes.set(node);
                }
            }
        }
        return escapes;
    }

    /** Empty where the frame is not private. */
    Optional<Frame> before(int node) {
        return before.getOrDefault(node, Optional.empty());
    }

    Optional<Frame> after(int node) {
        KnownInsn known = graph.nodes.get(node).known();
        return before(node)
                .filter(_ -> graph.nodes.get(node).role() != FlowGraph.Role.UNKNOWN && !graph.lendsFrame(node))
                .flatMap(frame -> known == null ? Optional.of(frame) : step(frame, known));
    }

    private Optional<Frame> step(Frame frame, KnownInsn known) {
        InstructionSet.Convention convention = graph.isa.convention();
        OptionalLong stack = frame.resolve(known.stackAfter());
        boolean leaks = known.leaks().meets(convention.stackPointer().places())
                || (frame.frame().isPresent()
                        && known.leaks().meets(convention.framePointer().places()));
        return leaks || stack.isEmpty()
                ? Optional.empty()
                : Optional.of(new Frame(stack.getAsLong(), frame.resolve(known.frameAfter())));
    }

    private void settle() {
        while (!changed.isEmpty()) {
            int node = changed.pop();
            Optional<Frame> after = after(node);
            graph.likelyTarget(node).ifPresent(target -> join(target, after));
            if (graph.fallsThrough(node) && node + 1 < graph.nodes.size() && !graph.starts.get(node + 1)) {
                join(node + 1, after);
            }
        }
    }

    private void join(int node, Optional<Frame> frame) {
        Optional<Frame> joined = before.getOrDefault(node, frame).equals(frame) ? frame : Optional.empty();
        if (!joined.equals(before.put(node, joined))) {
            changed.push(node);
        }
    }
}
