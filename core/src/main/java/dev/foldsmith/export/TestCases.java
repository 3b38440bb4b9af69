package dev.foldsmith.export;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.host.GraphHost;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tests of one fold, of the kinds that InstCombine's contributor guide asks for. Cases of one name are alternatives. */
final class TestCases {
    private static final int EXTRA_USES = 4;

    /** How many constants are offered for one test, since InstCombine folds most small ones in some other way. */
    private static final int ALTERNATIVES = 48;

    private static final Set<Op> RESIZING = EnumSet.of(Op.TRUNC, Op.ZEXT, Op.SEXT);
    private static final Type NIBBLE = new Type.Int(4);
    private static final Type ODD = new Type.Int(13);
    private static final List<List<Op>> SIGNEDNESSES = List.of(
            List.of(Op.LSHR, Op.ASHR),
            List.of(Op.ZEXT, Op.SEXT),
            List.of(Op.UDIV, Op.SDIV),
            List.of(Op.UREM, Op.SREM),
            List.of(Op.UMIN, Op.SMIN),
            List.of(Op.UMAX, Op.SMAX),
            List.of(Op.UADD_SAT, Op.SADD_SAT),
            List.of(Op.USUB_SAT, Op.SSUB_SAT),
            List.of(Op.UCMP, Op.SCMP));

    private static final List<Op> BITWISE = List.of(Op.AND, Op.OR, Op.XOR);

    private final Fold fold;
    private final MemberCode code;

    private final TestBuilder builder;

    /** The plain case's, and those for other constants at its widths. */
    private final List<TestBuilder> builders;

    private final Rewriter family;
    private final Prover prover;
    private final List<TestCase> cases = new ArrayList<>();

    private TestCases(Fold fold, Home home, List<Points.Point> points, Rewriter family, Prover prover) {
        this.fold = fold;
        this.code = new MemberCode(fold, home);

        this.builder = new TestBuilder(fold, points.getFirst());
        Widths widths = builder.point().widths();
        this.builders = Stream.concat(
                        Stream.of(builder.point()),
                        Points.meeting(fold, widths, fold.plan.at(widths).orElseThrow(), ALTERNATIVES).stream())
                .distinct()
                .map(point -> new TestBuilder(fold, point))
                .toList();
        this.family = family;
        this.prover = prover;
    }

    /**
     * The guide wants no test of all combinations, so a relative gets only what the members before it have not shown.
     *
     * @param earlier the members that have tests already
     */
    static List<TestCase> of(
            Fold fold, List<Fold> earlier, Home home, List<Points.Point> points, Rewriter family, Prover prover) {
        TestCases all = new TestCases(fold, home, points, family, prover);
        all.positive("", fold.summary(), all.builder.build(TestBuilder.Change.NONE));
        if (earlier.isEmpty()) {
            all.addCommuted();
            all.addVectors();
            all.addUses();
            all.addNearMisses();
            all.addOtherTypes();
            all.addIllegalType();
            all.addMixedTypes(points.getLast());
            all.addOddWidth();
            all.addSignedConstant();
        }
        if (earlier.stream().noneMatch(other -> operations(other).equals(operations(fold)))) {
            all.addKeptFlags();
            all.addSpellings();
            all.addOtherOperations(earlier.isEmpty());
            all.addMissingFlags();
        }
        if (earlier.stream()
                .noneMatch(other ->
                        operations(other).equals(operations(fold)) && isOrder(other.root) == isOrder(fold.root))) {
            all.addOrders();
        }
        if (earlier.stream().noneMatch(other -> other.conditions().equals(fold.conditions()))) {
            all.addBrokenConditions();
        }
        return all.cases;
    }

    /** The source's operations with their flags, but without predicates. */
    private static List<List<Object>> operations(Fold fold) {
        return fold.nodes.stream()
                .map(node -> List.<Object>of(node.op(), node.flags()))
                .toList();
    }

    private static boolean isOrder(Instruction node) {
        return node.op() == Op.ICMP && node.relation().less() != node.relation().greater();
    }

