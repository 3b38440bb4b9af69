package dev.foldsmith.export;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rewrite.Plan;
import dev.foldsmith.rewrite.Reuse;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rewrite.Step;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A rule that C++ can express, with its plan. Its variables have their names in C++, and its constants stand on the right. */
final class Fold {
    /** The rule as it was handed in. */
    final Rule given;

    final Rule rule;
    final Plan plan;
    final Reuse reuse;
    final Function source;

    /** Without assumes, and without the freezes that undef may need. */
    final Function target;

    final Instruction root;
    final List<Variable> frozen;

    /** The source's instructions that the root depends on, each after its operands. */
    final List<Instruction> nodes;

    /** The source's instruction that stands for each of the target's that needn't be created. */
    final Map<Instruction, Instruction> reused;

    /** The matched instructions that the result goes on using. */
    final List<Instruction> kept;

    /** Whether the rule is matched in each lane of vectors too, so that its types stand for their vectors. */
    final boolean lifts;

    /** Whether the instance's own rewrite is proved, at widths where the rule is not. */
    final boolean provedForInstance;

    /** Whether the root compares two operands of one shape, so that exchanging them only renames inputs and swaps the predicate. */
    final boolean symmetric;

    final List<CarriedFlag> carried;

    /** What can be told of a rule without a prover. */
    Fold(Rule rule) {
        this(rule, _ -> false, _ -> List.of());
    }

    Fold(Rule rule, Prover prover) {
        this(rule, fold -> fold.isProvedForInstance(prover), fold -> CarriedFlag.of(fold, prover));
    }

    private Fold(Rule given, Predicate<Fold> instance, java.util.function.Function<Fold, List<CarriedFlag>> flags) {
        this.given = given;
        this.rule = Names.canonical(given);
        this.source = rule.source();
        this.target = rule.target().withoutAssumes();
        this.root = checkedRoot();
        this.plan = new Plan(rule);
        this.reuse = plan.steps(Step.Build.class).getFirst().reuse();
        this.frozen = reuse.frozen();
        if (reuse.freezes() && Freezes.exposed(rule.pair()).stream().anyMatch(Instruction.class::isInstance)) {
            throw lacking("a loaded value that must be frozen");
        }
        this.nodes = running(List.of(root));
        this.reused = reuse.twins();
        this.kept = running(reused.values());
        this.lifts = rule.pair().domain() != Pair.Domain.VECTOR
                && !rule.pair().scalarTypes().contains(Type.PTR)
                && source.assumes().isEmpty();
        this.symmetric = root.op() == Op.ICMP
                && rule.conditions().isEmpty()
                && source.assumes().isEmpty()
                && source.parameters().stream()
                        .allMatch(each -> each.attributes().equals(Attributes.NONE))
                && nodes.containsAll(root.operands())
                && Names.canonical(turned()).source().result().orElseThrow() instanceof Instruction other
                && Forms.isSameTree(root, other.withDetail(root.relation()));
        this.provedForInstance = instance.test(this);
        this.carried = flags.apply(this);
    }

    /** A symmetric member is matched in one order, so the rule for its swapped predicate follows it. */
    static List<Fold> family(List<Rule> members, Prover prover) {
        List<Fold> given = members.stream().map(rule -> new Fold(rule, prover)).toList();
        List<Fold> all = new ArrayList<>();
        for (Fold fold : given) {
            all.add(fold);
            if (fold.symmetric
                    && given.stream()
                            .noneMatch(other -> other.symmetric
                                    && Forms.isSameTree(
                                            other.root,
                                            fold.root.withDetail(
                                                    fold.root.relation().swapped())))) {
                all.add(new Fold(fold.turned(), prover));
            }
        }
        return all;
    }

    /** The same rule, with the operands of each side's last comparison exchanged. */
    private Rule turned() {
        return rule.withPair(rule.pair()
                        .map(side -> Substitution.each(
                                        (original, rebuilt) -> side.result().orElseThrow() == original
                                                        && rebuilt instanceof Instruction test
                                                        && test.op() == Op.ICMP
                                                        && test.operands().stream()
                                                                .noneMatch(Value::isConstant)
                                                ? Forms.of(test).getLast()
                                                : rebuilt)
                                .apply(side)))
                .with(rule.evidence());
    }

