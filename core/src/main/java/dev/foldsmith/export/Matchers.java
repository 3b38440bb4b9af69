package dev.foldsmith.export;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses the matcher of {@code PatternMatch.h} for one instruction or literal. */
record Matchers(Fold fold, Names names) {
    private static final String COMMUTED_FCMP = """
            [](CmpPredicate Pred, auto L, auto R) {
              return SpecificCmpClass_match<decltype(L), decltype(R), FCmpInst, true>(Pred, L, R);
            }""";

    /**
     * A matcher, still without the patterns of its operands.
     *
     * @param format has one {@code %s} for them all
     * @param flags those that it tests
     * @param roots the operations that it accepts
     */
    record Matcher(String format, List<Value> operands, Set<Flag> flags, Set<Op> roots) {}

    /** Whether both orders of the operands must be tried. A constant always stands on the right. */
    boolean commutes(Instruction node) {
        return Logical.of(fold, node, names.home)
                .map(Logical::symmetric)
                .orElseGet(() -> node.op() != Op.GETELEMENTPTR
                        && !(node == fold.root && fold.symmetric)
                        && Forms.of(node).size() > 1
                        && node.operands().size() == 2
                        && !node.operand(0).equals(node.operand(1))
                        && node.operands().stream().noneMatch(Value::isConstant));
    }

    /** The operands that the matcher takes patterns for. */
    List<Value> operands(Instruction node) {
        return of(node, false).operands();
    }

    Matcher of(Instruction node, boolean commuted) {
        Op op = node.op();
        String m = commuted ? "m_c_" : "m_";
        boolean open = names.open.contains(node);
        Optional<Logical> logical = Logical.of(fold, node, names.home);
        if (logical.isPresent()) {
            boolean isAnd = logical.get().isAnd();
            return new Matcher(
                    m + (open ? "LogicalOp" : isAnd ? "LogicalAnd" : "LogicalOr") + "(%s)",
                    List.of(logical.get().left(), logical.get().right()),
                    Set.of(),
                    EnumSet.of(isAnd ? Op.AND : Op.OR, Op.SELECT));
        } else if (node.detail() instanceof Relation relation) {
            return plain(node, comparison(node, relation, commuted, open));
        } else if (open) {
            return plain(node, m + (Selector.EXTREMA.contains(op) ? "MaxOrMin(%s)" : "BinOp(%s)"));
        }
        return switch (op.form()) {
            case INTRINSIC -> plain(node, intrinsic(node, m));
            case BINARY, CAST -> arithmetic(node, commuted);
            case SPECIAL -> special(node);
        };
    }

    private static Matcher plain(Instruction node, String format) {
        return new Matcher(format, node.operands(), Set.of(), Set.of(node.op()));
    }

    private String comparison(Instruction node, Relation relation, boolean commuted, boolean open) {
        String kind = node.op() == Op.FCMP ? "FCmp" : "ICmp";
        if (open) {
            return (commuted ? "m_c_" : "m_") + kind + "(" + names.selector(node) + ", %s)";
        }
        Expression arguments = Expression.of(Names.predicate(relation) + ", %s");
        return (commuted && node.op() == Op.FCMP
                        ? names.helper("m_c_SpecificFCmp", COMMUTED_FCMP, arguments)
                        : Expression.call((commuted ? "m_c_Specific" : "m_Specific") + kind, arguments))
                .text();
    }

    /** {@code m_UMax} and its like also take a {@code select}, which cannot stand in for the call. */
    private String intrinsic(Instruction node, String m) {
        Op op = node.op();
        boolean extremum = Selector.EXTREMA.contains(op);
        if (op == Op.FABS
                || op == Op.BSWAP
                || (extremum
                        && fold.isLenient()
                        && !fold.kept.contains(node)
                        && node.attributes().isEmpty())) {
            return m + Names.title(node) + "(%s)";
        }
        String last = node.has(Flag.EDGE)
                ? ", m_One()"
                : node.numbers().isEmpty()
                        ? ""
                        : ", m_SpecificInt(" + node.numbers().getFirst() + ")";
        return m + "Intrinsic<" + Names.intrinsic(op) + ">(%s" + last + ")";
    }