    /** An order of the other signedness must not fold, and {@code samesign} need not hold of the new operands. */
    private void addOrders() {
        for (Instruction node : fold.nodes.stream().filter(TestCases::isOrder).toList()) {
            Relation own = node.relation();
            Stream.of(Relation.values())
                    .filter(other -> !other.isFloat()
                            && other.isSigned() != own.isSigned()
                            && other.less() == own.less()
                            && other.equal() == own.equal()
                            && other.greater() == own.greater())
                    .forEach(other -> wrong(
                            "wrong_signedness",
                            other.keyword() + " in place of " + own.keyword(),
                            builder.build((original, same) -> original == node ? same.withDetail(other) : same)));
            if (!own.isSigned() && !fold.kept.contains(node) && !fold.created().isEmpty()) {
                positive(
                        "drop_samesign",
                        "",
                        builder.build(
                                (original, same) -> original == node ? same.withFlag(Flag.SAMESIGN, true) : same));
            }
        }
    }

    /** A rule that speaks of its width is also tried at one that is no power of two. */
    private void addOddWidth() {
        Widths odd = builder.point().widths().map(_ -> ODD);
        if (fold.proved().everyWidth()
                && odd.types().size() == 1
                && !Graph.all(Value.Sized.class, fold.rule.pair().instructions())
                        .isEmpty()) {
            fold.plan.at(odd).stream()
                    .flatMap(claim -> Points.meeting(fold, odd, claim, 1).stream())
                    .forEach(point ->
                            positive(ODD.toString(), "", new TestBuilder(fold, point).build(TestBuilder.Change.NONE)));
        }
    }

    /** Arithmetic on constants is also tried where one has its sign bit. */
    private void addSignedConstant() {
        if (fold.target.has(Instruction::isConstant)) {
            builders.stream()
                    .filter(each -> each.point().constants().values().stream()
                            .anyMatch(value ->
                                    value.type().isInteger() && value.value().signum() < 0))
                    .forEach(each -> positive("sign_bit", "", each.build(TestBuilder.Change.NONE)));
        }
    }

    private String label(Instruction node) {
        List<Instruction> alike = fold.nodes.stream()
                .filter(each -> Title.word(each).equals(Title.word(node)))
                .toList();
        return Title.word(node).toLowerCase(Locale.ROOT) + (alike.size() > 1 ? alike.indexOf(node) + 1 : "");
    }

    /** The first instruction to read two inputs only says which is which, unless it orders them or they differ in their users. */
    private void addCommuted() {
        Set<Value> met = new HashSet<>();
        for (Instruction node : fold.nodes) {
            boolean names = !isOrder(node)
                    && node.operands().stream().allMatch(each -> each instanceof Variable && !met.contains(each))
                    && node.operands().stream()
                                    .map(each -> fold.users(each).size())
                                    .distinct()
                                    .count()
                            == 1;
            met.addAll(node.operands());
            if (new Matchers(fold, code.names).commutes(node)
                    && node.op() != Op.SELECT
                    && !names
                    && !(node.operand(0) instanceof Instruction left
                            && node.operand(1) instanceof Instruction right
                            && opcodes(left).equals(opcodes(right))
                            && (left.isLike(right)
                                    || Set.copyOf(Graph.inputs(left)).equals(Set.copyOf(Graph.inputs(right)))))) {
                positive(
                        "commuted_" + label(node),
                        "",
                        builder.build((original, same) ->
                                original == node ? Forms.of(same).getLast() : same));
                addWithUnaryFirst(node);
            }
        }
    }

    private static List<Op> opcodes(Instruction top) {
        return Fold.running(List.of(top)).stream().map(Instruction::op).toList();
    }

    /** InstCombine moves a cast or a negation behind an argument. It stays in front where the input is a cast too. */
    private void addWithUnaryFirst(Instruction node) {
        for (int i = 0; i < 2 && code.names.home == Home.INSTCOMBINE && fold.carried.isEmpty(); i++) {
            if (node.operand(i) instanceof Instruction unary
                    && (unary.op().form() == Op.Form.CAST
                            || Set.of("Not", "Neg").contains(Title.word(unary)))
                    && node.operand(1 - i) instanceof Variable input
                    && input.type().isInteger()
                    && fold.rule.conditions().isEmpty()) {
                boolean turn = i == 1;
                positive(
                        "commuted_" + label(node),
                        "The fptosi thwarts complexity-based canonicalization.",
                        builder.converting(
                                input,
                                builder.build((original, same) -> turn && original == node
                                        ? Forms.of(same).getLast()
                                        : same)));
            }
        }
    }

