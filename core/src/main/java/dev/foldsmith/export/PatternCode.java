package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rewrite.Step;
import dev.foldsmith.rule.Infix;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Matches a fold's source with {@code PatternMatch}. A commuted matcher takes the first order that fits and never comes
 * back, so where a later check could prefer the other order, a loop tries both.
 */
final class PatternCode {
    /** The nearest branches stand for all, since a longer walk would cost compile time at every match. */
    private static final String KNOWN_CONDITIONS = """
            [&] {
              SmallVector<std::pair<Value *, bool>> Known;
              for (Value *Call : Q.AC->assumptions())
                if (auto *Assume = cast_or_null<AssumeInst>(Call);
                    Assume && isValidAssumeForContext(Assume, &I, Q.DT))
                  Known.emplace_back(Assume->getArgOperand(0), true);
              const DomTreeNode *Node = Q.DT->getNode(I.getParent());
              for (unsigned Depth = 0; Node && Depth != 8 && (Node = Node->getIDom()); ++Depth) {
                auto *Br = dyn_cast<BranchInst>(Node->getBlock()->getTerminator());
                if (!Br || !Br->isConditional())
                  continue;
                for (unsigned Edge : {0, 1})
                  if (Q.DT->dominates(BasicBlockEdge(Br->getParent(), Br->getSuccessor(Edge)), I.getParent()))
                    Known.emplace_back(Br->getCondition(), Edge == 0);
              }
              return Known;
            }""";

    private final Fold fold;
    private final Names names;
    private final Matchers matchers;
    private final Set<Instruction> exclusive;
    private final Predicate<String> mentioned;
    private final Code code = new Code();
    private final Set<Value> seen = new HashSet<>();
    private final List<Instruction> postponed = new ArrayList<>();
    private final Map<String, Value.Aggregate> vectors = new LinkedHashMap<>();

    /** What an earlier call of {@code match} has bound. */
    private final Set<Value> settled = new HashSet<>();

    /** The type of each variable that the pattern binds. */
    final Map<String, String> declarations = new LinkedHashMap<>();

    /** The flags that the matchers themselves require. */
    final Map<Instruction, Set<Flag>> tested = new HashMap<>();

    /** Each constant that was matched under a name of its own, for {@link Step.SameAs} to compare. */
    final Map<String, Value> met = new LinkedHashMap<>();

    private int loops;
    private int lanes;

    /** @param mentioned whether later code reads a name, so that the pattern must bind it */
    PatternCode(Fold fold, Names names, Set<Instruction> exclusive, Predicate<String> mentioned) {
        this.fold = fold;
        this.names = names;
        this.matchers = new Matchers(fold, names);
        this.exclusive = exclusive;
        this.mentioned = mentioned;
    }

    Code write() {
        if (names.home == Home.INSTSIMPLIFY) {
            matchOperands();
        } else {
            match("&I", fold.root);
        }
        fold.plan.steps(Step.Assume.class).forEach(assume -> matchKnown(assume.condition()));
        matchLanes();
        return code;
    }

    /** InstSimplify's caller tries the other order. Inputs come first, since they decide the order inside the other operands. */
    private void matchOperands() {
        List<Value> operands = fold.root.operands();
        for (int i = 0; i < operands.size(); i++) {
            if (operands.get(i) instanceof Variable input && !input.constant()) {
                if (seen.add(input)) {
                    code.declare("Value *", names.of(input), "Op" + i);
                } else {
                    code.require(Expression.operator("Op" + i + " == " + names.of(input)));
                }
            }
        }
        settled.addAll(seen);
        for (int i = 0; i < operands.size(); i++) {
            if (!(operands.get(i) instanceof Variable input) || input.constant()) {
                code.require(matches("Op" + i, pattern(operands.get(i))));
            }
        }
        finishPostponed();
    }