    /** Where the rule's flags allow, an {@code add} may be a disjoint {@code or}, and a {@code sext} a {@code zext nneg}. */
    private Matcher arithmetic(Instruction node, boolean commuted) {
        Op op = node.op();
        List<Value> in = node.operands();
        Set<Op> own = Set.of(op);
        boolean lenient = fold.isLenient();
        if (op == Op.XOR && lenient && isLiteral(in.get(1), -1)) {
            return new Matcher("m_Not(%s)", in.subList(0, 1), Set.of(), own);
        } else if (op == Op.SUB && lenient && isLiteral(in.get(0), 0)) {
            return node.has(Flag.NSW)
                    ? new Matcher("m_NSWNeg(%s)", in.subList(1, 2), Set.of(Flag.NSW), own)
                    : new Matcher("m_Neg(%s)", in.subList(1, 2), Set.of(), own);
        } else if (isAddLike(node)) {
            Flag flag = node.flags().stream().findFirst().orElse(null);
            return new Matcher("m_" + prefix(flag) + "AddLike(%s)", in, node.flags(), EnumSet.of(Op.ADD, Op.OR));
        } else if (op == Op.SEXT && !node.operand(0).type().equals(Type.BOOL) && mayBeRespelled(Op.ZEXT)) {
            return new Matcher("m_SExtLike(%s)", in, Set.of(), EnumSet.of(Op.SEXT, Op.ZEXT));
        }
        String m = commuted ? "m_c_" : "m_";
        String name = (op == Op.BITCAST && fold.lifts ? "ElementWise" : "") + Names.opcode(op) + "(%s)";
        for (Flag flag : node.flags()) {
            boolean wraps = (flag == Flag.NUW || flag == Flag.NSW) && (!commuted || op == Op.ADD);
            if (wraps || flag == Flag.DISJOINT || (flag == Flag.NNEG && op == Op.ZEXT)) {
                return new Matcher(m + prefix(flag) + name, in, Set.of(flag), own);
            } else if (flag == Flag.EXACT) {
                return new Matcher("m_Exact(" + m + name + ")", in, Set.of(flag), own);
            }
        }
        return plain(node, m + name);
    }

    /** Whether the sum may also be a disjoint {@code or}. That matcher has no commuted form, and takes one flag at most. */
    boolean isAddLike(Instruction node) {
        return node.op() == Op.ADD && node.flags().size() < 2 && mayBeRespelled(Op.OR) && !commutes(node);
    }

    /** A fold that writes the other spelling could match its own result for ever. InstSimplify may be told to ignore flags. */
    private boolean mayBeRespelled(Op other) {
        return fold.isLenient()
                && names.home != Home.INSTSIMPLIFY
                && fold.created().stream().noneMatch(each -> each.op() == other);
    }

    /** Whether the pattern of a value also takes another member's, which it may spell as InstCombine does. */
    boolean covers(Value own, Value other) {
        if (!(own instanceof Instruction node && other instanceof Instruction spelled) || own.isConstant()) {
            return Forms.isSameTree(own, other);
        }
        Matcher matcher = of(node, false);
        boolean alike = node.isLike(spelled);
        boolean respelled = !alike
                && spelled.op() != node.op()
                && matcher.roots().contains(spelled.op())
                && node.type().equals(spelled.type())
                && ((node.op() == Op.SELECT && commutes(node)) || spelled.has(Flag.DISJOINT) || spelled.has(Flag.NNEG));
        List<Value> operands = alike ? node.operands() : matcher.operands();
        return (alike || respelled)
                && IntStream.range(0, operands.size()).allMatch(i -> covers(operands.get(i), spelled.operand(i)));
    }