    private void addVectors() {
        if (!fold.lifts
                || fold.reuse.readsFacts()
                || !fold.source.parameters().stream()
                        .allMatch(each -> each.attributes().equals(Attributes.NONE))
                || fold.rule.pair().has(each -> each.type() instanceof Type.Struct)) {
            return;
        }
        TestCase plain = builder.build(TestBuilder.Change.NONE);
        if (matches(plain.before()) != 1) {
            return;
        }
        cases.add(vector("vec_splat", plain, plain));
        Matchers matchers = new Matchers(fold, code.names);
        Predicate<Value> lenient = value -> matchers.constant(value)
                .filter(name -> !name.matches(".*(Specific|Forbid).*"))
                .isPresent();
        // InstCombine hands on a comparison with a constant only where no lane of that is poison.
        Predicate<Instruction> spared = node -> node.op() == Op.SELECT
                || (code.names.home == Home.INSTCOMBINE
                        && node == fold.root
                        && node.op() == Op.ICMP
                        && lenient.test(node.operand(1)));
        boolean folds = fold.nodes.stream()
                .anyMatch(node -> !spared.test(node) && node.operands().stream().anyMatch(lenient));
        TestCase poisoned = builder.build((original, same) -> spared.test(original)
                ? same
                : same.withOperands(IntStream.range(0, same.operands().size())
                        .mapToObj(i ->
                                same.operand(i) instanceof Literal lane && (!folds || lenient.test(original.operand(i)))
                                        ? new Value.Poison(lane.type())
                                        : same.operand(i))
                        .toList()));
        if (poisoned.before().instructions().size()
                        == plain.before().instructions().size()
                && !Graph.all(Value.Poison.class, poisoned.before().instructions())
                        .isEmpty()) {
            cases.add(
                    folds
                            ? vector("vec_splat_poison", plain, poisoned)
                            : TestCase.negative(
                                    "vec_splat_poison",
                                    "A splat with a poison lane is not matched.",
                                    TestBuilder.lanes(plain.before(), poisoned.before())));
        }
        Points.of(fold).stream()
                .filter(point -> point.widths().equals(builder.point().widths()))
                .map(point -> new TestBuilder(fold, point)
                        .build(TestBuilder.Change.NONE)
                        .before())
                .filter(other -> other.instructions().size()
                                == plain.before().instructions().size()
                        && !Likeness.GRAPH.holds(plain.before(), other))
                .forEach(other -> cases.add(TestCase.negative(
                        "vec_non_splat",
                        "Only splat constants are matched.",
                        TestBuilder.lanes(plain.before(), other))));
    }

    private static TestCase vector(String name, TestCase first, TestCase second) {
        Function before = TestBuilder.lanes(first.before(), second.before());
        UnaryOperator<Function> after = inferred -> TestBuilder.lanes(
                first.after().orElseThrow().apply(inferred),
                second.after().orElseThrow().apply(inferred));
        return new TestCase(
                name, "", before, Optional.of(after), before.result().map(Instruction.class::cast), false);
    }

    private void addUses() {
        List<Instruction> inner = fold.nodes.reversed().stream()
                .filter(node -> node != fold.root && !fold.kept.contains(node) && !(node.type() instanceof Type.Struct))
                .limit(EXTRA_USES)
                .toList();
        List<Instruction> free =
                inner.stream().filter(node -> !code.exclusive().contains(node)).toList();
        TestCase all = using(free);
        if (!free.isEmpty() && matches(all.before()) == 1 && code.paysDespite(free)) {
            positive("multi_use", "", all);
        } else if (!free.isEmpty()) {
            free.forEach(node -> positive("multi_use_" + label(node), "", using(List.of(node))));
            unprofitable("multi_use", all);
        }
        inner.stream()
                .filter(code.exclusive()::contains)
                .forEach(node -> unprofitable("multi_use_" + label(node), using(List.of(node))));
    }

    private TestCase using(List<Instruction> nodes) {
        return builder.build(TestBuilder.Change.NONE, nodes.reversed(), fold.rule.conditions());
    }

