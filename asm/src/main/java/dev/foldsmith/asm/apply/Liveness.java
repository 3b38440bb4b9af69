package dev.foldsmith.asm.apply;

import dev.foldsmith.asm.isa.Places;
import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalInt;

/** The registers, flags and bytes of private frames that may be read after each statement. */
final class Liveness {
    /** Only the bytes so near to a frame's top are followed, and those below count as live. A page holds the spills of nearly any function, and each statement has a set of this size. */
    private static final int FRAME_BYTES = 4096;

    private static final Live EVERYTHING = new Live(Places.ALL, all());
    private static final Live NOTHING = new Live(Places.NONE, new BitSet());

    private final FlowGraph graph;
    private final Frames frames;
    private final Live[] before;
    /** It is live throughout, since a signal handler overwrites what lies below it. */
    private final Places stackPointer;

    /** Bit 0 of the slots is the byte just below the stack pointer at entry. The set is never changed. */
    record Live(Places places, BitSet slots) {
        boolean isDead(long offset, int bytes) {
            return offset >= -FRAME_BYTES
                    && offset + bytes <= 0
                    && slots.get((int) (-offset - bytes), (int) -offset).isEmpty();
        }

        Live or(Live other) {
            BitSet union = (BitSet) slots.clone();
            union.or(other.slots);
            return new Live(places.or(other.places), union);
        }
    }

    Liveness(FlowGraph graph, Frames frames) {
        this.graph = graph;
        this.frames = frames;
        this.stackPointer = graph.isa.convention().stackPointer().places();
        this.before = new Live[graph.nodes.size()];
        Arrays.fill(before, NOTHING);
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int node = before.length - 1; node >= 0; node--) {
                Live live = transfer(node, after(node));
                changed |= !live.equals(before[node]);
                before[node] = live;
            }
        }
    }

    private static BitSet all() {
        BitSet all = new BitSet();
        all.set(0, FRAME_BYTES);
        return all;
    }

    Live after(int node) {

        Live next = !graph.fallsThrough(node) ? NOTHING : node + 1 < before.length ? before[node + 1] : EVERYTHING;
        if (!graph.jumps(node)) {
            return next;
        }
        OptionalInt target = graph.target(node);
        return target.isPresent() ? next.or(before[target.getAsInt()]) : EVERYTHING;
    }

    /** A call may read any slot: as an argument, in a handler of its exception, or after a {@code longjmp}. */
    private Live transfer(int index, Live after) {
        FlowGraph.Node node = graph.nodes.get(index);
        KnownInsn known = node.known();
        Frames.Frame frame =
                frames.after(index).flatMap(_ -> frames.before(index)).orElse(null);
        if (node.role() == FlowGraph.Role.RETURN && frame != null && frame.stack() != 0) {
            return EVERYTHING;
        } else if (node.role() == FlowGraph.Role.CALL) {
            return new Live(node.reads(), EVERYTHING.slots());
        }
        Places places = known == null
                ? after.places().or(node.reads())
                : after.places()
                        .without(known.footprint().writes())
                        .or(known.footprint().reads());
        return new Live(
                places.or(stackPointer),
                frame == null
                        ? EVERYTHING.slots()
                        : known == null || known.touches().isEmpty()
                                ? after.slots()
                                : slots(after.slots(), frame, known));
    }

    private static BitSet slots(BitSet after, Frames.Frame frame, KnownInsn known) {
        BitSet live = (BitSet) after.clone();
        for (KnownInsn.Touch touch : known.touches().reversed()) {
            frame.resolve(touch.address())
                    .ifPresent(offset -> live.set(
                            Math.clamp(-offset - touch.bytes(), 0, FRAME_BYTES),
                            Math.clamp(-offset, 0, FRAME_BYTES),
                            !touch.store()));
        }
        return live;
    }
}
