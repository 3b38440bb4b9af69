package dev.foldsmith.asm.apply;

import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.pattern.Listing;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A file's statements, and where control goes after each. */
final class FlowGraph {
    final InstructionSet isa;
    final List<Node> nodes = new ArrayList<>();
    final Labels labels;
    /** The labels of functions that no code runs into. */
    final BitSet starts = new BitSet();

    private final Map<String, Integer> places = new HashMap<>();

    /** What a statement is to the analyses. */
    enum Role {
        KNOWN,
        /** It reads and writes everything. So do data and a change of section, where the code may go on anywhere. */
        UNKNOWN,
        /** A label or a remark. No match goes across it. */
        INERT,
        /** A function's label. */
        ENTRY,
        /** A label that may be reached from anywhere. */
        OPEN,
        JUMP,
        BRANCH,
        CALL,
        RETURN
    }

    /**
     * A statement.
     *
     * @param reads what a transfer of control reads, or an unwinder. For a return, that is what the caller may read.
     * @param target the label that it may jump to, or empty
     */
    record Node(Listing.Entry entry, Role role, @Nullable KnownInsn known, Places reads, String target) {}

    FlowGraph(Listing listing, java.util.function.Function<String, Optional<KnownInsn>> reader) {
        this.isa = listing.isa();
        this.labels = new Labels(listing);
        Shelter shelter = new Shelter();
        boolean running = false;
        for (Listing.Entry entry : listing.entries()) {
            shelter.enter(entry);
            if (entry.kind() == Listing.Kind.COMMENT || entry.isDirective(".loc")) {
                continue;
            }
            Node node = node(entry, text -> reader.apply(text).filter(known -> !shelter.covers(known)));
            shelter.leave(node);
            starts.set(nodes.size(), node.role() == Role.ENTRY && !running);
            nodes.add(node);
            running = !entry.endsCode() && (node.role() == Role.INERT ? running : fallsThrough(nodes.size() - 1));
        }
        Callers.of(this, listing)
                .forEach((place, reads) ->
                        nodes.set(place, new Node(nodes.get(place).entry(), Role.RETURN, null, reads, "")));
    }

    private Node node(Listing.Entry entry, java.util.function.Function<String, Optional<KnownInsn>> reader) {
        if (entry.kind() == Listing.Kind.LABEL) {
            places.put(entry.text(), nodes.size());
            return plain(
                    entry,
                    labels.isFunction(entry.text())
                            ? Role.ENTRY
                            : labels.isAddressTaken(entry.text()) ? Role.OPEN : Role.INERT);
        } else if (entry.isDirective(".cfi_def_cfa", ".cfi_def_cfa_register")) {
            return new Node(
                    entry, Role.INERT, null, isa.convention().framePointer().places(), "");
        } else if (entry.kind() == Listing.Kind.DIRECTIVE) {
            return plain(entry, Listing.isRemark(entry.head()) ? Role.INERT : Role.UNKNOWN);
        }
        return reader.apply(entry.text())
                .map(known -> new Node(entry, Role.KNOWN, known, Places.NONE, ""))
                .or(() -> isa.control(entry.head(), entry.operands()).map(control -> transfer(entry, control)))
                .orElseGet(() -> plain(entry, Role.UNKNOWN));
    }

    private static Node plain(Listing.Entry entry, Role role) {
        return new Node(entry, role, null, role == Role.UNKNOWN ? Places.ALL : Places.NONE, "");
    }

    /** A call reads every register, since it may pass any and keep any. No convention passes or keeps the flags. */
    private Node transfer(Listing.Entry entry, InstructionSet.Control control) {
        return switch (control.transfer()) {
            case JUMP -> new Node(entry, Role.JUMP, null, control.reads(), control.target());
            case BRANCH -> new Node(entry, Role.BRANCH, null, control.reads(), control.target());
            case CALL ->
                new Node(
                        entry,
                        Role.CALL,
                        null,
                        labels.hasOwnConvention(control.target()) ? Places.ALL : Places.ALL.without(Places.FLAGS),
                        "");
            case RETURN -> plain(entry, Role.RETURN);
            case MARKER -> plain(entry, Role.INERT);
        };
    }

    /** Whether it calls code that may work in the caller's frame, as what a compiler has outlined does. */
    boolean lendsFrame(int node) {
        return nodes.get(node).role() == Role.CALL
                && labels.hasOwnConvention(nodes.get(node).entry().operands());
    }

    boolean jumps(int node) {
        return nodes.get(node).role() == Role.JUMP || nodes.get(node).role() == Role.BRANCH;
    }

    boolean fallsThrough(int node) {
        return nodes.get(node).role() != Role.JUMP && nodes.get(node).role() != Role.RETURN;
    }

    /** The place that a statement jumps to, unless the file does not settle it. A linker may replace a global symbol. */
    OptionalInt target(int node) {
        String label = nodes.get(node).target();
        Integer place = places.get(label);
        return place == null || labels.isGlobal(label) || Character.isDigit(label.charAt(0))
                ? OptionalInt.empty()
                : OptionalInt.of(place);
    }

    /** The same, for a label of this file that may be replaced. */
    OptionalInt likelyTarget(int node) {
        Integer place = places.get(nodes.get(node).target());
        return place == null ? OptionalInt.empty() : OptionalInt.of(place);
    }
}
