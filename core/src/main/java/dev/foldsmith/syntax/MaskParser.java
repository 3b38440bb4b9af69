package dev.foldsmith.syntax;

import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.OpenMask;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads what may follow a shuffle's mask in a rule: {@code open [0..3, 1|4..7, poison]}. */
final class MaskParser {
    private static final Pattern RUN = Pattern.compile("(\\d{1,4})(?:\\.\\.(\\d{1,4}))?");

    private MaskParser() {}

    static Detail detail(Cursor in, List<Integer> own) {
        if (!in.accept("open")) {
            return new Detail.Numbers(own);
        }
        in.expect("[");
        OpenMask mask = new OpenMask(own, in.list("]", () -> in.accept("poison") ? List.of() : picks(in)));
        if (!mask.admits(own)) {
            throw in.malformed("an open mask must admit the mask before it");
        }
        return mask;
    }

    private static List<Integer> picks(Cursor in) {
        Set<Integer> picks = new TreeSet<>();
        do {
            Matcher run = RUN.matcher(in.peek().text());
            if (!run.matches()) {
                throw in.expected("a lane or a range of lanes");
            }
            in.next();
            IntStream.rangeClosed(
                            Integer.parseInt(run.group(1)), Integer.parseInt(run.group(run.group(2) == null ? 1 : 2)))
                    .forEach(picks::add);
        } while (in.accept("|"));
        return List.copyOf(picks);
    }
}
