package dev.foldsmith.search;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.semantics.Folder;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Removes what is mere context, keeping each step that is proved:
 *
 * <pre>{@code (trunc(a) %u 25) %u 5 => trunc(a) %u 5}</pre>
 *
 * becomes {@code (x %u 25) %u 5 => x %u 5}. Attributes and assumes that the fold does not need go too, and a range
 * that it needs becomes a fact.
 */
public final class Prune {
    private final Pair instance;
    private final Search search;
    private final Set<String> changes = new LinkedHashSet<>();
    private Rule rule;

    private Prune(Rule rule, Pair instance, Search search) {
        this.instance = instance;
        this.rule = rule;
        this.search = search;
    }

    /** The pruned rule and, should that not pay by itself, the merely cleaned one. */
    public static List<Candidate> propose(Rule rule, Pair instance, Search search) {
        Prune prune = new Prune(rule, instance, search);
        prune.clean();
        Candidate cleaned = prune.candidate();
        prune.cut();
        prune.rangesToFacts();
        Candidate cut = prune.candidate();
        if (SharedUses.stripped(Normalize.pair(prune.rule.pair())).stream()
                .anyMatch(inner -> prune.attempt(inner, "left out what both functions do last"))) {
            prune.cut();
        }
        return Stream.of(prune.candidate(), cut, cleaned).distinct().toList();
    }

    private Candidate candidate() {
        return new Candidate(rule, String.join("; ", changes));
    }

    private boolean attempt(Pair pair, List<Value> conditions, String change) {
        Rule next = Normalize.rule(rule.changed(pair, conditions, rule.binding()));
        List<Variable> matched = Graph.variables(next.source().instructions());
        boolean rooted = next.source().result().stream().allMatch(Instruction.class::isInstance)
                || next.source().writesMemory();
        boolean closed = Graph.variables(next.target().instructions()).stream().allMatch(matched::contains);
        boolean differs = !next.id().equals(rule.id()) && !Normalize.isIdentity(next.pair());
        if (!rooted || !closed || !differs || !search.proves(next) || !doesAsWell(next)) {
            return false;
        }
        rule = next;
        if (!change.isEmpty()) {
            changes.add(change);
        }
        return true;
    }

    /** A cut may hide from the rule what the target could have reused, or what {@code apply} needs to match. */
    private boolean doesAsWell(Rule next) {
        Rule proved =
                next.with(new Evidence(List.of(next.instanceWidths()), false, "", Evidence.Confirmation.UNCHECKED));
        return Coverage.rewrite(proved, instance, search.prover())
                .filter(result -> result.size() <= instance.target().size())
                .isPresent();
    }

    private boolean attempt(Pair pair, String change) {
        return attempt(pair, rule.conditions(), change);
    }

    private void clean() {
        Claim concrete = rule.atInstance();
        Pair folded = concrete.pair()
                .map(function -> Relabel.inOrder(
                        Folder.function(function, concrete.pair().layout())));
        Pair pair = folded.withTarget(withoutPromises(folded.target().withoutAssumes()));
        Rule given = rule;
        rule = Rule.of(new Claim(pair, concrete.conditions()), rule.binding());
        rule = Normalize.rule(rule);
        if (Normalize.isIdentity(rule.pair()) || !search.proves(rule)) {
            rule = given.tidied();
        }
        IsolateDifference.of(rule.pair())
                .ifPresent(isolated -> attempt(isolated, "kept only the value in which the two functions differ"));
        if (rule.source().writesMemory()
                && rule.source()
                        .result()
                        .filter(result -> !(result instanceof Instruction))
                        .isPresent()
                && rule.source().result().equals(rule.target().result())) {
            attempt(rule.pair().map(Prune::withoutResult), "left out the result, which both functions pass on");
        }
        List<Pair> lanes = Scalarize.lanes(rule.pair());
        if (lanes.size() == 1) {
            attempt(lanes.getFirst(), "took one lane of the vectors");
        }
        attempt(rule.pair().withSource(withoutPromises(rule.source())), "dropped attributes");
        attempt(rule.pair().withSource(rule.source().withReturnAttributes(Attributes.NONE)), "dropped attributes");
        attempt(rule.pair().withSource(withoutInstructionPromises(rule.source())), "dropped attributes");
        attempt(rule.pair().map(Prune::withoutCalleePromises), "dropped attributes");
        for (int i = rule.source().assumes().size() - 1; i >= 0; i--) {
            Instruction assume = rule.source().assumes().get(i);
            attempt(rule.pair().withSource(rule.source().keeping(each -> each != assume)), "dropped an assume");
        }
    }

