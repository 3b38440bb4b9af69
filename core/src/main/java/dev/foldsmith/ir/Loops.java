package dev.foldsmith.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * How a function holds its loops, so that its values still form no cycle. The phi of a loop's header lists only the values
 * with which the loop is entered. A block that branches back has a {@link Op#CARRY} for each such phi, just before the
 * branch. A header dominates the blocks that branch back to it.
 */
public final class Loops {
    /** Stands for the metadata {@code llvm.loop.mustprogress} on every loop of a function without calls. */
    public static final Annotation MUST_PROGRESS = new Annotation(Annotation.Kind.FUNCTION, "mustprogress");

    /** Stands for that metadata otherwise. It holds a target to ending, and says nothing of a source. */
    public static final Annotation SOME_PROGRESS =
            new Annotation(Annotation.Kind.FUNCTION, "\"foldsmith-some-loops-progress\"");

    private Loops() {}

    /** The labels of the blocks to which some block branches back. */
    public static Set<String> headers(Function function) {
        Set<String> passed = new HashSet<>();
        Set<String> headers = new LinkedHashSet<>();
        for (Block block : function.blocks()) {
            passed.add(block.label());
            for (String next : block.terminator().names()) {
                if (passed.contains(next)) {
                    headers.add(next);
                }
            }
        }
        return headers;
    }

    /** Whether the attribute makes it undefined for a loop to run for ever. */
    public static boolean isAboutEnding(Annotation attribute) {
        return attribute.equals(MUST_PROGRESS)
                || attribute.equals(SOME_PROGRESS)
                || attribute.name().equals("willreturn");
    }

    /** What a phi takes when control comes from a block, along a branch forwards or back. */
    public static Value incoming(Instruction phi, Block from) {
        int index = phi.names().indexOf(from.label());
        return index >= 0 ? phi.operand(index) : carried(phi, from).orElseThrow();
    }

    private static Optional<Value> carried(Instruction phi, Block from) {
        return from.instructions().stream()
                .filter(each -> each.op() == Op.CARRY && each.operand(0).equals(phi))
                .map(carry -> carry.operand(1))
                .findFirst();
    }

    /** The phi as LLVM has it, with the values that come back as further operands. */
    public static Instruction whole(Instruction phi, Function function) {
        List<Value> values = new ArrayList<>(phi.operands());
        List<String> labels = new ArrayList<>(phi.names());
        for (Block block : function.blocks()) {
            carried(phi, block).ifPresent(value -> {
                values.add(value);
                labels.add(block.label());
            });
        }
        return phi.withOperands(values).withDetail(new Detail.Names(labels));
    }

    /** Each block's dominators, itself included. */
    public static Map<String, Set<String>> dominators(Function function) {
        Map<String, Set<String>> dominators = new HashMap<>();
        Set<String> passed = new HashSet<>();
        for (Block block : function.blocks()) {
            Set<String> own = dominators.computeIfAbsent(block.label(), _ -> new HashSet<>());
            own.add(block.label());
            passed.add(block.label());
            for (String next : block.terminator().names()) {
                if (!passed.contains(next)) {
                    dominators.computeIfAbsent(next, _ -> new HashSet<>(own)).retainAll(own);
                }
            }
        }
        return dominators;
    }
}