    static Refusal lacking(String construct) {
        return new Refusal(
                Refusal.Kind.UNSUPPORTED, 0, "the rule has " + construct + ", which cannot be exported as C++");
    }

    private Instruction checkedRoot() {
        Pair pair = rule.pair();
        if (pair.domain() == Pair.Domain.BRANCH) {
            throw lacking(pair.hasLoop() ? "a loop" : "branches");
        } else if (pair.has(each -> each.op().writesMemory() || each.op() == Op.ALLOCA)) {
            throw lacking("stores, calls or stack slots");
        } else if (!Graph.all(Value.Global.class, pair.instructions()).isEmpty()) {
            throw lacking("a global variable");
        } else if (source.withoutDeadCode().instructions().size()
                < source.instructions().size()) {
            throw lacking("dead code in its source");
        } else if (source.variables().stream().anyMatch(input -> isAggregate(input.type()))) {
            throw lacking("a struct or an array as an input");
        } else if (pair.has(each -> each.op() == Op.LOAD && isAggregate(each.type()))) {
            throw lacking("a load of a struct or an array");
        }
        if (source.result().orElse(null) instanceof Instruction result
                && !result.isConstant()
                && !isAggregate(result.type())
                && target.result().isPresent()) {
            return result;
        }
        throw lacking("a result that is no instruction, or is a struct or an array");
    }

    private static boolean isAggregate(Type type) {
        return type instanceof Type.Struct || type instanceof Type.Array;
    }

    /** A rule that is too hard at its instance's widths still rewrites its instance, by a proof of that one rewrite. */
    private boolean isProvedForInstance(Prover prover) {
        Step.Proved proved = proved();
        return rule.scalesIntegersOnly()
                && !proved.widths().isEmpty()
                && !proved.everyWidth()
                && !proved.widths().contains(rule.instanceWidths())
                && Graph.variables(source.instructions()).containsAll(rule.constants())
                && rule.constants().stream().allMatch(constant -> rule.binding().containsKey(constant.name()))
                && rule.frozen()
                        .at(rule.instanceWidths())
                        .map(claim -> claim.substitute(Substitution.of(Example.instanceConstants(rule, claim))))
                        .filter(claim ->
                                prover.verify(claim, Effort.INSTANCE, true).kind() == Verdict.Kind.VALID)
                        .isPresent();
    }

    Step.Proved proved() {
        return plan.steps(Step.Proved.class).getFirst();
    }

    /** The instructions behind some values that are not arithmetic on constants. */
    static List<Instruction> running(Collection<? extends Value> roots) {
        return Graph.instructions(roots).stream()
                .filter(each -> !each.isConstant())
                .toList();
    }

    /** The symbolic constants in the operands of some instructions, once for each operand. */
    static List<Variable> symbols(List<Instruction> nodes) {
        return nodes.stream()
                .flatMap(node -> node.operands().stream())
                .filter(Value::isConstant)
                .flatMap(operand -> Graph.variables(operand).stream())
                .toList();
    }

    /** Text from a rule, safe inside a one-line comment. */
    static String oneLine(String text) {
        return text.replaceAll("[^ -~]|\\\\", "?");
    }

    /** The pattern as LLVM's comments write one. */
    String summary() {
        return words(Infix.print(root) + " --> " + Infix.print(result())
                + (conditions().isEmpty() ? "" : " if " + String.join(" && ", conditions())));
    }

    /** Infix text in LLVM's spelling. */
    static String words(String infix) {
        return oneLine(infix)
                .replaceAll("(<=?|>=?|>>|/|%)([us])\\b", "$2$1")
                .replaceAll("(?<=[-+*<>|/?=])\\[([a-z,]+)]", "$1")
                .replaceAll(" to [if][WP]\\d?\\)", ")");
    }

    /** What the source assumes and what the rule requires, in infix form. */
    List<String> conditions() {
        return Stream.concat(source.assumes().stream().map(assume -> assume.operand(0)), rule.conditions().stream())
                .map(each -> each instanceof Instruction test && test.op() == Op.OR
                        ? "(" + Infix.print(each) + ")"
                        : Infix.print(each))
                .toList();
    }

