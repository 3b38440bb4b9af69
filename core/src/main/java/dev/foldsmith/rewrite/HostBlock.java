package dev.foldsmith.rewrite;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A basic block of a host function. Its instructions are linked; its label and debug records are kept apart. */
final class HostBlock {
    final String label;

    /** One entry for each edge. */
    final List<HostBlock> predecessors = new ArrayList<>(2);

    /** The label and the debug records. */
    final List<Statement> annotations = new ArrayList<>(1);

    final NavigableMap<Integer, Statement> assumes = new TreeMap<>();

    /** A block that dominates this one: the nearest, until a region is replaced. */
    @Nullable
    HostBlock dominator;

    /** The first statement after the label in the text as it was read. */
    @Nullable
    Statement opening;

    @Nullable
    Statement first;

    @Nullable
    Statement last;

    HostBlock(String label) {
        this.label = label;
    }

    Statement terminator() {
        return requireNonNull(last);
    }

    List<Statement> statements() {
        List<Statement> all = new ArrayList<>();
        for (Statement each = first; each != null; each = each.next) {
            all.add(each);
        }
        return all;
    }

    /** Links a statement in front of another, or at the end. */
    void link(Statement statement, @Nullable Statement before) {
        Statement after = before == null ? last : before.previous;
        join(after, statement);
        join(statement, before);
    }

    void unlink(Statement statement) {
        join(statement.previous, statement.next);
        assumes.remove(statement.order, statement);
    }

    private void join(@Nullable Statement earlier, @Nullable Statement later) {
        if (earlier == null) {
            first = later;
        } else {
            earlier.next = later;
        }
        if (later == null) {
            last = earlier;
        } else {
            later.previous = earlier;
        }
    }
}