    /** A branch that is not taken gives the inverse of a comparison. */
    private void matchKnown(Value condition) {
        int number = ++loops;
        code.loop("for (auto [Cond%1$d, IsTrue%1$d] : %2$s)"
                .formatted(
                        number,
                        names.helper("KnownConditions", KNOWN_CONDITIONS).text()));
        if (condition instanceof Instruction test
                && test.op() == Op.ICMP
                && test != fold.root
                && test.flags().isEmpty()
                && !seen.contains(test)
                && fold.users(test).size() == 1) {
            String predicate = declare("CmpPredicate ", "KnownPred" + number);
            String operands = pattern(test.operand(0)) + ", " + pattern(test.operand(1));
            code.require(matches(
                    "Cond" + number,
                    (matchers.commutes(test) ? "m_c_ICmp(" : "m_ICmp(") + predicate + ", " + operands + ")"));
            code.require(
                    Expression.operator(predicate + " == (IsTrue" + number + " ? " + Names.predicate(test.relation())
                            + " : " + Names.predicate(test.relation().negated()) + ")"));
        } else {
            code.require(Expression.of("IsTrue" + number));
            code.require(matches("Cond" + number, pattern(condition)));
        }
        finishPostponed();
    }

    /** A vector has all its lanes where it has the last. */
    private void matchLanes() {
        vectors.forEach((name, vector) -> {
            List<Value> elements = vector.elements();
            code.require(Expression.of(name + "->getAggregateElement(" + (elements.size() - 1) + "u)"));
            for (int i = 0; i < elements.size(); i++) {
                code.require(matches(name + "->getAggregateElement(" + i + "u)", constant(elements.get(i))));
            }
        });
    }

    private Expression matches(String subject, String pattern) {
        settled.addAll(seen);
        return Expression.of("match(" + subject + ", " + pattern + ")");
    }

    private void match(String subject, Instruction node) {
        if (isAmbiguous(node)) {
            String left = declare("Value *", "L" + ++loops);
            String right = declare("Value *", "R" + loops);
            code.require(matches(subject, node(node, false, "m_Value(" + left + "), m_Value(" + right + ")")));
            String turn = names.open.contains(node) && node.detail() instanceof Relation
                    ? ", %1$s = CmpInst::getSwappedPredicate(%1$s)".formatted(names.selector(node))
                    : "";
            code.loop("for (unsigned Order%1$d = 0; Order%1$d != 2; ++Order%1$d, std::swap(L%1$d, R%1$d)%2$s)"
                    .formatted(loops, turn));
            List<Value> operands = matchers.operands(node);
            code.require(matches(left, pattern(operands.get(0))));
            code.require(matches(right, pattern(operands.get(1))));
        } else {
            code.require(matches(subject, structure(node)));
        }
        finishPostponed();
    }

    private void finishPostponed() {
        if (!postponed.isEmpty()) {
            Instruction next = postponed.stream()
                    .filter(node -> !isAmbiguous(node))
                    .findFirst()
                    .orElse(postponed.getFirst());
            postponed.remove(next);
            match(names.of(next), next);
        }
    }

    /** Whether both orders may fit the matcher, and a later check may accept only one. */
    private boolean isAmbiguous(Instruction node) {
        if (!matchers.commutes(node)) {
            return false;
        }
        List<Value> operands = matchers.operands(node);
        boolean selects = names.open.contains(node)
                && node.detail() instanceof Relation relation
                && (relation.isFloat() || relation.swapped() != relation);
        if (selects && node.op() == Op.FCMP) {
            // There is no commuted matcher for it.
            return true;
        } else if (operands.stream().anyMatch(seen::contains)
                || (!selects && node.detail() instanceof Relation relation && relation.swapped() != relation)) {
            return false;
        } else if (operands.get(0) instanceof Instruction left && operands.get(1) instanceof Instruction right) {
            return mayBeAlike(left, right) && !isMirrored(left, right, selects);
        } else if (operands.stream().anyMatch(this::isFree) && operands.stream().anyMatch(this::hasTiedConstant)) {
            return true;
        }
        return operands.stream().allMatch(Variable.class::isInstance)
                && !areInterchangeable(operands)
                && (selects || operands.stream().anyMatch(this::isConstrained));
    }

    /** Whether it has a constant that must fit one in another part of the source. */
    private boolean hasTiedConstant(Value value) {
        List<Instruction> own = Fold.running(List.of(value));
        return !Collections.disjoint(
                Fold.symbols(own),
                Fold.symbols(
                        fold.nodes.stream().filter(node -> !own.contains(node)).toList()));
    }