    Value result() {
        return target.result().orElseThrow();
    }

    /** The instructions that the fold creates, in the target's order. */
    List<Instruction> created() {
        List<Instruction> live = running(List.of(result()));
        return target.instructions(each -> live.contains(each) && !reused.containsKey(each));
    }

    /** Whether a match may be more often poison than the source, as with a poison lane. Nothing that is kept passes that on. */
    boolean isLenient() {
        return kept.stream().allMatch(reuse::isHarmless);
    }

    /** The source's instructions that read a value, once for each operand. */
    List<Instruction> users(Value value) {
        return source.instructions().stream()
                .flatMap(user -> user.operands().stream().filter(value::equals).map(_ -> user))
                .toList();
    }

    /** The integer types from and to which the fold moves arithmetic, where it does. */
    Optional<Map.Entry<Type, Type>> changeOfType() {
        List<Type> before = nodes.reversed().stream()
                .filter(each -> each.op().form() != Op.Form.CAST)
                .map(each -> (each.op() == Op.ICMP ? each.operand(0) : each).type())
                .filter(type -> type.isInteger() && !type.equals(Type.BOOL))
                .toList();
        return created().stream()
                .filter(each -> each.op().form() == Op.Form.BINARY && !before.isEmpty())
                .map(Instruction::type)
                .filter(type -> type.isInteger() && !type.equals(Type.BOOL) && !before.contains(type))
                .findFirst()
                .map(type -> Map.entry(before.getFirst(), type));
    }

    /**
     * The root's operands that InstCombine wants dead, though the count of instructions would let them stay. Users absorb a
     * complement for nothing, a merged address repeats the arithmetic of the other, and an intrinsic or a product costs more
     * than the plain operation that it replaces.
     */
    List<Instruction> consumed() {
        List<Instruction> inner = nodes.stream()
                .filter(node -> root.operands().contains(node)
                        && !kept.contains(node)
                        && users(node).size() == 1)
                .toList();
        List<Instruction> created = created();
        if (root.op() == Op.GETELEMENTPTR) {
            return inner.stream()
                    .filter(node -> node.op() == Op.GETELEMENTPTR
                            && created.stream()
                                    .anyMatch(each -> each.op() == Op.GETELEMENTPTR
                                            && !each.operand(1).isConstant()))
                    .toList();
        }
        boolean complement = root.op() == Op.XOR && Matchers.isLiteral(root.operand(1), -1);
        if (inner.size() == 1 && created.stream().anyMatch(each -> complement || (isCostly(each) && !isCostly(root)))) {
            return inner;
        }
        return products(created).size() >= products(nodes).size() ? products(inner) : List.of();
    }

    private static List<Instruction> products(List<Instruction> instructions) {
        return instructions.stream().filter(each -> each.op() == Op.MUL).toList();
    }

    private static boolean isCostly(Instruction node) {
        return node.op().form() == Op.Form.INTRINSIC
                || node.op() == Op.MUL
                || node.op().isDivision();
    }

    /** What stands in the source for a value of the target, where anything does. */
    Value matched(Value value) {
        return reused.containsKey(value) ? reused.get(value) : value;
    }

    /** The matched select whose branch weights fit a new one, since it has the same condition. */
    Optional<Instruction> weighted(Instruction select, Home home) {
        return nodes.reversed().stream()
                .filter(node -> node.op() == Op.SELECT
                        && node.operand(0).equals(matched(select.operand(0)))
                        && !Logical.of(this, node, home).map(Logical::symmetric).orElse(false))
                .findFirst();
    }

    /** Fires where the folds do: at proved widths alone. */
    static Rewriter rewriter(List<Fold> folds) {
        return rewriter(folds, Home.PLUGIN);
    }

    static Rewriter rewriter(List<Fold> folds, Home home) {
        return new Rewriter(
                folds.stream().map(fold -> fold.rule).toList(),
                (_, _, _) -> new Verdict.Unknown("", ""),
                match -> home != Home.INSTCOMBINE
                        || folds.stream()
                                .anyMatch(fold -> fold.rule == match.rule() && PatchReach.isWanted(fold, match)));
    }
}
