package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Matches a fold's source with {@code PatternMatch}. A commuted matcher takes the first order that fits and never comes
 * back, so where a later check could prefer the other order, a loop tries both.
 */
final class PatternCode {
    private static final String COMMUTED_FCMP = """
            [](CmpPredicate Pred, auto L, auto R) {
              return SpecificCmpClass_match<decltype(L), decltype(R), FCmpInst, true>(Pred, L, R);
            }""";

    private final Fold fold;
    private final Names names;
    private final Set<Instruction> exclusive;
    private final Code code = new Code();
    private final Set<Value> seen = new HashSet<>();
    private final List<Instruction> postponed = new ArrayList<>();
    private final Map<String, List<String>> declarations = new TreeMap<>(Comparator.reverseOrder());

    /** Each matched constant that must equal an expression, by its name. */
    final Map<String, Value> expected = new LinkedHashMap<>();

    private int loops;

    PatternCode(Fold fold, Names names, Set<Instruction> exclusive) {
        this.fold = fold;
        this.names = names;
        this.exclusive = exclusive;
    }

    /** All other code must already have asked for the names that it needs. */
    Code write(List<Value> assumed) {
        match("&I", fold.root);
        for (Value condition : assumed) {
            String call = "Assume" + ++loops;
            code.loop("for (Value *" + call + " : Q.AC->assumptions())");
            code.require(Expression.of(call));
            code.require(Expression.of("isValidAssumeForContext(cast<AssumeInst>(" + call + "), &I, Q.DT)"));
            code.require(matches("cast<AssumeInst>(" + call + ")->getArgOperand(0)", pattern(condition)));
            finishPostponed();
        }
        Code all = new Code();
        declarations.forEach(
                (type, variables) -> all.statement(variables.stream().collect(joining(", *", type + " *", ";"))));
        all.append(code);
        return all;
    }

    private static Expression matches(String subject, String pattern) {
        return Expression.of("match(" + subject + ", " + pattern + ")");
    }

    private void match(String subject, Instruction node) {
        if (isAmbiguous(node)) {
            String left = declare("Value", "L" + ++loops);
            String right = declare("Value", "R" + loops);
            code.require(
                    matches(subject, node(node, List.of("m_Value(" + left + ")", "m_Value(" + right + ")"), false)));
            code.loop(
                    "for (auto [A%1$d, B%1$d] : {std::pair(L%1$d, R%1$d), std::pair(R%1$d, L%1$d)})".formatted(loops));
            code.require(matches("A" + loops, pattern(node.operand(0))));
            code.require(matches("B" + loops, pattern(node.operand(1))));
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

    private boolean isAmbiguous(Instruction node) {
        boolean symmetric = node.detail() instanceof Relation relation
                ? relation.swapped() == relation
                : node.op().isCommutative();
        if (!symmetric
                || node.operands().size() != 2
                || node.operand(0).equals(node.operand(1))
                || node.operands().stream().anyMatch(each -> each.isConstant() || seen.contains(each))) {
            return false;
        } else if (node.operand(0) instanceof Instruction left && node.operand(1) instanceof Instruction right) {
            return left.op() == right.op();
        }
        return node.operands().stream().allMatch(Variable.class::isInstance)
                && node.operands().stream().anyMatch(this::isConstrained);
    }

    private boolean isConstrained(Value input) {
        return fold.users(input).size() > 1
                || Graph.variables(fold.rule.conditions()).contains(input)
                || fold.source.parameters().stream()
                        .anyMatch(each -> each.variable().equals(input)
                                && !each.attributes().equals(Attributes.NONE));
    }

    private String declare(String type, String name) {
        declarations.computeIfAbsent(type, _ -> new ArrayList<>()).add(name);
        return name;
    }

    private String pattern(Value value) {
        if (value instanceof Value.Poison) {
            return "m_Poison()";
        } else if (value.isConstant()) {
            return constant(value);
        } else if (value == fold.root) {
            return "m_Specific(&I)";
        } else if (!seen.add(value)) {
            return "m_Deferred(" + names.of(value) + ")";
        }
        if (!(value instanceof Instruction node)) {
            return "m_Value(" + declare("Value", names.of(value)) + ")";
        }
        int uses = fold.users(node).size();
        String pattern;
        if (isAmbiguous(node)) {
            postponed.add(node);
            pattern = "m_Value(" + declare("Value", names.of(node)) + ", "
                    + node(node, List.of("m_Value()", "m_Value()"), false) + ")";
        } else {
            pattern = names.has(node) || uses > 1
                    ? "m_Value(" + declare("Value", names.of(node)) + ", " + structure(node) + ")"
                    : structure(node);
        }
        return exclusive.contains(node) && uses == 1 ? "m_OneUse(" + pattern + ")" : pattern;
    }

    /** The short matchers let a vector have poison lanes, which an instruction that is kept must not bring along. */
    private String constant(Value value) {
        boolean lenient = fold.reused.isEmpty();
        if (value instanceof Literal literal && literal.type().isInteger()) {
            if (literal.type().equals(Type.BOOL) ? literal.is(1) : literal.is(-1)) {
                return lenient ? "m_AllOnes()" : "m_AllOnesForbidPoison()";
            } else if (lenient && (literal.is(0) || literal.is(1))) {
                return literal.is(0) ? "m_ZeroInt()" : "m_One()";
            } else if (literal.value().signum() >= 0 && literal.value().bitLength() < Integer.SIZE) {
                return "m_SpecificInt(" + literal.value() + ")";
            }
        }
        String type = value.type().isFloat() ? "APFloat" : "APInt";
        String name = value instanceof Variable && seen.add(value) ? names.of(value) : "K" + (expected.size() + 1);
        if (name.startsWith("K")) {
            expected.put(name, value);
        }
        return "m_" + type + "(" + declare("const " + type, name) + ")";
    }

    private String structure(Instruction node) {
        List<String> operands = new ArrayList<>();
        node.operands().forEach(operand -> operands.add(pattern(operand)));
        return node(node, operands, Forms.of(node).size() > 1 && operands.size() == 2);
    }

    private String node(Instruction node, List<String> operands, boolean commuted) {
        Op op = node.op();
        String prefix = commuted ? "m_c_" : "m_";
        String list = String.join(", ", operands);
        if (node.detail() instanceof Relation relation) {
            Expression arguments = Expression.of(Names.predicate(relation) + ", " + list);
            return (commuted && op == Op.FCMP
                            ? names.helper("m_c_SpecificFCmp", COMMUTED_FCMP, arguments)
                            : Expression.call(prefix + (op == Op.FCMP ? "SpecificFCmp" : "SpecificICmp"), arguments))
                    .text();
        } else if (op.form() == Op.Form.INTRINSIC) {
            String last = node.has(Flag.EDGE)
                    ? ", m_One()"
                    : node.numbers().isEmpty()
                            ? ""
                            : ", m_SpecificInt(" + node.numbers().getFirst() + ")";
            return prefix + "Intrinsic<" + Names.intrinsic(op) + ">(" + list + last + ")";
        } else if (op == Op.FNEG) {
            // m_FNeg also takes a subtraction from zero, which may change a NaN. LLVM has no other unary operator.
            return "m_UnOp(" + list + ")";
        } else if (op == Op.EXTRACTVALUE && node.numbers().size() == 1 && node.operand(0) instanceof Instruction) {
            return "m_ExtractValue<" + node.numbers().getFirst() + ">(" + list + ")";
        }
        return prefix + (op == Op.BITCAST ? "ElementWise" : "") + Names.opcode(op) + "(" + list + ")";
    }
}
