package dev.foldsmith.export;

import static dev.foldsmith.export.Expression.call;
import static dev.foldsmith.export.Expression.operator;

import dev.foldsmith.analysis.FloatClasses;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The part of constant arithmetic that takes or gives floats. */
record FloatCode(Names names, ConstantCode constants) {
    private static final String CONVERT = """
            [](APFloat F, const fltSemantics &To) {
              bool LosesInfo;
              F.convert(To, APFloat::rmNearestTiesToEven, &LosesInfo);
              return F;
            }""";
    private static final String FROM_INTEGER = """
            [](const APInt &N, bool Signed, const fltSemantics &To) {
              APFloat F(To);
              F.convertFromAPInt(N, Signed, APFloat::rmNearestTiesToEven);
              return F;
            }""";
    private static final String TO_INTEGER = """
            [](const APFloat &F, bool Signed, unsigned Bits) {
              APSInt N(Bits, !Signed);
              bool Exact;
              bool Fits = F.convertToInteger(N, APFloat::rmTowardZero, &Exact) != APFloat::opInvalidOp;
              return std::pair<APInt, bool>(N, Fits);
            }""";
    private static final String ROUND = """
            [](APFloat F, RoundingMode Mode) {
              F.roundToIntegral(Mode);
              return F;
            }""";
    private static final String REMAINDER = """
            [](APFloat F, const APFloat &Divisor) {
              F.mod(Divisor);
              return F;
            }""";
    private static final String FUSED = """
            [](APFloat F, const APFloat &Factor, const APFloat &Addend) {
              F.fusedMultiplyAdd(Factor, Addend, APFloat::rmNearestTiesToEven);
              return F;
            }""";

    /** The operands on which LangRef, Alive2 and processors differ about {@code minnum} and {@code maxnum}. */
    private static final String DISPUTED = """
            [](const APFloat &A, const APFloat &B) {
              return A.isSignaling() || B.isSignaling() || (A.isZero() && B.isZero() && !A.bitwiseIsEqual(B));
            }""";

    /** The names in {@code FPClassTest}, those for two classes first. */
    private static final List<Map.Entry<Integer, String>> CLASSES = List.of(
            Map.entry(3, "Nan"),
            Map.entry(516, "Inf"),
            Map.entry(264, "Normal"),
            Map.entry(144, "Subnormal"),
            Map.entry(96, "Zero"),
            Map.entry(1, "SNan"),
            Map.entry(2, "QNan"),
            Map.entry(4, "NegInf"),
            Map.entry(8, "NegNormal"),
            Map.entry(16, "NegSubnormal"),
            Map.entry(32, "NegZero"),
            Map.entry(64, "PosZero"),
            Map.entry(128, "PosSubnormal"),
            Map.entry(256, "PosNormal"),
            Map.entry(512, "PosInf"));

    static boolean handles(Instruction instruction) {
        return instruction.type().isFloat() || instruction.operand(0).type().isFloat();
    }

    Expression literal(Literal literal) {
        // APFloat's conversion would make it quiet.
        if (FloatClasses.isSignalling(literal)) {
            throw Fold.lacking("a signalling NaN as a literal");
        } else if (Double.isInfinite(literal.real())) {
            Expression semantics = names.semantics(literal.type());
            return literal.real() > 0
                    ? call("APFloat::getInf", semantics)
                    : call("APFloat::getInf", semantics, Expression.of("/*Negative=*/true"));
        }
        Expression exact = Expression.of(
                Double.isFinite(literal.real())
                        ? "APFloat(" + literal.real() + ")"
                        : "APFloat(APFloat::IEEEdouble(), APInt(64, 0x%XULL))"
                                .formatted(literal.value().longValue()));
        return names.helper("Convert", CONVERT, exact, names.semantics(literal.type()));
    }

    Expression truth(Instruction test) {
        checkPlain(test);
        Expression a = constants.number(test.operand(0));
        return test.op() == Op.FCMP
                ? call(
                        "FCmpInst::compare",
                        a,
                        constants.number(test.operand(1)),
                        Expression.of(Names.predicate(test.relation())))
                : operator(
                        "(%s & %s) != fcNone",
                        a.method("classify"), classes(test.numbers().getFirst()));
    }

    static Expression classes(int mask) {
        List<String> words = new ArrayList<>();
        int left = mask;
        for (Map.Entry<Integer, String> each : CLASSES) {
            if ((left & each.getKey()) == each.getKey()) {
                words.add("fc" + each.getValue());
                left &= ~each.getKey();
            }
        }
        return words.size() < 2
                ? Expression.of(words.isEmpty() ? "fcNone" : words.getFirst())
                : operator(String.join(" | ", words));
    }

    private static void checkPlain(Instruction instruction) {
        if (!instruction.flags().isEmpty() || !instruction.attributes().isEmpty()) {
            throw Fold.lacking("a flag or an attribute on float constants");
        }
    }

    Expression number(Instruction instruction) {
        checkPlain(instruction);
        Op op = instruction.op();
        if (op == Op.SELECT) {
            return constants.choice(instruction);
        }
        Type type = instruction.type();
        Expression a = constants.number(instruction.operand(0));
        Expression b = constants.number(instruction.operands().getLast());
        return switch (op) {
            case FADD -> operator("%s + %s", a, b);
            case FSUB -> operator("%s - %s", a, b);
            case FMUL -> operator("%s * %s", a, b);
            case FDIV -> operator("%s / %s", a, b);
            case FREM -> names.helper("Remainder", REMAINDER, a, b);
            case FMA -> names.helper("Fused", FUSED, a, constants.number(instruction.operand(1)), b);
            case FNEG -> call("neg", a);
            case FABS -> call("abs", a);
            case COPYSIGN -> call("APFloat::copySign", a, b);
            case MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM -> call(op.keyword(), a, b);
            case MINNUM, MAXNUM ->
                call(op.keyword(), a, b)
                        .given(names.helper("Disputed", DISPUTED, a, b).not());
            case LDEXP ->
                call("scalbn", a, b.method("getSExtValue"), Expression.of("APFloat::rmNearestTiesToEven"))
                        .given(b.method("isSignedIntN", Expression.of("32")));
            case FLOOR -> rounded(a, "TowardNegative");
            case CEIL -> rounded(a, "TowardPositive");
            case FTRUNC -> rounded(a, "TowardZero");
            case ROUND -> rounded(a, "NearestTiesToAway");
            case RINT, NEARBYINT, ROUNDEVEN -> rounded(a, "NearestTiesToEven");
            case FPEXT, FPTRUNC -> names.helper("Convert", CONVERT, a, names.semantics(type));
            case SITOFP, UITOFP ->
                names.helper("FromInteger", FROM_INTEGER, a, Expression.of(op.isSigned()), names.semantics(type));
            case FPTOSI, FPTOUI, FPTOSI_SAT, FPTOUI_SAT -> {
                Expression pair =
                        names.helper("ToInteger", TO_INTEGER, a, Expression.of(op.isSigned()), Names.width(type));
                Expression number = pair.field("first");
                yield op.form() == Op.Form.CAST ? number.given(Expression.of(pair.text() + ".second")) : number;
            }
            case BITCAST -> {
                Expression bits = instruction.operand(0).type().isFloat() ? a.method("bitcastToAPInt") : a;
                yield type.isFloat() ? call("APFloat", names.semantics(type), bits) : bits;
            }
            default -> throw Fold.lacking(op.keyword() + " on constants");
        };
    }

    private Expression rounded(Expression value, String mode) {
        return names.helper("Round", ROUND, value, Expression.of("RoundingMode::" + mode));
    }
}