    /** Whether one instruction could fit both patterns. Distinct literals and fixed predicates tell them apart at once. */
    private boolean mayBeAlike(Value one, Value other) {
        if (!(one instanceof Instruction left && other instanceof Instruction right)
                || one.isConstant()
                || other.isConstant()) {
            if (one instanceof Literal && other instanceof Literal) {
                return one.equals(other);
            }
            // Neither can a constant be an instruction, nor a value be computed from itself.
            return one.equals(other)
                    || ((one.isConstant() || other.isConstant())
                            ? Fold.running(List.of(one, other)).isEmpty()
                            : !Graph.values(List.of(one)).contains(other)
                                    && !Graph.values(List.of(other)).contains(one));
        }
        boolean open = names.open.contains(left) || names.open.contains(right);
        boolean sameKind = left.op() == right.op()
                || (open && left.op().form() == right.op().form() && left.op().form() != Op.Form.SPECIAL);
        return sameKind
                && (matchers.commutes(left)
                        || matchers.commutes(right)
                        || left.operands().size() != right.operands().size()
                        || ((open || left.detail().equals(right.detail()))
                                && IntStream.range(0, left.operands().size())
                                        .allMatch(i -> mayBeAlike(left.operand(i), right.operand(i)))));
    }

    /** Two like instructions that no later check tells apart. */
    private boolean isMirrored(Instruction left, Instruction right, boolean selects) {
        return !selects
                && left.isLike(right)
                && names.open.contains(left) == names.open.contains(right)
                && exclusive.contains(left) == exclusive.contains(right)
                && fold.users(left).size() == 1
                && fold.users(right).size() == 1
                && (areCrossed(left, right)
                        || IntStream.range(0, left.operands().size())
                                .allMatch(i -> (!(left.operand(i) instanceof Instruction)
                                                && left.operand(i).equals(right.operand(i)))
                                        || (isFree(left.operand(i))
                                                && isFree(right.operand(i))
                                                && left.operand(i).isConstant()
                                                        == right.operand(i).isConstant())));
    }

    /** Whether they alone read two inputs, in opposite orders. */
    private boolean areCrossed(Instruction left, Instruction right) {
        return left.operands().equals(right.operands().reversed())
                && left.operands().stream()
                        .allMatch(each ->
                                each instanceof Variable && fold.users(each).size() == 2 && !isAskedAbout(each));
    }

    /** Whether two inputs are only ever read together, by instructions that take them in either order. */
    private boolean areInterchangeable(List<Value> inputs) {
        return inputs.stream()
                .allMatch(input -> input instanceof Variable
                        && !input.isConstant()
                        && !isAskedAbout(input)
                        && fold.users(input).stream()
                                .allMatch(user -> user.op().isCommutative()
                                        && Set.copyOf(user.operands()).equals(Set.copyOf(inputs))));
    }

    private boolean isFree(Value value) {
        return value instanceof Variable input && !isConstrained(input);
    }

    private boolean isConstrained(Value input) {
        return fold.users(input).size() > 1 || isAskedAbout(input);
    }

    private boolean isAskedAbout(Value input) {
        return Graph.variables(fold.rule.conditions()).contains(input)
                || fold.source.parameters().stream()
                        .anyMatch(each -> each.variable().equals(input)
                                && !each.attributes().equals(Attributes.NONE));
    }

    private String declare(String type, String name) {
        declarations.put(name, type);
        return name;
    }

    private String pattern(Value value) {
        if (value.isConstant()) {
            return constant(value);
        } else if (value == fold.root) {
            return "m_Specific(&I)";
        } else if (!seen.add(value)) {
            return (settled.contains(value) ? "m_Specific(" : "m_Deferred(") + names.of(value) + ")";
        }
        String name = names.of(value);
        if (!(value instanceof Instruction node)) {
            return fold.users(value).size() > 1 || mentioned.test(name)
                    ? "m_Value(" + declare("Value *", name) + ")"
                    : "m_Value()";
        }
        String pattern;
        if (isAmbiguous(node)) {
            postponed.add(node);
            pattern = bound(node, node(node, false, "m_Value(), m_Value()"));
        } else {
            pattern = mentioned.test(name) || names.isDeferred(node) ? bound(node, structure(node)) : structure(node);
        }
        return exclusive.contains(node) && !names.isDeferred(node) ? "m_OneUse(" + pattern + ")" : pattern;
    }