    private static Function withoutResult(Function function) {
        Function ending = Substitution.ofInstructions(each -> each.op() == Op.RET ? each.withOperands(List.of()) : each)
                .apply(function);
        return new Function(ending.parameters(), Type.VOID, Attributes.NONE, ending.blocks());
    }

    private static Function withoutPromises(Function function) {
        return withoutInstructionPromises(function)
                .withParameters(function.variables().stream().map(Parameter::of).toList())
                .withReturnAttributes(Attributes.NONE);
    }

    private static Function withoutInstructionPromises(Function function) {
        return Substitution.ofInstructions(each ->
                        each.op() == Op.CALL || each.attributes().isEmpty() ? each : each.withAttributes(List.of()))
                .apply(function);
    }

    /** A host's call keeps its own attributes when it is rewritten, so a rule need not ask for them. */
    private static Function withoutCalleePromises(Function function) {
        return Substitution.ofInstructions(each -> each.op() == Op.CALL ? each.keeping(Annotation::isAbi) : each)
                .apply(function);
    }

    /** Tries each instruction as an input, the last first, since that cuts away most. */
    private void cut() {
        int tried = 0;
        while (search.hasTime()) {
            Pair pair = Normalize.pair(rule.pair());
            List<Instruction> cuttable = pair.source().blocks().getFirst().instructions().reversed().stream()
                    .filter(each -> !each.op().hasEffect()
                            && each.op() != Op.ALLOCA
                            && !each.isConstant()
                            && !(each.type() instanceof Type.Struct))
                    .toList();
            if (tried >= cuttable.size()) {
                return;
            }
            Instruction instruction = cuttable.get(tried);
            Variable input = Variable.value("cut", instruction.type());
            Pair cut = Cuts.asInput(pair, input, List.of(instruction));
            Attributes.Range range = instruction.resultAttributes().range();
            String change = "made an input of context that the fold does not need";
            if (!attempt(cut, change)
                    && (range == null || !attempt(promising(cut, input, Attributes.NONE.withRange(range)), change))) {
                tried++;
            }
        }
    }

    /** The pair with other attributes on one parameter of its source. */
    private static Pair promising(Pair pair, Variable input, Attributes attributes) {
        List<Parameter> parameters = new ArrayList<>(pair.source().parameters());
        parameters.replaceAll(each -> each.variable().equals(input) ? new Parameter(input, attributes) : each);
        return pair.withSource(pair.source().withParameters(List.copyOf(parameters)));
    }

    /** {@code range(a, b) x} becomes {@code a <= x && x <= b - 1}, which any analysis of x can establish. */
    private void rangesToFacts() {
        for (int index = 0; index < rule.source().parameters().size(); index++) {
            Parameter parameter = rule.source().parameters().get(index);
            Variable input = parameter.variable();
            Pair bare = promising(rule.pair(), input, Attributes.NONE);
            if (attempt(bare, "dropped attributes")) {
                continue;
            }
            if (parameter.attributes().range() instanceof Attributes.Range(BigInteger low, BigInteger high)
                    && input.type().isInteger()) {
                Type type = rule.instanceWidths().resolve(input.type());
                BigInteger last =
                        Literal.of(type, high.subtract(BigInteger.ONE)).value();
                boolean signed = low.signum() < 0 && low.compareTo(last) <= 0;
                List<Value> conditions = new ArrayList<>(rule.conditions());
                if (signed || low.signum() != 0) {
                    conditions.add(Instruction.compare(
                            signed ? Relation.SGE : Relation.UGE, input, Literal.of(input.type(), low)));
                }
                conditions.add(Instruction.compare(
                        signed ? Relation.SLE : Relation.ULE, input, Literal.of(input.type(), last)));
                String change = "turned a range into facts";
                if (!attempt(bare, conditions, change)) {
                    attempt(promising(rule.pair(), input, parameter.attributes().withRange(null)), conditions, change);
                }
            }
        }
    }
}
