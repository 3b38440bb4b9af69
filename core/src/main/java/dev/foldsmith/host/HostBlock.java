package dev.foldsmith.host;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A basic block of a host function. Its instructions are linked; its label and debug records are kept apart. */
public final class HostBlock {
    public final String label;

    final HostFunction function;

    /** One entry for each edge. */
    public final List<HostBlock> predecessors = new ArrayList<>(2);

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

    HostBlock(HostFunction function, String label) {
        this.function = function;
        this.label = label;
    }

    public Statement terminator() {
        return requireNonNull(last);
    }

    public Stream<Statement> statements() {
        return Stream.iterate(first, Objects::nonNull, each -> each.next);
    }

    public @Nullable HostBlock dominator() {
        return dominator;
    }

    /** Its assumes that have run when a statement that it dominates starts, the last first. */
    public Collection<Statement> assumesBefore(Statement place) {
        return (place.block == this ? assumes.headMap(place.order, false) : assumes)
                .descendingMap()
                .values();
    }

    public boolean hasAssumes() {
        return !assumes.isEmpty();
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
