package dev.foldsmith.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Exactly what is proved of a rule.
 *
 * @param proved the widths at which the rule is proved, in order
 * @param freeze whether the target must freeze what it reads along several paths, because undef is not proved safe
 * @param prover {@code builtin} or {@code alive2}
 * @param confirmation what alive-tv said of the published proof
 */
public record Evidence(List<Widths> proved, boolean freeze, String prover, Confirmation confirmation) {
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

    public Evidence with(Confirmation other) {
        return new Evidence(proved, freeze, prover, other);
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
