package dev.foldsmith.proof;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Literal;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Widths;
import java.util.Map;

/** Whether a rule's precondition is the weakest for its source and target. Each answer is about one choice of widths. */
public sealed interface Weakness {
    /** The answer in a sentence. */
    String describe();

    /**
     * Proved: at these widths, the rewrite is wrong wherever the precondition fails.
     *
     * @param butForIdle whether it also leaves out valid cases in which one more of the source's instructions is idle:
     *     constant, or a copy of its operand. Those in which the source is never defined don't count either way.
     */
    record Weakest(Widths widths, boolean butForIdle) implements Weakness {
        @Override
        public String describe() {
            return "the weakest" + at(widths) + " (proved)"
                    + (butForIdle ? ", but for constants that make an instruction idle" : "");
        }
    }

    /** The rewrite is proved for these values, by their names, which the precondition excludes. */
    record LeavesOut(Widths widths, Map<String, Literal> values) implements Weakness {
        @Override
        public String describe() {
            return "leaves out "
                    + values.entrySet().stream()
                            .map(each -> each.getKey() + " = " + Infix.print(each.getValue()))
                            .collect(joining(", "))
                    + at(widths) + ", which is valid";
        }
    }

    /** Neither was shown. */
    record Undecided() implements Weakness {
        @Override
        public String describe() {
            return "not known to be the weakest";
        }
    }

    private static String at(Widths widths) {
        return widths.types().isEmpty() ? "" : " at " + widths;
    }
}
