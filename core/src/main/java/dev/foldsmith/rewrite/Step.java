package dev.foldsmith.rewrite;

import dev.foldsmith.analysis.Bound;
import dev.foldsmith.analysis.FloatChoices;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Widths;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** One thing that must hold for a rule to fire. {@code apply} interprets each kind, and the export prints it. */
public sealed interface Step {
    /** A step that finds where the source lies, and whether it may be replaced there. */
    sealed interface OfSite extends Step {}

    /** A step that works on what was matched, at its widths. */
    sealed interface OfValues extends Step {}

    /** The host has no such attribute, which is written as {@code key} or {@code key=value}. */
    record Lacks(String attribute) implements OfSite {}

    /** The host has no {@code strictfp}, and flushes no subnormals. */
    record DefaultFloats() implements OfSite {}

    /** The host has the rule's byte order and pointer size, or its kind of stack. */
    record SameLayout(boolean ofStack) implements OfSite {}

    /** The source lies at the statement. What it reads twice is one value, and its variables are bound. */
    record Bind() implements OfSite {}

    /** The condition matches one that is known to be true. */
    record Assume(Value condition) implements OfSite {}

    /** The load would read the same at the root. */
    record NoWriteBetween(Instruction load) implements OfSite {}

    /** The two match different instructions, since two copies can do what one cannot. */
    record Distinct(Instruction one, Instruction other) implements OfSite {}

    /**
     * Where the matched instruction makes a choice that may show, only the match sees that, and it is not made above a
     * loop: there it would keep its value from one round to the next, which the target's would not.
     *
     * @param flags those with which it chooses, as it also does with {@code !fpmath}
     * @param readers the instruction, and all that depend on it
     */
    record Choice(Instruction node, boolean always, Set<Flag> flags, Set<Instruction> readers) implements OfSite {
        boolean isMadeBy(Instruction host) {
            return always || !Collections.disjoint(flags, host.flags()) || FloatChoices.isApproximate(host);
        }
    }

    /** These go with the rewrite, and have no user outside it, because nothing else may see what they chose or read. */
    record OneUse(Set<Instruction> nodes) implements OfSite {}

    /** The input is computed before the target's place, and stays. */
    record AtHand(Variable input) implements OfSite {}

    /** Running the target at one place moves nothing that can trap past a call. */
    record InOrder() implements OfSite {}

    /** What the parameter's attributes promise is known of its match. */
    record Promise(Parameter parameter) implements OfSite {}

    /** The host may read a global that is no constant, which the target can do on any path. */
    record MayRead(Value.Global global) implements OfSite {}

    /** The host returns the result, under the attributes that the source does. */
    record Returned() implements OfSite {}

    /** The rule is well-typed at the match's widths, and admits them. */
    record Typed() implements OfValues {}

    /** A symbolic constant that has no value yet takes the tightest limit that is known. */
    record Limit(Variable symbol, Bound bound) implements OfValues {}

    /** Each of these constants of the source is the same as every constant that it met. Any other is only bound. */
    record SameAs(Set<Value> constants) implements OfValues {}

    /** The rule's condition with this index is known to hold. */
    record Fact(int index, Value condition) implements OfValues {}

    /**
     * There is a proof at the match's widths.
     *
     * @param everyWidth whether all that the rule admits are proved, and not only those listed
     */
    record Proved(List<Widths> widths, boolean everyWidth) implements OfValues {}

    /** The target can be written. */
    record Build(Reuse reuse) implements OfValues {}

    /**
     * The function grows by no more instructions than this. Freezes, and what only feeds assumes, don't count.
     *
     * @param dying the divisions that a new one stands for. They must go too, since one costs more than the rest.
     */
    record Pays(int growth, Set<Instruction> dying) implements OfValues {}

    /** Why a rule does not fire where this step fails. */
    default String failure() {
        return switch (this) {
            case Lacks(String attribute) -> "the function has " + attribute;
            case DefaultFloats _ -> "the function is strictfp, or flushes subnormals";
            case SameLayout _ -> "the data layout differs";
            case Bind _ -> "its source does not match";
            case Distinct _ -> "two of its instructions match the same one";
            case SameAs _ ->
                "its source needs constants that agree with each other or with the width, and these do not";
            case Assume(Value condition) -> "nothing assumes " + Infix.print(condition);
            case NoWriteBetween _ -> "memory may be written after a load";
            case Choice _, OneUse _ -> "something outside the match sees what an instruction chose or read";
            case AtHand(Variable input) -> input.name() + " is not available where the target goes";
            case InOrder _ -> "the target would run in another order";
            case Promise(Parameter parameter) ->
                "the attributes of " + parameter.variable().name() + " are not known to hold";
            case MayRead _ -> "the function may not read a global";
            case Returned _ -> "the result is not returned under the same attributes";
            case Typed _, Proved _ -> "it is not proved at these widths";
            case Limit(Variable symbol, Bound _) -> "no bound is known for " + symbol.name();
            case Fact(int _, Value condition) -> "the condition " + Infix.print(condition) + " is not known to hold";
            case Build _ -> "its target has a constant that is poison, or cannot be written there";
            case Pays _ ->
                "the function would stay as it is, or grow or divide more often because matched instructions have other users";
        };
    }
}
