package dev.foldsmith.rule;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Exactly what is proved of a rule.
 *
 * @param proved the widths at which the rule is proved, in order. With a proof for every width, the usual ones.
 * @param everyWidth what proved the rule at all widths that its predicate and its typing admit, if anything did
 * @param freeze whether the target must freeze what it reads along several paths, because undef is not proved safe
 * @param prover {@code builtin} or {@code alive2}
 * @param confirmation what alive-tv said of the published proof
 * @param stale what a file claims without a {@link Seal} that fits. It proves nothing, and is kept so that the file
 *     opens whole and a new proof knows which widths to try.
 */
public record Evidence(
        List<Widths> proved,
        @Nullable ProofMethod everyWidth,
        boolean freeze,
        String prover,
        Confirmation confirmation,
        @Nullable Evidence stale) {
    /**
     * The verifier's revision. Raise it with each change after which something that a release proved or confirmed might
     * no longer be: in what the reader keeps, in an instruction's meaning, in the solvers or in the proof for alive-tv.
     * All stored evidence is then stale, and is proved again. A change that only proves more needs no new revision.
     */
    public static final int REVISION = 2;

    public static final Evidence NONE = new Evidence(List.of(), true, "", Confirmation.UNCHECKED);

    /** Alive2's word on a rule. A refuted rule is never published. */
    public enum Confirmation {
        UNCHECKED,
        UNCONFIRMED,
        CONFIRMED
    }

    public Evidence {
        proved = proved.stream().sorted().distinct().toList();
    }

    public Evidence(List<Widths> proved, boolean freeze, String prover, Confirmation confirmation) {
        this(proved, null, freeze, prover, confirmation, null);
    }

    public boolean coversEveryWidth() {
        return everyWidth != null;
    }

    /** This evidence with a proof for every width, or without one. */
    public Evidence withEveryWidth(@Nullable ProofMethod method) {
        return new Evidence(proved, method, freeze, prover, confirmation, stale);
    }

    /** No evidence, but for a memory of these claims. */
    Evidence asStale() {
        return equals(NONE) ? this : new Evidence(NONE.proved, null, NONE.freeze, NONE.prover, NONE.confirmation, this);
    }

    /** Whether the rule came with claims that were made for another body, or by another revision of the verifier. */
    public boolean isStale() {
        return stale != null;
    }

    /** What the rule's file says, true or not. */
    public Evidence claimed() {
        return stale == null ? this : stale;
    }

    public Evidence with(Confirmation other) {
        return new Evidence(proved, everyWidth, freeze, prover, other, null);
    }

    /** The widths as {@link #describeWidths} gives them. */
    public static String describe(List<Widths> widths) {
        return WidthList.print(widths.stream().sorted().distinct().toList());
    }

    /** The listed widths, in {@link WidthList}'s short form. */
    public String describeWidths() {
        return WidthList.print(proved);
    }
}
