package dev.foldsmith.export;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rewrite.Plan;
import dev.foldsmith.rewrite.Step;
import dev.foldsmith.rule.Rule;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A rule that C++ can express, and which of its instructions the code finds and creates. */
final class Fold {
    final Rule rule;
    final Plan plan;
    final Function source;

    /** Without assumes, and without the freezes that undef may need. */
    final Function target;

    final Instruction root;

    /** The inputs that the target reads through a freeze, unless they are known not to be undef. */
    final List<Variable> frozen;

    /** The source's instructions that the root depends on, each after its operands. */
    final List<Instruction> nodes;

    /** The source's instruction that stands for each of the target's that needn't be created. */
    final Map<Instruction, Instruction> reused = new LinkedHashMap<>();

    /** Whether the instance's own rewrite is proved, at widths where the rule is not. */
    final boolean provedForInstance;

    Fold(Rule rule) {
        this(rule, false);
    }

    Fold(Rule rule, boolean provedForInstance) {
        this.provedForInstance = provedForInstance;
        this.rule = rule;
        this.source = rule.source();
        this.target = rule.target().withoutAssumes();
        this.root = checkedRoot();
        this.plan = new Plan(rule);
        Step.Build build = plan.steps(Step.Build.class).getFirst();
        this.frozen = build.freezes() ? Graph.variables(Freezes.exposed(rule.pair())) : List.of();
        this.nodes = running(List.of(root));
        running(List.of(result()))
                .forEach(wanted -> nodes.stream()
                        .filter(node -> build.reusable().contains(node) && isReusable(node, wanted))
                        .findFirst()
                        .ifPresent(node -> reused.put(wanted, node)));
    }

    static Refusal lacking(String construct) {
        return new Refusal(
                Refusal.Kind.UNSUPPORTED, 0, "the rule has " + construct + ", which cannot be exported as C++");
    }

    private Instruction checkedRoot() {
        Pair pair = rule.pair();
        if (pair.domain() == Pair.Domain.BRANCH || pair.domain() == Pair.Domain.VECTOR) {
            throw lacking(pair.domain() == Pair.Domain.BRANCH ? "branches" : "vector types");
        } else if (pair.scalarTypes().contains(Type.PTR) || pair.has(Op.CALL)) {
            throw lacking("pointers or calls");
        } else if (source.withoutDeadCode().instructions().size()
                < source.instructions().size()) {
            throw lacking("dead code in its source");
        }
        if (source.result().orElse(null) instanceof Instruction result
                && !result.isConstant()
                && result.type().leaves().size() == 1
                && target.result().isPresent()) {
            return result;
        }
        throw lacking("a result that is no scalar instruction");
    }

    /** The instructions behind some values that are not arithmetic on constants. */
    static List<Instruction> running(Collection<? extends Value> roots) {
        return Graph.instructions(roots).stream()
                .filter(each -> !each.isConstant())
                .toList();
    }

    String name() {
        return nameOf(rule);
    }

    static String nameOf(Rule rule) {
        return "fold_" + rule.id().substring(0, 10);
    }

    /** The rule in infix form, safe inside a one-line comment. */
    static String summaryOf(Rule rule) {
        return rule.text().replaceAll("[^ -~]|\\\\", "?");
    }

    Value result() {
        return target.result().orElseThrow();
    }

    /** A reused instruction loses the flags that the rule doesn't name, and a fact about a value may rest on them. */
    private boolean isReusable(Instruction node, Instruction wanted) {
        return node != root
                && Forms.isSameTree(node, wanted)
                && Collections.disjoint(Graph.inputs(wanted), frozen)
                && (!node.allowedFlags().contains(Flag.EDGE) || node.has(Flag.EDGE))
                && running(wanted.operands()).stream().allMatch(reused::containsKey)
                && !hasFacts();
    }

    /** Whether ValueTracking is asked what an input may be. */
    boolean hasFacts() {
        return !rule.conditions().stream().allMatch(Value::isConstant)
                || source.parameters().stream()
                        .anyMatch(parameter ->
                                !parameter.attributes().withNoundef(false).equals(Attributes.NONE));
    }

    /** The instructions that the fold creates, each after its operands. */
    List<Instruction> created() {
        return running(List.of(result())).stream()
                .filter(each -> !reused.containsKey(each))
                .toList();
    }

    /** The matched instructions that the result goes on using. */
    List<Instruction> kept() {
        return running(reused.values());
    }

    /** The source's instructions that read a value, once for each operand. */
    List<Instruction> users(Value value) {
        return source.instructions().stream()
                .flatMap(user -> user.operands().stream().filter(value::equals).map(_ -> user))
                .toList();
    }
}