    private void unprofitable(String name, TestCase built) {
        if (matches(built.before()) == 0 && !fold.source.has(Op.LOAD)) {
            cases.add(TestCase.negative(
                    "negative_" + name, "Negative test: too few instructions would be removed.", built.before()));
        }
    }

    /** Each flag that is passed on; the root's others; a kept instruction's; and branch weights. */
    private void addKeptFlags() {
        for (CarriedFlag carried : fold.carried) {
            if (!carried.donors().isEmpty()) {
                builders.forEach(each -> positive(
                        carried.flag().keyword(),
                        "",
                        each.build((original, same) ->
                                carried.donors().contains(original) ? same.withFlag(carried.flag(), true) : same)));
            }
            if (carried.donors().size() > 1) {
                List<Instruction> others =
                        carried.donors().subList(0, carried.donors().size() - 1);
                positive(
                        "partly_" + carried.flag().keyword(),
                        "",
                        builder.build((original, same) ->
                                others.contains(original) ? same.withFlag(carried.flag(), true) : same));
            }
        }
        for (Instruction node : fold.nodes) {
            for (Flag flag : Stream.of(Flag.INBOUNDS, Flag.NUW, Flag.NSW, Flag.EXACT, Flag.SAMESIGN, Flag.EDGE)
                    .filter(each -> node.allowedFlags().contains(each) && !node.has(each))
                    .toList()) {
                boolean kept = fold.kept.contains(node);
                if (fold.carried.stream()
                                .noneMatch(each ->
                                        each.flag() == flag && each.donors().contains(node))
                        && (kept
                                ? fold.reuse.isHarmless(node)
                                : flag != Flag.SAMESIGN && !fold.created().isEmpty())) {
                    positive(
                            (kept ? "keep_" : "drop_") + (flag == Flag.EDGE ? "poison" : flag.keyword()),
                            "",
                            builder.build((original, same) -> original == node ? same.withFlag(flag, true) : same));
                }
            }
        }
        TestCase plain = builder.build(TestBuilder.Change.NONE);
        if (fold.result() instanceof Instruction select
                && select.op() == Op.SELECT
                && fold.created().contains(select)
                && fold.weighted(select, code.names.home).orElse(select) == fold.root) {
            positive("prof", "", new TestCase("", "", plain.before(), plain.after(), plain.root(), true));
        }
    }

    private void addSpellings() {
        for (Instruction node : fold.nodes) {
            Set<Op> spellings = new Matchers(fold, code.names).of(node, false).roots();
            if (node.op() != Op.SELECT
                    && spellings.size() > 1
                    && !spellings.contains(Op.SELECT)
                    && !fold.kept.contains(node)) {
                boolean adds = node.op() == Op.ADD;
                builders.forEach(each -> cases.add(each.build((original, same) -> original != node
                                ? same
                                : new Instruction(
                                        adds ? Op.OR : Op.ZEXT,
                                        same.type(),
                                        same.operands(),
                                        Set.of(adds ? Flag.DISJOINT : Flag.NNEG),
                                        same.detail(),
                                        List.of()))
                        .named(adds ? "or_disjoint" : "zext_nneg", "")));
            }
        }
    }

    private void addMissingFlags() {
        for (Instruction node : fold.nodes) {
            for (Flag flag : node.flags()) {
                String word = flag == Flag.EDGE ? "poison" : flag.keyword();
                wrong(
                        label(node) + "_no_" + word,
                        "the " + node.op().keyword() + " lacks " + word,
                        builder.build((original, same) -> original == node ? same.withFlag(flag, false) : same));
            }
        }
    }

