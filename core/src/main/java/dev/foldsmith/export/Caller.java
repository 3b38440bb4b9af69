package dev.foldsmith.export;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A function below a visitor, in which InstCombine keeps the folds of one kind of pattern.
 *
 * @param passed parts of the conditions on which it gives up, where the pattern never meets those
 */
record Caller(Visitor function, List<String> passed) {
    private static final String OF_TWO_INTRINSICS = "foldICmpIntrinsicWithIntrinsic";
    private static final Map<String, Set<Op>> COMMON = Map.of(
            "commonIRemTransforms", Set.of(Op.UREM, Op.SREM),
            "commonIDivTransforms", Set.of(Op.UDIV, Op.SDIV),
            "commonShiftTransforms", Set.of(Op.SHL, Op.LSHR, Op.ASHR));

    /** The one that all of a function's matches at an operation reach. Empty where the visitor itself is the place. */
    static Optional<Caller> of(Op op, CppFunction function) {
        List<Fold> folds = function.folds.stream()
                .filter(fold -> spellings(fold, fold.root).contains(op))
                .toList();
        Predicate<Predicate<Instruction>> all =
                test -> folds.stream().allMatch(fold -> fold.root.op() == op && test.test(fold.root));
        return switch (op) {
            case ICMP -> ofComparison(folds, function.needsCombiner() || function.mentions("Q"));
            case ADD ->
                all.test(root -> isNumber(root.operand(1)))
                        ? member(op, "foldAddWithConstant", "m_ImmConstant(Op1C)")
                        : Optional.empty();
            case XOR ->
                all.test(root -> Matchers.isLiteral(root.operand(1), -1))
                        ? member(op, "foldNot", "m_Not(m_Value(NotOp))")
                        : Optional.empty();
            case GETELEMENTPTR ->
                all.test(root -> runs(root.operand(0), op))
                        ? member(op, "visitGEPOfGEP", "!shouldMergeGEPs")
                        : Optional.empty();
            case SELECT ->
                all.test(root -> runs(root.operand(0), Op.ICMP)
                                && !root.type().scalar().equals(Type.BOOL))
                        ? member(op, "foldSelectInstWithICmp")
                        : Optional.empty();
            default ->
                COMMON.entrySet().stream()
                        .filter(each -> each.getValue().contains(op)
                                && function.roots.stream()
                                                .filter(each.getValue()::contains)
                                                .count()
                                        > 1)
                        .findFirst()
                        .flatMap(each -> member(op, each.getKey()));
        };
    }

    private static Optional<Caller> ofComparison(List<Fold> folds, boolean needsCombiner) {
        boolean equality = folds.stream()
                .allMatch(fold ->
                        fold.root.relation().less() == fold.root.relation().greater());
        if (folds.stream()
                .allMatch(fold -> isNumber(fold.root.operand(1)) && fold.nodes.contains(fold.root.operand(0)))) {
            Set<String> names = folds.stream()
                    .flatMap(fold -> spellings(fold, fold.root.operand(0)).stream())
                    .map(op -> withConstant(op, equality))
                    .collect(Collectors.toSet());
            if (folds.stream().allMatch(fold -> isBinary(fold, fold.root.operand(0))) && names.size() > 1) {
                return member(Op.ICMP, "foldICmpBinOpWithConstant");
            } else if (names.size() == 1 && !names.contains("")) {
                return equality
                        ? member(Op.ICMP, names.iterator().next(), "(!Cmp.isEquality())")
                        : member(Op.ICMP, names.iterator().next());
            }
        }
        if (folds.stream().allMatch(fold -> fold.root.operands().stream().anyMatch(each -> isBinary(fold, each)))) {
            return member(Op.ICMP, "foldICmpBinOp", "!BO0 && !BO1");
        } else if (equality && !needsCombiner && folds.stream().allMatch(Caller::comparesLikeIntrinsics)) {
            return Optional.of(
                    new Caller(Visitor.inInstCombine(Op.ICMP).beside(OF_TWO_INTRINSICS), List.of("!IIOp0 || !IIOp1")));
        }
        return equality
                        && folds.stream()
                                .noneMatch(fold -> fold.root.operands().stream()
                                        .anyMatch(each -> runs(each, Op.LSHR) || runs(each, Op.ASHR)))
                ? member(Op.ICMP, "foldICmpEquality", "(!I.isEquality())", "*AP1 != *AP2")
                : Optional.empty();
    }

    /** Where an operation that is compared with a constant goes, or nothing. */
    private static String withConstant(Op op, boolean equality) {
        return switch (op) {
            case AND, OR, XOR, ADD, SUB, MUL, SHL, SREM, TRUNC -> "foldICmp" + Names.opcode(op) + "Constant";
            case LSHR, ASHR -> "foldICmpShrConstant";
            case UDIV, SDIV -> "foldICmpDivConstant";
            case UREM -> "foldICmpBinOpWithConstant";
            default ->
                op.form() == Op.Form.INTRINSIC ? "foldICmp" + (equality ? "Eq" : "") + "IntrinsicWithConstant" : "";
        };
    }

    private static boolean comparesLikeIntrinsics(Fold fold) {
        return fold.root.operand(0) instanceof Instruction left
                && left.op().form() == Op.Form.INTRINSIC
                && fold.nodes.contains(left)
                && runs(fold.root.operand(1), left.op())
                && fold.result() instanceof Instruction result
                && result.op() == Op.ICMP
                && result.flags().isEmpty()
                && fold.created().contains(result);
    }

    /** Whether it is no member of the combiner, and so can only hand back an instruction that is not yet inserted. */
    boolean isStatic() {
        return function.function().equals(OF_TWO_INTRINSICS);
    }

    private static Optional<Caller> member(Op op, String name, String... passed) {
        return Optional.of(new Caller(Visitor.inInstCombine(op).beside("InstCombinerImpl::" + name), List.of(passed)));
    }

    private static Set<Op> spellings(Fold fold, Value value) {
        return value instanceof Instruction node && !node.isConstant()
                ? CppFunction.matchers(fold, Home.INSTCOMBINE).of(node, false).roots()
                : Set.of();
    }

    private static boolean isBinary(Fold fold, Value value) {
        Set<Op> spellings = spellings(fold, value);
        return !spellings.isEmpty() && spellings.stream().allMatch(op -> op.form() == Op.Form.BINARY);
    }

    private static boolean runs(Value value, Op op) {
        return value instanceof Instruction node && !node.isConstant() && node.op() == op;
    }

    private static boolean isNumber(Value value) {
        return value.isConstant() && value.type().isInteger() && !(value instanceof Value.Poison);
    }
}