    /** Some matchers also take a constant expression, which later code must not cast to an instruction. */
    private String bound(Instruction node, String pattern) {
        if (!names.isDeferred(node)) {
            return "m_Instruction(" + declare("Instruction *", names.of(node)) + ", " + pattern + ")";
        }
        boolean mayBeConstant = EnumSet.of(Op.GETELEMENTPTR, Op.PTRTOINT, Op.PTRTOADDR, Op.INTTOPTR, Op.BITCAST)
                        .contains(node.op())
                || !node.flags().isEmpty();
        return "m_Value(" + declare("Value *", names.of(node)) + ", "
                + (mayBeConstant ? "m_CombineAnd(m_Unless(m_Constant()), " + pattern + ")" : pattern) + ")";
    }

    private String constant(Value value) {
        if (value instanceof Value.Aggregate vector) {
            if (vector.isSplat()) {
                return constant(vector.elements().getFirst());
            }
            String name = declare("Constant *", "Lanes" + ++lanes);
            vectors.put(name, vector);
            return "m_ImmConstant(" + name + ")";
        } else if (!(value instanceof Value.Poison) && !value.type().isNumber() && !(value instanceof Literal)) {
            throw Fold.lacking("the constant " + Infix.print(value));
        }
        return matchers.constant(value).orElseGet(() -> {
            String type = value.type().isFloat() ? "APFloat" : "APInt";
            boolean binds = (value instanceof Variable && seen.add(value))
                    || !fold.plan
                            .steps(Step.SameAs.class)
                            .getFirst()
                            .constants()
                            .contains(value);
            String name = binds ? names.of(value) : "K" + (met.size() + 1);
            if (!binds) {
                met.put(name, value);
            }
            return "m_" + type + "(" + declare("const " + type + " *", name) + ")";
        });
    }

    private String structure(Instruction node) {
        boolean commuted = matchers.commutes(node) && !isSymmetric(node);
        List<Value> operands = matchers.operands(node);
        // An input that is bound first decides the order inside the other operand.
        boolean turned = commuted
                && !(node.detail() instanceof Relation relation && relation.swapped() != relation)
                && operands.get(0) instanceof Instruction
                && operands.get(1) instanceof Variable input
                && Graph.inputs(operands.get(0)).contains(input)
                // An equality that is turned shares no match with the orders, so it must gain by that.
                && !(node.detail() instanceof Relation
                        && names.open.contains(node)
                        && fold.users(input).stream().noneMatch(user -> user != node && matchers.commutes(user)));
        return node(
                node,
                commuted,
                (turned ? operands.reversed() : operands)
                        .stream().map(this::pattern).collect(joining(", ")));
    }

    /** Whether whatever fits in one order also fits in the other. */
    private boolean isSymmetric(Instruction node) {
        List<Value> in = matchers.operands(node);
        return !(node.detail() instanceof Relation relation && relation.swapped() != relation)
                && ((isFree(in.get(0)) && isFree(in.get(1)))
                        || (areInterchangeable(in) && Collections.disjoint(in, seen))
                        || (in.get(0) instanceof Instruction left
                                && in.get(1) instanceof Instruction right
                                && isMirrored(left, right, false)));
    }

    private String node(Instruction node, boolean commuted, String operands) {
        if (node.detail() instanceof OpenMask) {
            declare("ArrayRef<int> ", matchers.mask(node));
        } else if (node.detail() instanceof Relation && names.open.contains(node)) {
            declare("CmpPredicate ", names.selector(node));
        }
        Matchers.Matcher matcher = matchers.of(node, commuted);
        tested.computeIfAbsent(node, _ -> new HashSet<>()).addAll(matcher.flags());
        return matcher.format().formatted(operands);
    }
}
