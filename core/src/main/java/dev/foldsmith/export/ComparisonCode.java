package dev.foldsmith.export;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.ConditionWord;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A comparison of integer constants, in the words of {@code APInt} where it has one. */
record ComparisonCode(Fold fold, Names names, ConstantCode constants) {
    private static final Set<ConditionWord> OR_ZERO = Set.of(
            ConditionWord.POWER_OF_TWO_OR_ZERO,
            ConditionWord.NEGATED_POWER_OF_TWO_OR_ZERO,
            ConditionWord.MASK_OR_ZERO,
            ConditionWord.SHIFTED_MASK_OR_ZERO);

    Expression of(Instruction test) {
        Instruction form = test.operand(0) instanceof Literal || test.operand(0) instanceof Value.Sized
                ? Forms.of(test).getLast()
                : test;
        return ConditionWord.in(test)
                .map(use -> use.negated()
                        ? word(use, false).not()
                        : word(use, fold.rule.conditions().contains(test)))
                .orElseGet(() -> form.relation().less() != form.relation().greater()
                        ? order(form)
                        : form.relation().equal()
                                ? equality(form)
                                : equality(form).not());
    }

    /** Whether another condition says "or zero" of the constant that this one says is not zero, and is printed without that. */
    boolean isAbsorbed(Value condition) {
        return fold.rule.conditions().stream()
                .flatMap(each -> ConditionWord.in(each).stream())
                .anyMatch(use -> !use.negated()
                        && OR_ZERO.contains(use.word())
                        && excludesZero(condition, use.operands().getFirst()));
    }

    private static boolean excludesZero(Value condition, Value constant) {
        return condition instanceof Instruction test
                && test.detail() == Relation.NE
                && test.flags().isEmpty()
                && test.operand(0).equals(constant)
                && Matchers.isLiteral(test.operand(1), 0);
    }

    /** InstCombine has simplified such an instruction with a zero before a fold sees it. */
    private boolean meetsNoZero(Value constant) {
        return names.home == Home.INSTCOMBINE
                && fold.nodes.stream()
                        .anyMatch(node -> node.op().form() == Op.Form.BINARY
                                && node.operand(1).equals(constant));
    }

    /** @param required whether the rule needs the word to hold, so that a stricter test is safe */
    private Expression word(ConditionWord.Use use, boolean required) {
        Value subject = use.operands().getFirst();
        Expression a = constants.number(subject);
        Expression b = constants.number(use.operands().getLast());
        Expression said = switch (use.word()) {
            case POWER_OF_TWO, POWER_OF_TWO_OR_ZERO -> a.method("isPowerOf2");
            case NEGATED_POWER_OF_TWO, NEGATED_POWER_OF_TWO_OR_ZERO -> a.method("isNegatedPowerOf2");
            case MASK_OR_ZERO -> a.method("isMask");
            case SHIFTED_MASK_OR_ZERO -> a.method("isShiftedMask");
            case SUBSET -> a.method("isSubsetOf", b);
            case UNSIGNED_MULTIPLE ->
                constants
                        .number(Instruction.of(Op.UREM, subject, use.operands().getLast()))
                        .method("isZero");
            case SIGNED_MULTIPLE ->
                constants
                        .number(Instruction.of(Op.SREM, subject, use.operands().getLast()))
                        .method("isZero");
            case FITS_UNSIGNED -> a.method("isIntN", Names.width(use.type()));
            case FITS_SIGNED -> a.method("isSignedIntN", Names.width(use.type()));
        };
        boolean mayBeZero = OR_ZERO.contains(use.word())
                && !(required && meetsNoZero(subject))
                && fold.rule.conditions().stream().noneMatch(each -> excludesZero(each, subject));
        return mayBeZero ? Expression.any(List.of(a.method("isZero"), said)) : said;
    }

    /** A count of bits is compared as the plain number that it is. */
    private Optional<Expression> counted(Instruction test, String operator) {
        return constants
                .small(test.operand(0), test.relation().isSigned())
                .flatMap(left -> constants
                        .small(test.operand(1), false)
                        .map(right -> Expression.operator("%s" + operator + "%s", left, right)));
    }

    private Expression equality(Instruction test) {
        return counted(test, " == ").orElseGet(() -> wideEquality(test));
    }

    private Expression wideEquality(Instruction test) {
        Value left = test.operand(0);
        Value right = test.operand(1);
        if (Matchers.isLiteral(right, 0) && left instanceof Instruction both && both.op() == Op.AND) {
            return constants
                    .number(both.operand(0))
                    .method("intersects", constants.number(both.operand(1)))
                    .not();
        }
        String word = Matchers.isLiteral(right, 0)
                ? "isZero"
                : Matchers.isLiteral(right, -1)
                        ? "isAllOnes"
                        : Matchers.isLiteral(right, 1)
                                ? "isOne"
                                : right instanceof Value.Sized sized
                                                && sized.of().equals(sized.type())
                                        ? switch (sized.kind()) {
                                            case SMIN -> "isMinSignedValue";
                                            case SMAX -> "isMaxSignedValue";
                                            case WIDTH -> "";
                                        }
                                        : "";
        return word.isEmpty()
                ? Expression.operator(
                        "%s == %s",
                        constants.number(left), constants.small(right, false).orElseGet(() -> constants.number(right)))
                : constants.number(left).method(word);
    }

    private Expression order(Instruction test) {
        Relation relation = test.relation();
        Value right = test.operand(1);
        Expression a = constants.number(test.operand(0));
        Optional<String> sign = sign(relation, right);
        if (sign.isPresent()) {
            return a.method("is" + sign.get());
        }
        Expression b = constants.number(right);
        String operator = (relation.less() ? " <" : " >") + (relation.equal() ? "= " : " ");
        return names.shared(
                counted(test, operator)
                        .orElseGet(() -> a.method(
                                relation.keyword(),
                                constants.small(right, relation.isSigned()).orElse(b))),
                names.predicates(relation).stream()
                        .map(predicate -> Expression.call("ICmpInst::compare", a, b, predicate))
                        .toList());
    }

    /** What a comparison with 0 or -1 says of a sign, as {@code APInt} names it. */
    static Optional<String> sign(Relation relation, Value bound) {
        boolean zero = Matchers.isLiteral(bound, 0);
        boolean ones = Matchers.isLiteral(bound, -1);
        return Optional.ofNullable(
                (relation == Relation.SLT && zero) || (relation == Relation.SLE && ones)
                        ? "Negative"
                        : (relation == Relation.SGE && zero) || (relation == Relation.SGT && ones)
                                ? "NonNegative"
                                : relation == Relation.SGT && zero ? "StrictlyPositive" : null);
    }
}
