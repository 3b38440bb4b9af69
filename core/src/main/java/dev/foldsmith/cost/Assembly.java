package dev.foldsmith.cost;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads llc's output. Instructions that differ in nothing that a scheduling model sees become the same text. */
final class Assembly {
    private static final Pattern LOCAL_LABEL = Pattern.compile("\\.L\\w+");
    private static final Pattern X86_IMMEDIATE = Pattern.compile("\\$(-?\\d{1,18})(?=,)");

    /** Where the ranges begin within which x86 encodes an immediate alike, at every operand size. */
    private static final long[] ENCODINGS = {
        -(1L << 62),
        -(1L << 31),
        -32_768,
        -128,
        0,
        1,
        2,
        128,
        256,
        32_768,
        65_408,
        65_536,
        1L << 31,
        (1L << 32) - 128,
        1L << 32
    };

    /** A call, or a jump to another function, which is a tail call. */
    private static final Pattern CALL = Pattern.compile("\\t(?:callq?|bl|j[a-z]++|b)\\t[\\w\"].*+");

    private Assembly() {}

    static boolean isCall(String instruction) {
        return CALL.matcher(instruction).matches();
    }

    /** The instructions of each function whose name has the prefix. */
    static List<List<String>> bodies(String assembly, String prefix) {
        List<List<String>> bodies = new ArrayList<>();
        for (String line : assembly.lines().toList()) {
            if (line.startsWith(prefix)) {
                bodies.add(new ArrayList<>());
            } else if (line.length() > 1
                    && line.charAt(0) == '\t'
                    && Character.isLetter(line.charAt(1))
                    && !bodies.isEmpty()) {
                bodies.getLast().add(representative(line));
            }
        }
        return bodies;
    }

    private static String representative(String instruction) {
        return X86_IMMEDIATE
                .matcher(LOCAL_LABEL.matcher(instruction).replaceAll(".Llabel"))
                .replaceAll(immediate -> "\\$" + rangeStart(Long.parseLong(immediate.group(1))));
    }

    private static long rangeStart(long immediate) {
        int range = ENCODINGS.length - 1;
        while (ENCODINGS[range] > immediate) {
            range--;
        }
        return ENCODINGS[range];
    }
}
