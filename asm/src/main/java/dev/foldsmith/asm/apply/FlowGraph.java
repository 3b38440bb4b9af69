package dev.foldsmith.asm.apply;

import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.pattern.Listing;
import dev.foldsmith.asm.pattern.PlaceNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A file's statements, and where control goes after each. */
final class FlowGraph {
    final InstructionSet isa;
    final List<Node> nodes = new ArrayList<>();
    private final Labels labels;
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
     * @param reads what a transfer of control reads. For a return, that is what the caller may read.
     * @param target the label that it may jump to, or empty
     */
    record Node(Listing.Entry entry, Role role, @Nullable KnownInsn known, Places reads, String target) {}

    FlowGraph(Listing listing, java.util.function.Function<String, Optional<KnownInsn>> reader) {
        this.isa = listing.isa();
        this.labels = new Labels(listing);
        List<Listing.Entry> function = new ArrayList<>();
        int first = 0;
        boolean prefixed = false;
        for (Listing.Entry entry : listing.entries()) {
            if (entry.kind() == Listing.Kind.LABEL && labels.isFunction(entry.text()) && !runsOn()) {
                settleReturns(first, function);
                function.clear();
                first = nodes.size();
            }
            function.add(entry);
            if (entry.kind() != Listing.Kind.COMMENT
                    && !(entry.kind() == Listing.Kind.DIRECTIVE && entry.head().equals(".loc"))) {
                Node node = node(entry, prefixed ? _ -> Optional.empty() : reader);
                prefixed = node.role() == Role.UNKNOWN
                        ? mayBePrefix(entry)
                        : prefixed && entry.kind() != Listing.Kind.INSTRUCTION && node.role() != Role.ENTRY;
                nodes.add(node);
            }
        }
        settleReturns(first, function);
    }

    /** Whether the code so far runs on into what follows. After a call that ends a function, it does not. */
    private boolean runsOn() {
        return nodes.reversed().stream()
                .map(Node::role)
                .filter(role -> role != Role.INERT)
                .limit(1)
                .anyMatch(role -> role == Role.KNOWN || role == Role.BRANCH);
    }

    /** As {@code lock} on a line of its own, or its byte, which changes the instruction after it. */
    private static boolean mayBePrefix(Listing.Entry entry) {
        return entry.kind() == Listing.Kind.INSTRUCTION
                ? entry.operands().isEmpty()
                : entry.head().matches("\\.(byte|value|short|word|long|[24]byte)");
    }

    private Node node(Listing.Entry entry, java.util.function.Function<String, Optional<KnownInsn>> reader) {
        if (entry.kind() == Listing.Kind.LABEL) {
            places.put(entry.text(), nodes.size());
            return plain(
                    entry,
                    labels.isFunction(entry.text())
                            ? Role.ENTRY
                            : labels.isAddressTaken(entry.text()) ? Role.OPEN : Role.INERT);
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

    /** A caller in the same file may also rely on the registers that a function never writes. */
    private void settleReturns(int first, List<Listing.Entry> function) {
        List<Node> own = nodes.subList(first, nodes.size());
        String name = own.isEmpty() || own.getFirst().role() != Role.ENTRY
                ? ""
                : own.getFirst().entry().text();
        boolean hasInnerEntry = own.stream()
                .skip(1)
                .anyMatch(node -> node.role() == Role.ENTRY
                        || (node.role() == Role.OPEN && !node.entry().text().startsWith(".L")));
        Optional<Places> stated = function.stream()
                .flatMap(
                        entry -> entry.value("live-out").map(list -> PlaceNames.read(isa, list, entry.line())).stream())
                .reduce(Places::or);
        Places live = stated.orElse(
                        name.isEmpty() || hasInnerEntry || labels.hasOwnConvention(name)
                                ? Places.ALL
                                : isa.convention().results())
                .or(isa.convention().preserved());
        Places written = own.stream()
                .map(Node::known)
                .filter(Objects::nonNull)
                .map(known -> known.footprint().writes())
                .reduce(Places.FLAGS, Places::or);
        Places reads = labels.isReferredTo(name) ? live.or(Places.ALL.without(written)) : live;
        own.replaceAll(
                node -> node.role() == Role.RETURN ? new Node(node.entry(), Role.RETURN, null, reads, "") : node);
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
