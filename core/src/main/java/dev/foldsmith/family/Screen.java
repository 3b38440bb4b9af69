package dev.foldsmith.family;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Numbering;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.learn.TinyWidths;
import dev.foldsmith.proof.Witness;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.search.Sameness;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The quick tests that a guess must pass before it is worth a proof. */
final class Screen {
    /** A rule that is wrong is nearly always wrong at one of two tiny widths, where a verdict takes a millisecond. */
    private static final int TINY_WIDTHS = 2;

    final Prover prover;
    private final List<Widths> tiny;
    private final Rule lead;
    private final boolean leadBuilds;
    private final List<Rewriter> members = new ArrayList<>();

    Screen(Rule lead, Prover prover) {
        this.lead = lead;
        this.leadBuilds = builds(lead);
        this.prover = prover;
        this.tiny = TinyWidths.of(lead).stream()
                .filter(widths -> keepsLiterals(lead, widths) && !isRefuted(lead, widths))
                .limit(TINY_WIDTHS)
                .toList();
        admit(lead);
    }

    /** Where literals wrap, as those of a test for ASCII letters do, false guesses hold as well as true ones. */
    private static boolean keepsLiterals(Rule rule, Widths widths) {
        return Graph.all(Literal.class, rule.pair().instructions()).stream()
                .filter(literal ->
                        literal.type() instanceof Type.Var && literal.type().isInteger())
                .allMatch(literal -> literal.value().bitLength()
                        < widths.resolve(literal.type()).bits());
    }

    /** From now on, what this rule rewrites is covered. */
    void admit(Rule member) {
        members.add(new Rewriter(List.of(member), Verifier.MATCHING_ONLY));
    }

    /** Whether a member so far rewrites the rule's source in canonical form, with its instance's constants and facts. */
    boolean isCovered(Rule rule) {
        Claim instance = Witness.instance(Canonical.forLearning(rule));
        Function host = instance.pair()
                .source()
                .prepend(instance.conditions().stream()
                        .filter(condition -> !condition.isConstant())
                        .map(Instruction::assume)
                        .toList());
        return members.stream()
                .anyMatch(member -> member.count(host, instance.pair().layout()) > 0);
    }

    /**
     * Whether it is the lead's kind of fold. Its target saves something, or grows no more than the lead's. And where the
     * lead builds something, it is not merely a source that its constants decide.
     */
    boolean isAlike(Rule rule) {
        int growth = growth(rule);
        boolean decided = rule.target().result().filter(Value::isConstant).isPresent()
                || (!rule.conditions().isEmpty() && !builds(rule));
        return (growth < 0 || growth <= growth(lead))
                && !(decided && leadBuilds)
                && !Canonical.isIdler(rule.target(), lead.target());
    }

    /** Where a comparison becomes a negation, that is free, since its users absorb it. */
    private static int growth(Rule rule) {
        boolean negates = rule.target()
                        .result()
                        .filter(root -> root instanceof Instruction node && Logic.isTruth(node) && Logic.isNot(node))
                        .isPresent()
                && rule.source()
                        .result()
                        .filter(root -> root instanceof Instruction node && node.detail() instanceof Relation)
                        .isPresent();
        return rule.target().size() - rule.source().size() - (negates ? 1 : 0);
    }

    /** Whether the target has an instruction that the source lacks. */
    private static boolean builds(Rule rule) {
        Pair shared = rule.pair().map(new Numbering()::share);
        return shared.target()
                .has(node -> !node.isConstant()
                        && node.op() != Op.RET
                        && !shared.source().has(node::equals));
    }

    /** Whether the rule is a fold, and no counterexample is quickly found. */
    boolean passes(Rule rule) {
        if (!isAlike(rule) || rule.at(rule.instanceWidths()).isEmpty()) {
            return false;
        }
        boolean sameTypes = rule.instanceWidths().equals(lead.instanceWidths());
        return ((tiny.isEmpty() || !sameTypes)
                        ? !isRefuted(rule, rule.instanceWidths())
                        : tiny.stream().noneMatch(widths -> isRefuted(rule, widths)))
                && !Prover.looksWrong(rule.atInstance())
                && Sameness.of(rule.atInstance().pair()).isEmpty();
    }

    private boolean isRefuted(Rule rule, Widths widths) {
        return TinyWidths.claim(rule, widths)
                .filter(claim -> prover.verify(claim, Effort.WITHOUT_Z3, false).isRefuted())
                .isPresent();
    }

    /** The rule with constants that it takes: the instance's or else others, unless only 0, 1 and -1 will do where the instance has more. */
    static Optional<Rule> withWitness(Rule rule) {
        if (Witness.keepsInstance(rule)) {
            return Optional.of(rule);
        }
        Map<String, Literal> binding = new TreeMap<>();
        Witness.of(rule.atInstance(), Map.of())
                .orElse(Map.of())
                .forEach((constant, value) -> binding.put(constant.name(), value));
        return Optional.of(rule.withInstance(rule.instanceWidths(), binding))
                .filter(_ -> !binding.isEmpty() && trivial(binding) <= trivial(rule.binding()));
    }

    private static long trivial(Map<String, Literal> binding) {
        return binding.values().stream().filter(Screen::isTrivial).count();
    }

    static boolean isTrivial(Literal value) {
        return value.is(0) || value.is(1) || value.is(-1);
    }
}
