package dev.foldsmith.mine;

import java.util.List;

/**
 * The graphs of one shape.
 *
 * @param sites how many roots have a graph of this shape
 * @param variants the most frequent of the graphs, in that order
 */
public record Group(int sites, List<Variant> variants) {
    /** One graph with its constants, widths and context, as a module with {@code @src}. */
    public record Variant(String source, int sites) {}
}
