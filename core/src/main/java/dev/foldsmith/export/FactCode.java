package dev.foldsmith.export;

import static dev.foldsmith.export.Expression.call;
import static dev.foldsmith.export.Expression.operator;

import dev.foldsmith.analysis.Bound;
import dev.foldsmith.analysis.FloatClasses;
import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rewrite.Step;
import dev.foldsmith.rule.Infix;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Establishes conditions and attributes of values with LLVM's ValueTracking.
 *
 * @param taken the bounds that have given a symbolic constant its value
 */
record FactCode(Fold fold, Names names, ConstantCode constants, Set<Bound> taken) {
    private static final Expression QUERY = Expression.of("Q");

    /** {@code computeConstantRangeIncludingKnownBits} would leave out the ranges that assumes give. */
    private static final String RANGE = """
  [&](Value *V, bool Signed) {
  return computeConstantRange(V, Signed, Q.IIQ.UseInstrInfo, Q.AC, Q.CxtI, Q.DT)
  .intersectWith(ConstantRange::fromKnownBits(computeKnownBits(V, Q), Signed), Signed ? ConstantRange::Signed : ConstantRange::Unsigned);
  }""";

    /** Only a limit of an input can be asked for. */
    void bind(Step.Limit limit, Code code) {
        Bound bound = limit.bound();
        if (!constants.isBound(limit.symbol()) && bound.value() instanceof Variable input && !input.constant()) {
            code.declare(
                    "APInt ",
                    names.of(limit.symbol()),
                    edge(bound).text() + (bound.gap() == 0 ? "" : bound.gap() > 0 ? " + 1" : " - 1"));
            constants.bindLocally(limit.symbol());
            taken.add(bound);
        }
    }

    void require(Value condition, Code code) {
        if (Graph.inputs(condition).stream().anyMatch(input -> fold.users(input).isEmpty())) {
            throw Fold.lacking("a condition on a value that its source lacks");
        }
        if (!holdsByItsLimit(condition) && !new ComparisonCode(fold, names, constants).isAbsorbed(condition)) {
            code.require(established(condition));
        }
    }

    /** A value keeps the limit that was read off it. A strict one may have wrapped, and an equality asks for more. */
    private boolean holdsByItsLimit(Value condition) {
        return condition instanceof Instruction test
                && test.flags().isEmpty()
                && Bound.of(test).stream()
                        .anyMatch(bound -> taken.contains(bound)
                                && bound.gap() == 0
                                && (test.relation() != Relation.EQ || bound.kind() != Bound.Kind.UNSIGNED_MAX)
                                && test.operands().stream()
                                        .allMatch(each -> !(each instanceof Instruction masked)
                                                || masked.flags().isEmpty()));
    }

    private Expression edge(Bound bound) {
        Expression value = matched(bound.value());
        return switch (bound.kind()) {
            case UNSIGNED_MAX -> range(value, false).method("getUnsignedMax");
            case UNSIGNED_MIN -> range(value, false).method("getUnsignedMin");
            case SIGNED_MAX -> range(value, true).method("getSignedMax");
            case SIGNED_MIN -> range(value, true).method("getSignedMin");
            case ZEROS -> Expression.of(call("computeKnownBits", value, QUERY).text() + ".Zero");
            case ONES -> Expression.of(call("computeKnownBits", value, QUERY).text() + ".One");
            case POSSIBLE_ONES -> call("computeKnownBits", value, QUERY).method("getMaxValue");
        };
    }

    private Expression range(Expression value, boolean signed) {
        return names.helper("RangeOf", RANGE, value, Expression.of("/*Signed=*/" + signed));
    }

    /** ValueTracking can be asked only about a value that exists, and that is poison only where an input is. */
    private Expression matched(Value value) {
        if (value.isConstant()) {
            return constants.constant(value);
        } else if (value instanceof Variable) {
            return Expression.of(names.of(value));
        }
        throw Fold.lacking("a condition on " + Infix.print(value));
    }

    /** True only where the condition is known to hold. */
    private Expression established(Value condition) {
        if (condition.isConstant()) {
            return constants.truth(condition);
        }
        if (!(condition instanceof Instruction test) || !test.flags().isEmpty()) {
            throw Fold.lacking("the condition " + Infix.print(condition));
        }
        return switch (test.op()) {
            case AND -> Expression.all(List.of(established(test.operand(0)), established(test.operand(1))));
            case OR -> Expression.any(List.of(established(test.operand(0)), established(test.operand(1))));
            case IS_FPCLASS -> never(test.operand(0), ~test.numbers().getFirst() & FloatClasses.ALL);
            case ICMP ->
                comparison(test.operand(0).isConstant() ? Forms.of(test).getLast() : test);
            case FCMP ->
                test.relation() == Relation.FORD
                                && test.operand(1) instanceof Literal other
                                && !Double.isNaN(other.real())
                        ? never(test.operand(0), FloatClasses.NAN)
                        : simplified(test);
            case XOR -> noOverflow(test);
            default -> throw Fold.lacking("the condition " + Infix.print(condition));
        };
    }

    private Expression noOverflow(Instruction not) {
        if (not.operand(1).equals(Literal.TRUE)
                && not.operand(0) instanceof Instruction flag
                && flag.op() == Op.EXTRACTVALUE
                && flag.operand(0) instanceof Instruction pair
                && pair.op().isOverflow()
                && flag.numbers().getFirst() == 1) {

            String function = "computeOverflowFor" + (pair.op().isSigned() ? "Signed" : "Unsigned")
                    + Names.opcode(pair.op().base());
            return operator(
                    "%s == OverflowResult::NeverOverflows",
                    call(function, matched(pair.operand(0)), matched(pair.operand(1)), QUERY));
        }
        throw Fold.lacking("the condition " + Infix.print(not));
    }

