package dev.foldsmith.rule;

import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Typing;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * {@code conditions |= source => target}, over width variables and symbolic constants. Two rules are equal where their
 * files are.
 *
 * <p>A symbolic constant stands in the source, or is bounded against a value by a condition such as {@code x <=u C1}, in
 * which case a match takes the tightest bound that is known. An {@code assume} in the source must be matched by an
 * assume or a dominating branch. Conditions mean what {@link Claim} says.
 *
 * @param pair without the freezes that undef may need: see {@link #frozen}
 * @param instanceWidths the types at which the rule gives back its instance
 * @param binding each symbolic constant's value in the instance
 */
public record Rule(
        Pair pair,
        List<Value> conditions,
        List<WidthCondition> widthConditions,
        Widths instanceWidths,
        Map<String, Literal> binding,
        Evidence evidence) {

    /** Refuses parts that do not fit together. */
    public Rule {
        WellFormedness.require(pair, conditions, widthConditions, instanceWidths, evidence);
    }

    /** The unproved rule of a concrete claim: each integer width and each precision becomes a variable. */
    public static Rule of(Claim claim, Map<String, Literal> binding) {
        Set<Type> fixed = fixedTypes(claim.pair());
        Map<Type, Type> variables = new HashMap<>(Widths.numbering(claim.pair().scalarTypes().stream()
                .filter(type -> type.isFloat() || (type.isInteger() && !fixed.contains(type)))
                .sorted(Comparator.comparingInt(Type::bits))
                .toList()));
        Map<String, Type> widths = new TreeMap<>();
        variables.forEach((type, variable) -> widths.put(((Type.Var) variable).name(), type));
        Claim general = claim.substitute(Substitution.ofTypes(type -> variables.getOrDefault(type, type)));
        return new Rule(general.pair(), general.conditions(), List.of(), Widths.of(widths), binding, Evidence.NONE);
    }

    /** Truth values keep their type, as does what a signature fixes, such as the byte of a memset or a float's exponent. */
    private static Set<Type> fixedTypes(Pair pair) {
        Set<Type> fixed = new HashSet<>(Set.of(Type.BOOL));
        for (Instruction instruction : pair.instructions()) {
            switch (instruction.op()) {
                case MEMSET, LDEXP -> fixed.add(instruction.operand(1).type().scalar());
                case PEXT, PDEP, PTRMASK ->
                    fixed.add(instruction.operand(1).type().scalar());
                case CALL ->
                    Builtin.of(instruction)
                            .ifPresent(_ -> Stream.concat(Stream.of(instruction), instruction.operands().stream())
                                    .forEach(each -> fixed.add(each.type())));
                case FREXP -> fixed.add(instruction.type().leaves().getLast());
                default -> {}
            }
        }
        return fixed;
    }

    /** Reads a rule file. Evidence that its {@link Seal} does not bear out is stale, and the rule is then unproved. */
    public static Rule parse(String file) {
        return RuleFile.parse(file);
    }

    public Function source() {
        return pair.source();
    }

    public Function target() {
        return pair.target();
    }

    public List<Variable> constants() {
        return source().variables().stream().filter(Variable::constant).toList();
    }

    /** The rule over its variable types, in the form that substitutions take. */
    public Claim claim() {
        return new Claim(pair, conditions);
    }

    /** The rule at concrete widths, where it is well-typed there and the width predicate holds. */
    public Optional<Claim> at(Widths widths) {
        if (!widthConditions.stream().allMatch(condition -> condition.holds(widths))) {
            return Optional.empty();
        }
        Claim concrete = claim().substitute(Substitution.ofTypes(widths::resolve));
        boolean typed = concrete.pair().instructions().stream().allMatch(Typing::holds)
                && Graph.instructions(concrete.conditions()).stream().allMatch(Typing::holds)
                && (widths.equals(instanceWidths)
                        || (!hasRange() && !concrete.pair().punsPartialBytes()));
        return typed ? Optional.of(concrete) : Optional.empty();
    }

    /** The bounds of a range attribute are literals of one width. */
    private boolean hasRange() {
        return pair.attributes().anyMatch(attributes -> attributes.range() != null);
    }

    /** The rule at its instance's widths. */
    public Claim atInstance() {
        return claim().substitute(Substitution.ofTypes(instanceWidths::resolve));
    }

    /** The rule as it is applied and published: with a freeze wherever undef may need one. */
    public Rule frozen() {
        return evidence.freeze()
                ? withPair(pair.withTarget(Freezes.insert(pair))).with(evidence)
                : this;
    }

    /** Another rule about the same instance, unproved, without dead code and unused variables. */
    public Rule changed(Pair other, List<Value> otherConditions, Map<String, Literal> otherBinding) {
        return Tidying.tidy(withClaim(new Claim(other, otherConditions)), otherBinding);
    }

    /** This rule in its one written form, unproved. */
    public Rule tidied() {
        return changed(claim());
    }

    public Rule changed(Claim claim) {
        return changed(claim.pair(), claim.conditions(), binding);
    }

    /** Another rule about the same instance, unproved and as it is given. */
    public Rule withClaim(Claim claim) {
        return new Rule(claim.pair(), claim.conditions(), widthConditions, instanceWidths, binding, Evidence.NONE);
    }

    public Rule withPair(Pair other) {
        return withClaim(new Claim(other, conditions));
    }

    public Rule with(Evidence other) {
        return new Rule(pair, conditions, widthConditions, instanceWidths, binding, other);
    }

    /** The same rule about another instance, unproved. */
    public Rule withInstance(Widths widths, Map<String, Literal> otherBinding) {
        return new Rule(pair, conditions, widthConditions, widths, otherBinding, Evidence.NONE);
    }

    /** A proof for every width is about one predicate, and does not carry over to another. */
    public Rule withWidthConditions(List<WidthCondition> others) {
        Evidence kept = others.equals(widthConditions) ? evidence : evidence.withEveryWidth(null);
        return new Rule(pair, conditions, others, instanceWidths, binding, kept);
    }

    /** Whether it has width variables, and nothing but scalar integers in one block. Only such has a proof for every width. */
    public boolean scalesIntegersOnly() {
        return !instanceWidths.types().isEmpty()
                && instanceWidths.types().values().stream().allMatch(Type::isInteger)
                && pair.domain() == Pair.Domain.INTEGER;
    }

    /** Where the rule is proved, as in "every width where W >= 2" or "W=i1..i8". */
    public String describeProvedWidths() {
        return evidence.coversEveryWidth() ? WidthPredicate.describe(widthConditions) : evidence.describeWidths();
    }

    /** What the rule takes for granted beyond LLVM's language reference. */
    public List<String> assumptions() {
        boolean quiets =
                Stream.of(Op.MINNUM, Op.MAXNUM, Op.REDUCE_FMIN, Op.REDUCE_FMAX).anyMatch(pair::has);
        return quiets ? List.of("minnum and maxnum treat a signalling NaN as a quiet one, as in Alive2") : List.of();
    }

    /** The same for rules that differ only in their instances and proofs. */
    public String id() {
        return Digest.of(RuleFile.body(this));
    }

    /** The rule in infix form. */
    public String text() {
        return Infix.print(frozen());
    }

    /** The rule file. */
    @Override
    public String toString() {
        return RuleFile.print(this);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Rule rule && (rule == this || toString().equals(rule.toString()));
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }
}