    /** Another input where the source needs the same, another literal, and another predicate. */
    private void addNearMisses() {
        for (Instruction node : fold.nodes.reversed()) {
            for (int i = 0; i < node.operands().size(); i++) {
                int index = i;
                java.util.function.Function<UnaryOperator<Value>, TestCase> replacing =
                        other -> builder.build((original, same) -> {
                            if (original != node) {
                                return same;
                            }
                            List<Value> operands = new ArrayList<>(same.operands());
                            operands.set(index, other.apply(operands.get(index)));
                            return same.withOperands(operands);
                        });
                if (node.operand(i) instanceof Variable input
                        && !input.constant()
                        && fold.users(input).size() > 1) {
                    wrong(
                            "different_operand",
                            "the operands differ",
                            replacing.apply(old -> Variable.value("other", old.type())));
                } else if (node.operand(i).isConstant()
                        && (!(node.operand(i) instanceof Variable symbol) || isTied(symbol))
                        && !node.isSizeOperand(i)
                        && node.operand(i).type().isInteger()
                        && !node.operand(i).type().equals(Type.BOOL)) {
                    boolean tied = !Graph.variables(node.operand(i)).isEmpty();
                    wrong(
                            tied ? "different_constant" : "wrong_constant",
                            tied ? "the constants don't fit each other" : "another constant",
                            replacing.apply(old -> old instanceof Literal number
                                    ? Literal.of(old.type(), number.value().add(BigInteger.TWO))
                                    : old));
                }
            }
            if (node.detail() instanceof Relation own) {
                Stream.of(
                                Relation.ULT,
                                Relation.SGT,
                                Relation.SLT,
                                Relation.EQ,
                                Relation.FOGT,
                                Relation.FOEQ,
                                Relation.FULT)
                        .filter(other -> other != own && other.isFloat() == own.isFloat())
                        .forEach(other -> wrong(
                                "wrong_pred",
                                "another predicate",
                                builder.build((original, same) -> original == node ? same.withDetail(other) : same)));
            }
        }
    }

    /** Whether the source has the constant in more than one place. */
    private boolean isTied(Variable symbol) {
        return Collections.frequency(Fold.symbols(fold.nodes), symbol) > 1;
    }

    /** An operation which a family's table must not let through: the other signedness, or a sum among bitwise ones. */
    private void addOtherOperations(boolean ofEach) {
        for (Instruction node : fold.nodes) {
            List<Op> others = new ArrayList<>();
            SIGNEDNESSES.stream()
                    .filter(pair -> pair.contains(node.op()))
                    .forEach(pair -> others.add(pair.get(1 - pair.indexOf(node.op()))));
            if (ofEach
                    && BITWISE.contains(node.op())
                    && BITWISE.stream()
                            .anyMatch(other -> other != node.op()
                                    && matches(with(other, node).before()) > 0)) {
                others.add(Op.ADD);
            }
            others.stream()
                    .filter(_ -> node.flags().stream().allMatch(Flag.EXACT::equals))
                    .forEach(other -> wrong(
                            "wrong_opcode" + (ofEach ? "_" + label(node) : ""),
                            other.keyword() + " in place of " + node.op().keyword(),
                            with(other, node)));
        }
    }

    private TestCase with(Op other, Instruction node) {
        return builder.build((original, same) -> original == node
                ? new Instruction(
                        other,
                        same.type(),
                        same.operands(),
                        same.has(Flag.EXACT) ? same.flags() : Set.of(),
                        same.detail(),
                        List.of())
                : same);
    }

    /** A cast from another type, and a wider type in place of {@code i1}. The target would be ill-typed there. */
    private void addOtherTypes() {
        for (Instruction node : fold.nodes) {
            if (RESIZING.contains(node.op())
                    && node.operand(0) instanceof Variable input
                    && input.type().isInteger()
                    && fold.users(input).size() == 1
                    && !fold.reuse.readsFacts()) {
                unmatched(
                        "type_of_" + input.name().toLowerCase(Locale.ROOT),
                        builder.build((original, same) -> {
                                    if (original != node) {
                                        return same;
                                    }
                                    int bits = same.operand(0).type().bits();
                                    Type other = new Type.Int(node.op() == Op.TRUNC ? 2 * bits : Math.ceilDiv(bits, 2));
                                    return same.withOperands(List.of(Variable.value("other", other)));
                                })
                                .before());
            }
        }
        Function plain = builder.build(TestBuilder.Change.NONE).before();
        if (fold.source.has(node -> node.op() == Op.TRUNC && node.type().equals(Type.BOOL))
                && plain.assumes().isEmpty()
                && fold.nodes.stream()
                        .allMatch(node ->
                                RESIZING.contains(node.op()) || node.op().form() == Op.Form.BINARY)
                && plain.instructions().stream()
                        .flatMap(node -> Stream.concat(Stream.of(node), node.operands().stream()))
                        .noneMatch(value ->
                                value.type() instanceof Type.Int(int width) && width > 1 && width <= NIBBLE.bits())) {
            unmatched(
                    "not_bool",
                    Substitution.ofTypes(type -> type.equals(Type.BOOL) ? NIBBLE : type)
                            .apply(plain));
        }
    }