    private Expression never(Value value, int classes) {
        return call("computeKnownFPClass", matched(value), Expression.of("fcAllFlags"), QUERY)
                .method("isKnownNever", FloatCode.classes(classes));
    }

    private Expression simplified(Instruction test) {
        Expression predicate = Expression.of(Names.predicate(test.relation()));
        return operator(
                "%s == %s",
                call(
                        "simplifyCmpInst",
                        predicate,
                        matched(test.operand(0)),
                        matched(test.operand(1)),
                        QUERY.method("getWithoutUndef")),
                call("ConstantInt::getTrue", Expression.of(names.type(test.type()))));
    }

    private Expression comparison(Instruction test) {
        Value left = test.operand(0);
        Relation relation = test.relation();
        if (!test.operand(1).isConstant() || !left.type().isInteger()) {
            return simplified(test);
        }
        Optional<String> sign = ComparisonCode.sign(relation, test.operand(1));
        if (sign.isPresent() && left instanceof Variable) {
            return call("isKnown" + sign.get().replace("Strictly", ""), matched(left), QUERY);
        }
        boolean zero = test.operand(1) instanceof Literal literal && literal.is(0);
        Expression right = constants.number(test.operand(1));
        if (left instanceof Instruction count && count.op() == Op.CTPOP && test.operand(1) instanceof Literal limit) {
            boolean orZero = (relation == Relation.ULT && limit.is(2)) || (relation == Relation.ULE && limit.is(1));
            if (orZero || (relation == Relation.EQ && limit.is(1))) {
                Expression admitsZero = Expression.of("/*OrZero=*/" + orZero);
                Expression known = call("isKnownToBeAPowerOfTwo", matched(count.operand(0)), admitsZero, QUERY);
                // At i1 the literal 2 is 0, so the condition never holds there.
                return relation == Relation.ULT
                        ? Expression.all(List.of(operator("%s > 1", Names.width(limit.type())), known))
                        : known;
            }
        } else if (left instanceof Instruction masked && masked.flags().isEmpty()) {
            if (masked.op() == Op.AND
                    && relation == Relation.EQ
                    && zero
                    && masked.operands().stream().noneMatch(Value::isConstant)) {
                return call("haveNoCommonBitsSet", matched(masked.operand(0)), matched(masked.operand(1)), QUERY);
            } else if (masked.op() == Op.AND
                    && relation == Relation.EQ
                    && zero
                    && masked.operand(0) instanceof Variable input
                    && masked.operand(1).isConstant()) {
                return call("MaskedValueIsZero", matched(input), constants.number(masked.operand(1)), QUERY);
            }
            return operator(
                    "%s == true",
                    call("KnownBits::" + relation.keyword(), bits(masked), call("KnownBits::makeConstant", right)));
        } else if (relation == Relation.NE && zero) {
            return call("isKnownNonZero", matched(left), QUERY);
        }
        Expression known = range(matched(left), relation.isSigned())
                .method("icmp", Expression.of(Names.predicate(relation)), call("ConstantRange", right));
        // A range takes from a branch only what known bits can say.
        Expression branched = operator(
                "%s == true",
                call(
                        "isImpliedByDomCondition",
                        Expression.of(Names.predicate(relation)),
                        matched(left),
                        matched(test.operand(1)),
                        Expression.of("Q.CxtI"),
                        Expression.of("Q.DL")));
        return Expression.any(List.of(known, relation == Relation.NE ? simplified(test) : branched));
    }

    /** The known bits of bitwise arithmetic on matched values. */
    private Expression bits(Value value) {
        if (value.isConstant()) {
            return call("KnownBits::makeConstant", constants.number(value));
        } else if (value instanceof Instruction bitwise
                && bitwise.flags().isEmpty()
                && EnumSet.of(Op.AND, Op.OR, Op.XOR).contains(bitwise.op())) {
            return operator(
                    bitwise.op() == Op.AND ? "%s & %s" : bitwise.op() == Op.OR ? "%s | %s" : "%s ^ %s",
                    bits(bitwise.operand(0)),
                    bits(bitwise.operand(1)));
        }
        return call("computeKnownBits", matched(value), QUERY);
    }

    /** Requires of a matched value what the source's parameter promises. */
    void requireAttributes(Parameter parameter, Code code) {
        Attributes wanted = parameter.attributes();
        Variable input = parameter.variable();
        if (!wanted.others().isEmpty() || wanted.dereferenceable() > 0 || wanted.align() > 1) {
            throw Fold.lacking("a parameter's attribute that ValueTracking cannot be asked about");
        } else if (fold.users(input).isEmpty()) {
            return;
        }
        if (wanted.noundef() && !input.constant()) {
            code.require(
                    Expression.of("isGuaranteedNotToBeUndefOrPoison(" + names.of(input) + ", Q.AC, Q.CxtI, Q.DT)"));
        }
        if (wanted.nonnull()) {
            code.require(call("isKnownNonZero", matched(input), QUERY));
        }
        Attributes.Range range = wanted.range();
        if (range != null) {
            Expression allowed = call(
                    "ConstantRange",
                    constants.number(Literal.of(input.type(), range.low())),
                    constants.number(Literal.of(input.type(), range.high())));
            code.require(
                    allowed.method("contains", range(matched(input), range.low().signum() < 0)));
        }
        if (wanted.excludedClasses() != 0) {
            code.require(never(input, wanted.excludedClasses()));
        }
    }
}
