package dev.foldsmith.semantics;

import dev.foldsmith.term.Term;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The bytes outside the stack that a source and its target access on one input, in hexadecimal and lowest address first. */
public final class Footprint {
    /** A message is read by a person. */
    private static final int MAX_ACCESSES = 4;

    private static final int MAX_BYTES = 32;

    private final Function<Term, BigInteger> input;

    private Footprint(Function<Term, BigInteger> input) {
        this.input = input;
    }

    /**
     * What is read, as it is at first, and what each side has written in the end. A callee may change any byte, so only
     * what comes before the first call is told.
     *
     * @param input the value of each term
     */
    public static Map<String, String> of(Refinement refinement, boolean calls, Function<Term, BigInteger> input) {
        Footprint footprint = new Footprint(input);
        Map<String, String> shown = new LinkedHashMap<>();
        for (Execution run : List.of(refinement.source(), refinement.target())) {
            footprint
                    .accesses(run, false)
                    .forEach(read -> shown.merge(
                            "memory at " + footprint.address(read), footprint.bytes(run, 0, read), Footprint::longer));
        }
        if (!calls) {
            footprint.addWrites("source", refinement.source(), shown);
            footprint.addWrites("target", refinement.target(), shown);
        }
        return shown;
    }

    private void addWrites(String side, Execution run, Map<String, String> shown) {
        if (!isTrue(run.undefined())) {
            accesses(run, true)
                    .forEach(write -> shown.merge(
                            "the " + side + " leaves at " + address(write),
                            bytes(run, run.memory().state(), write),
                            Footprint::longer));
        }
    }

    private static String longer(String one, String other) {
        return one.length() >= other.length() ? one : other;
    }

    private Stream<Execution.Access> accesses(Execution run, boolean writes) {
        return run.accesses().stream()
                .filter(access -> access.writes() == writes && !access.onStack() && length(access) > 0)
                .filter(access -> isTrue(access.moment().guard())
                        && !isTrue(access.moment().time()))
                .limit(MAX_ACCESSES);
    }

    private int length(Execution.Access access) {
        return input.apply(access.bytes())
                .min(BigInteger.valueOf(MAX_BYTES + 1L))
                .intValue();
    }

    private String address(Execution.Access access) {
        return "0x" + input.apply(access.address()).toString(16);
    }

    private String bytes(Execution run, int state, Execution.Access access) {
        return IntStream.range(0, Math.min(length(access), MAX_BYTES))
                .mapToObj(i -> run.memory().visible(state, access.address().add(i)))
                .map(cell -> isTrue(cell.poison())
                        ? "poison"
                        : HexFormat.of().toHexDigits(input.apply(cell.bits()).byteValue()))
                .collect(Collectors.joining(" ", "[", length(access) > MAX_BYTES ? " ...]" : "]"));
    }

    private boolean isTrue(Term term) {
        return input.apply(term).signum() != 0;
    }
}
