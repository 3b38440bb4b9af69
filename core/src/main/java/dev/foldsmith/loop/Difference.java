package dev.foldsmith.loop;

import dev.foldsmith.ir.Variable;
import dev.foldsmith.semantics.Lane;
import java.util.List;
import java.util.Map;

/**
 * An input on which a run of the target does not refine the source's.
 *
 * @param inputs each parameter's lanes, which are constants
 * @param source what the source returns
 * @param target what the target returns, or nothing where it does not
 * @param memory the first cell in which they differ, if any
 */
public record Difference(
        String failure,
        Map<Variable, List<Lane>> inputs,
        List<Lane> source,
        List<Lane> target,
        Map<String, String> memory) {}
