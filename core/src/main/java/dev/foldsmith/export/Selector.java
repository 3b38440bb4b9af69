package dev.foldsmith.export;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The part of a source's instruction that may differ among members which share a pattern, and is read into a variable. */
record Selector(Kind kind, Instruction node, String value) {
    static final Set<Op> EXTREMA = Set.of(Op.SMIN, Op.SMAX, Op.UMIN, Op.UMAX);

    private static final Map<Set<String>, String> PREDICATE_CLASSES = Map.of(
            predicates(Relation.EQ, Relation.NE), "isEquality",
            predicates(Relation.ULT, Relation.ULE, Relation.UGT, Relation.UGE), "isUnsigned",
            predicates(Relation.SLT, Relation.SLE, Relation.SGT, Relation.SGE), "isSigned",
            predicates(
                            Relation.ULT,
                            Relation.ULE,
                            Relation.UGT,
                            Relation.UGE,
                            Relation.SLT,
                            Relation.SLE,
                            Relation.SGT,
                            Relation.SGE),
                    "isRelational",
            predicates(Relation.ULT, Relation.SLT), "isLT",
            predicates(Relation.UGT, Relation.SGT), "isGT");

    enum Kind {
        PREDICATE("Pred"),
        CONJUNCTION("IsAnd"),
        OPCODE("Opc"),
        EXTREMUM("IID");

        final String variable;

        Kind(String variable) {
            this.variable = variable;
        }
    }

    private static Set<String> predicates(Relation... relations) {
        return Arrays.stream(relations).map(Names::predicate).collect(Collectors.toSet());
    }

    static Optional<Selector> of(Fold fold, Instruction node, Home home) {
        Optional<Logical> logical = Logical.of(fold, node, home);
        if (logical.isPresent()) {
            return Optional.of(new Selector(
                    Kind.CONJUNCTION, node, String.valueOf(logical.get().isAnd())));
        } else if (node.detail() instanceof Relation relation) {
            return Optional.of(new Selector(Kind.PREDICATE, node, Names.predicate(relation)));
        } else if (EXTREMA.contains(node.op())) {
            return Optional.of(new Selector(Kind.EXTREMUM, node, Names.intrinsic(node.op())));
        }
        return node.op().form() == Op.Form.BINARY
                ? Optional.of(new Selector(Kind.OPCODE, node, "Instruction::" + Names.opcode(node.op())))
                : Optional.empty();
    }

    /** The pattern itself binds a predicate. */
    void read(Names names, Code code) {
        String name = names.selector(node);
        switch (kind) {
            case PREDICATE -> {}
            case CONJUNCTION -> code.declare("bool ", name, "match(" + names.of(node) + ", m_LogicalAnd())");
            case OPCODE ->
                code.declare("Instruction::BinaryOps ", name, names.as("BinaryOperator", node) + "getOpcode()");
            case EXTREMUM ->
                code.declare("Intrinsic::ID ", name, names.as("MinMaxIntrinsic", node) + "getIntrinsicID()");
        }
    }

    /** True just where the variables hold what one of the rows has. */
    static Expression anyOf(List<String> variables, List<List<Selector>> rows) {
        List<Expression> columns = new ArrayList<>();
        long combinations = 1;
        for (int i = 0; i < variables.size(); i++) {
            int column = i;
            List<String> values =
                    rows.stream().map(row -> row.get(column).value).distinct().toList();
            columns.add(holds(rows.getFirst().get(i).kind, variables.get(i), values));
            combinations *= values.size();
        }
        if (combinations
                == rows.stream()
                        .map(row -> row.stream().map(Selector::value).toList())
                        .distinct()
                        .count()) {
            return Expression.all(columns.stream()
                    .filter(each -> !each.equals(Expression.of(true)))
                    .toList());
        }
        return Expression.any(
                rows.stream().map(row -> anyOf(variables, List.of(row))).toList());
    }

    private static Expression holds(Kind kind, String variable, List<String> values) {
        if (kind == Kind.CONJUNCTION) {
            return values.size() > 1
                    ? Expression.of(true)
                    : Expression.of((values.contains("true") ? "" : "!") + variable);
        } else if (kind == Kind.EXTREMUM && values.size() == EXTREMA.size()) {
            return Expression.of(true);
        }
        Set<String> others =
                PREDICATE_CLASSES.keySet().stream().flatMap(Set::stream).collect(Collectors.toCollection(HashSet::new));
        String word = PREDICATE_CLASSES.get(Set.copyOf(values));
        if (word == null && others.removeAll(values) && (others.isEmpty() || PREDICATE_CLASSES.containsKey(others))) {
            return others.isEmpty()
                    ? Expression.of(true)
                    : holds(kind, variable, List.copyOf(others)).not();
        }
        return word != null
                ? Expression.of("ICmpInst::" + word + "(" + variable + ")")
                : Expression.any(values.stream()
                        .map(value -> Expression.operator(variable + " == " + value))
                        .toList());
    }
}
