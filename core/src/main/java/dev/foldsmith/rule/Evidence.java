package dev.foldsmith.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Exactly what is proved of a rule.
 *
 * @param proved the widths at which the rule is proved, in order
 * @param freeze whether the target must freeze what it reads along several paths, because undef is not proved safe
 * @param prover {@code builtin} or {@code alive2}
 * @param confirmation what alive-tv said of the published proof
 * @param stale what a file claims without a {@link Seal} that fits. It proves nothing, and is kept so that the file
 *     opens whole and a new proof knows which widths to try.
 */
public record Evidence(
        List<Widths> proved,
        boolean freeze,
        String prover,
        Confirmation confirmation,
        @Nullable Evidence stale) {
    /**
     * The verifier's revision. Raise it with each change after which something that a release proved or confirmed might
     * no longer be: in what the reader keeps, in an instruction's meaning, in the solvers or in the proof for alive-tv.
     * All stored evidence is then stale, and is proved again. A change that only proves more needs no new revision.
     */
    public static final int REVISION = 1;

    public static final Evidence NONE = new Evidence(List.of(), true, "", Confirmation.UNCHECKED);

    private static final Pattern RUN = Pattern.compile("([^\\s.]+)(?:\\.\\.i(\\d{1,4}))?");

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
        this(proved, freeze, prover, confirmation, null);
    }

    /** No evidence, but for a memory of these claims. */
    Evidence asStale() {
        return equals(NONE) ? this : new Evidence(NONE.proved, NONE.freeze, NONE.prover, NONE.confirmation, this);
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
        return new Evidence(proved, freeze, prover, other);
    }

    /** The widths as {@link #describeWidths} gives them. */
    public static String describe(List<Widths> widths) {
        return new Evidence(widths, true, "", Confirmation.UNCHECKED).describeWidths();
    }

    /** The proved widths, with runs of one integer variable shortened as in {@code W=i2..i64}. */
    public String describeWidths() {
        List<String> runs = new ArrayList<>();
        for (int start = 0, end = 1; start < proved.size(); start = end++) {
            while (end < proved.size() && follows(proved.get(end - 1), proved.get(end))) {
                end++;
            }
            runs.add(proved.get(start)
                    + (end - start > 1 ? "..i" + proved.get(end - 1).largest() : ""));
        }
        return String.join(" ", runs);
    }

    private static boolean follows(Widths before, Widths after) {
        return before.types().size() == 1
                && before.types().firstEntry().getValue().isInteger()
                && after.largest() == before.largest() + 1;
    }

    /** The inverse of {@link #describeWidths}. */
    static List<Widths> parseWidths(String text) {
        List<Widths> all = new ArrayList<>();
        Matcher run = RUN.matcher(text);
        while (run.find()) {
            Widths first = Widths.parse(run.group(1));
            all.add(first);
            if (run.group(2) != null) {
                IntStream.rangeClosed(first.largest() + 1, Integer.parseInt(run.group(2)))
                        .forEach(width -> all.add(first.all(width)));
            }
        }
        return all;
    }
}
