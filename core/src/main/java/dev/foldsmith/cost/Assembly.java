package dev.foldsmith.cost;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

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

    /**
     * The instructions of each function whose name has the prefix. Those from a label to the last jump back to it are repeated.
     *
     * @param iterations how often, for the function at each index
     */
    static List<List<String>> bodies(String assembly, String prefix, IntUnaryOperator iterations) {
        List<List<String>> listings = new ArrayList<>();
        for (String line : assembly.lines().toList()) {
            if (line.startsWith(prefix)) {
                listings.add(new ArrayList<>());
            } else if (!listings.isEmpty()) {
                listings.getLast().add(line);
            }
        }
        return IntStream.range(0, listings.size())
                .mapToObj(index -> executed(listings.get(index), iterations.applyAsInt(index)))
                .toList();
    }

    private static List<String> executed(List<String> lines, int iterations) {
        BitSet looping = new BitSet();
        for (int i = 0; iterations > 1 && i < lines.size(); i++) {
            Matcher label = LOCAL_LABEL.matcher(lines.get(i));
            int start = label.find() ? lines.subList(0, i).indexOf(label.group() + ":") : -1;
            if (start >= 0 && isInstruction(lines.get(i))) {
                looping.set(start, i + 1);
            }
        }
        return IntStream.range(0, lines.size())
                .filter(i -> isInstruction(lines.get(i)))
                .boxed()
                .flatMap(i ->
                        Collections.nCopies(looping.get(i) ? iterations : 1, representative(lines.get(i))).stream())
                .toList();
    }

    private static boolean isInstruction(String line) {
        return line.length() > 1 && line.charAt(0) == '\t' && Character.isLetter(line.charAt(1));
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