    /** The arithmetic would move to a type that is one bit wider than a legal one. */
    private void addIllegalType() {
        fold.changeOfType()
                .filter(_ -> code.names.home == Home.INSTCOMBINE)
                .map(change -> builder.point().widths().resolve(change.getValue()))
                .ifPresent(legal -> unmatched(
                        "illegal_type",
                        Substitution.ofTypes(type -> type.equals(legal) ? new Type.Int(legal.bits() + 1) : type)
                                .apply(builder.build(TestBuilder.Change.NONE).before())));
    }

    /** Types that may differ, and are the same in the plain case. */
    private void addMixedTypes(Points.Point other) {
        if (Set.copyOf(other.widths().types().values()).size()
                > Set.copyOf(builder.point().widths().types().values()).size()) {
            positive("mixed_types", "", new TestBuilder(fold, other).build(TestBuilder.Change.NONE));
        }
    }

    private void unmatched(String name, Function before) {
        List<Variable> read = Graph.variables(before.instructions());
        if (matches(before) == 0) {
            cases.add(TestCase.negative(
                    "negative_" + name,
                    "Negative test: another type.",
                    before.withParameters(before.parameters().stream()
                            .filter(each -> read.contains(each.variable()))
                            .toList())));
        }
    }

    /** A condition on constants is made false while the others hold. A fact about a value loses its assume. */
    private void addBrokenConditions() {
        Widths widths = builder.point().widths();
        Claim claim = fold.plan.at(widths).orElseThrow();
        for (int i = 0; i < claim.conditions().size(); i++) {
            Value broken = claim.conditions().get(i);
            Value stated = fold.rule.conditions().get(i);
            List<Value> others = fold.rule.claim().without(stated).conditions();
            String name = (broken.isConstant() ? "constants" : "unknown")
                    + (claim.conditions().size() > 1 ? i + 1 : "");
            String remark =
                    Fold.words(Infix.print(stated)) + (broken.isConstant() ? " does not hold" : " is not known");
            (broken.isConstant()
                            ? Points.meeting(
                                    fold,
                                    widths,
                                    claim.without(broken).given(List.of(Instruction.not(broken))),
                                    ALTERNATIVES)
                            : List.of(builder.point()))
                    .forEach(point -> wrong(
                            name,
                            remark,
                            new TestBuilder(fold, point).build(TestBuilder.Change.NONE, List.of(), others)));
        }
    }

    /** A case is left out where the family also matches further down, or a further member does, since the result would then be another. */
    private void positive(String name, String remark, TestCase built) {
        if (name.isEmpty()
                ? matches(built.before()) > 0
                : matches(built.before()) == 1
                        && members(builder.build(TestBuilder.Change.NONE).before())
                                .containsAll(members(built.before()))) {
            cases.add(built.named(name, remark));
        }
    }

    /** A negative test only where the rewrite would be wrong. */
    private void wrong(String name, String why, TestCase built) {
        Function before = built.before();
        if (built.root().isPresent()
                && matches(before) == 0
                && prover.verify(
                                Claim.of(new Pair(
                                        before,
                                        built.after().orElseThrow().apply(before),
                                        fold.rule.pair().layout())),
                                Effort.GLANCE,
                                false)
                        .isRefuted()) {
            cases.add(TestCase.negative("negative_" + name, "Negative test: " + why + ".", before));
        }
    }

    /** The places at which some member fires. */
    private int matches(Function function) {
        Set<Statement> roots = new HashSet<>();
        family.matches(new GraphHost(function, fold.rule.pair().layout()).function, (_, root) -> roots.add(root));
        return roots.size();
    }

    private Set<Rule> members(Function function) {
        Set<Rule> firing = new HashSet<>();
        family.matches(new GraphHost(function, fold.rule.pair().layout()).function, (member, _) -> firing.add(member));
        return firing;
    }
}