    private static String prefix(@Nullable Flag flag) {
        return flag == null ? "" : flag == Flag.DISJOINT ? "Disjoint" : flag == Flag.NNEG ? "NNeg" : flag.name();
    }

    static boolean isLiteral(Value value, long number) {
        return value instanceof Literal literal && literal.type().isInteger() && literal.is(number);
    }

    private Matcher special(Instruction node) {
        Op op = node.op();
        return switch (op) {
            // m_FNeg also takes a subtraction from zero, which may change a NaN. Only InstCombine makes that an fneg
            // for all its users.
            case FNEG ->
                plain(
                        node,
                        node.flags().isEmpty()
                                        && (node == fold.root
                                                || (names.home == Home.INSTCOMBINE && !fold.kept.contains(node)))
                                ? "m_FNeg(%s)"
                                : "m_UnOp(%s)");
            case GETELEMENTPTR ->
                new Matcher(
                        isLiteral(node.operand(2), 1) ? "m_PtrAdd(%s)" : "m_GEP(%s)",
                        node.operands().subList(0, 2),
                        Set.of(),
                        Set.of(op));
            case SHUFFLEVECTOR ->
                plain(
                        node,
                        node.detail() instanceof OpenMask
                                ? "m_Shuffle(%s, m_Mask(" + mask(node) + "))"
                                : "m_Shuffle(%s, m_SpecificMask(" + list(node.numbers()) + "))");
            case LOAD, EXTRACTELEMENT, INSERTELEMENT -> plain(node, "m_" + Names.title(node) + "(%s)");
            case EXTRACTVALUE -> {
                if (node.numbers().size() != 1) {
                    throw Fold.lacking("a nested struct");
                }
                yield plain(node, "m_ExtractValue<" + node.numbers().getFirst() + ">(%s)");
            }
            default -> plain(node, "m_" + Names.opcode(op) + "(%s)");
        };
    }

    /** The variable that holds the mask which a shuffle with an open one met. */
    String mask(Instruction shuffle) {
        List<Instruction> all = fold.source.instructions(each -> each.detail() instanceof OpenMask);
        return "Mask" + (all.size() > 1 ? all.indexOf(shuffle) + 1 : "");
    }

    static String list(List<Integer> numbers) {
        return numbers.stream().map(String::valueOf).collect(Collectors.joining(", ", "ArrayRef<int>{", "}"));
    }

    /** The matcher for a constant, where there is one that needs no width. The short ones let a lane be poison. */
    Optional<String> constant(Value value) {
        boolean lenient = fold.isLenient();
        if (value instanceof Value.Poison) {
            return Optional.of("m_Poison()");
        } else if (value instanceof Value.Sized sized && lenient && sized.of().equals(sized.type())) {
            return switch (sized.kind()) {
                case SMIN -> Optional.of("m_SignMask()");
                case SMAX -> Optional.of("m_MaxSignedValue()");
                case WIDTH -> Optional.empty();
            };
        }
        if (!(value instanceof Literal literal)) {
            return Optional.empty();
        } else if (literal.type().equals(Type.PTR)) {
            return Optional.of("m_Zero()");
        } else if (literal.type().isFloat()) {
            return !lenient || literal.real() != 0
                    ? Optional.empty()
                    : Optional.of(literal.is(0) ? "m_PosZeroFP()" : "m_NegZeroFP()");
        } else if (literal.is(-1)) {
            return Optional.of(
                    lenient
                            ? (literal.type().equals(Type.BOOL) ? "m_One()" : "m_AllOnes()")
                            : "m_AllOnesForbidPoison()");
        } else if (lenient && (literal.is(0) || literal.is(1))) {
            return Optional.of(literal.is(0) ? "m_Zero()" : "m_One()");
        }
        return literal.value().signum() >= 0 && literal.value().bitLength() < Integer.SIZE
                ? Optional.of("m_SpecificInt(" + literal.value() + ")")
                : Optional.empty();
    }
}
