package dev.foldsmith.export;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rewrite.Step;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Prints the steps of one rule's plan as C++: a pattern, then checks, then the changes to the IR. */
final class MemberCode {
    final Fold fold;
    final Names names;
    final Code checks = new Code();
    final Code changes = new Code();

    private final ConstantCode constants;
    private final FactCode facts;
    private final MemoryCode memory;
    private final UseCode uses;

    /** A first draft of the pattern, which tells what is left to check. */
    private final PatternCode draft;

    /** What is checked of the function, and of who else uses a value. It is cheap and seldom fails, so it comes last. */
    private final Code context = new Code();

    MemberCode(Fold fold, Home home, List<Instruction> open, Ballot ballot) {
        this.fold = fold;
        this.names = new Names(fold, home, open, ballot);
        this.constants = new ConstantCode(fold, names);
        this.facts = new FactCode(fold, names, constants, new HashSet<>());
        this.memory = new MemoryCode(fold, names, constants);
        this.uses = new UseCode(fold, names, context);
        // Who must have one use decides which matchers commute.
        fold.plan.steps.forEach(this::printUses);
        this.draft = pattern(_ -> true);
        draft.write();
        // No constant may be computed before the widths are known to be proved.
        List<Step> steps = fold.plan.steps;
        steps.stream().filter(MemberCode::isOfTypes).forEach(this::print);
        Fold.running(fold.source.instructions()).forEach(node -> memory.requireDetail(node, checks));
        steps.stream().filter(step -> !isOfTypes(step)).forEach(this::print);
        checks.append(context);
    }

    /** The code of a rule by itself. */
    MemberCode(Fold fold, Home home) {
        this(
                fold,
                home,
                home == Home.INSTSIMPLIFY && fold.root.op() == Op.ICMP ? List.of(fold.root) : List.of(),
                new Ballot());
    }

    /** The same member in its own words, whatever the others could share. */
    MemberCode plainly() {
        return new MemberCode(fold, names.home, names.open, new Ballot());
    }

    private static boolean isOfTypes(Step step) {
        return step instanceof Step.Bind || step instanceof Step.Typed || step instanceof Step.Proved;
    }

    /** The instructions for which the code admits no user outside the match. */
    Set<Instruction> exclusive() {
        return uses.exclusive;
    }

    /** Whether enough instructions die where these have other users. {@code apply} may need fewer, since it reuses more. */
    boolean paysDespite(List<Instruction> shared) {
        return uses.paysDespite(shared, fold.plan.steps(Step.Pays.class).getFirst());
    }

    /** @param mentioned whether later code reads a name, so that the pattern must bind it */
    PatternCode pattern(Predicate<String> mentioned) {
        return new PatternCode(fold, names, uses.exclusive, mentioned);
    }

    private void printUses(Step step) {
        switch (step) {
            case Step.Choice choice -> uses.choice(choice);
            case Step.OneUse(Set<Instruction> nodes) -> uses.oneUse(nodes);
            case Step.Pays pays -> uses.pays(pays);
            default -> {}
        }
    }

    private void print(Step step) {
        switch (step) {
            case Step.Lacks(String attribute) -> requireLack(attribute);
            case Step.DefaultFloats _ -> requireDefaultFloats();
            case Step.SameLayout _ -> memory.requireLayout(context);
            case Step.Bind _ -> Fold.running(fold.source.instructions()).forEach(this::requireFlags);
            case Step.NoWriteBetween(Instruction load) -> memory.requireFresh(load, context);
            case Step.Distinct(Instruction one, Instruction other) -> {
                if (!one.isConstant() && !other.isConstant()) {
                    checks.require(Expression.operator(names.of(one) + " != " + names.of(other)));
                }
            }
            case Step.AtHand(Variable input) -> {
                if (!fold.users(input).isEmpty() && !Graph.inputs(fold.root).contains(input)) {
                    context.require(Expression.of("Q.DT->dominates(" + names.of(input) + ", &I)"));
                }
            }
            case Step.Promise(Parameter parameter) -> facts.requireAttributes(parameter, context);
            case Step.Returned _ -> throw Fold.lacking("an attribute on its result");
            case Step.InOrder _, Step.MayRead _ -> throw Fold.lacking("stores or a global variable");
            case Step.Typed _ -> TypeCode.write(fold, names, checks);
            case Step.Proved proved -> new WidthCode(fold, names).write(proved, checks);
            case Step.Limit limit -> facts.bind(limit, checks);
            case Step.SameAs _ ->
                draft.met.forEach((name, value) -> checks.require(
                        value.type().isFloat()
                                ? Expression.of("*" + name).method("bitwiseIsEqual", constants.number(value))
                                : Expression.operator(
                                        "%s == %s",
                                        Expression.of("*" + name),
                                        constants.small(value, false).orElseGet(() -> constants.number(value)))));
            case Step.Fact fact -> facts.require(fact.condition(), checks);
            case Step.Build _ -> {
                new ProgressCode(fold, names, constants).write(checks);
                new TargetCode(fold, names, constants, checks, changes).write();
            }
            case Step.Assume _, Step.Choice _, Step.OneUse _, Step.Pays _ -> {
                // These shape the pattern, and were printed for it.
            }
        }
    }

    private void requireFlags(Instruction node) {
        if (names.home == Home.INSTSIMPLIFY
                && node != fold.root
                && !FlagCode.of(node).isEmpty()) {
            checks.require(Expression.of("Q.IIQ.UseInstrInfo"));
        }
        FlagCode.of(node).stream()
                .filter(flag -> !draft.tested.getOrDefault(node, Set.of()).contains(flag))
                .forEach(flag -> checks.require(FlagCode.has(names, node, flag)));
        Instruction plain = node.keeping(Annotation::isPremise);
        if (plain.resultAttributes().equals(Attributes.NOUNDEF)
                && plain.attributes().stream().skip(1).allMatch(Attributes.NONE::equals)) {
            checks.require(Expression.of(
                    node.op() == Op.LOAD
                            ? names.as("Instruction", node) + "hasMetadata(LLVMContext::MD_noundef)"
                            : names.as("CallBase", node) + "hasRetAttr(Attribute::NoUndef)"));
        } else if (!plain.attributes().isEmpty()) {
            throw Fold.lacking("an attribute on a call or a load in its source");
        }
    }

    /** Attributes such as {@code no-nans-fp-math} speak only to the code generator, and InstCombine heeds none of them. */
    private void requireLack(String attribute) {
        switch (attribute) {
            case "swifterror" -> memory.requireNoSwiftError(context);
            case "null_pointer_is_valid" -> context.require(Expression.of("!NullPointerIsDefined(I.getFunction())"));
            case "noimplicitfloat" ->
                context.require(Expression.of("!I.getFunction()->hasFnAttribute(Attribute::NoImplicitFloat)"));
            default -> {
                if (names.home == Home.PLUGIN || !Flag.IMPLIED.containsKey(attribute)) {
                    context.require(Expression.of("!I.getFunction()->getFnAttribute(\"" + attribute.replace("=true", "")
                            + "\").getValueAsBool()"));
                }
            }
        }
    }

    private void requireDefaultFloats() {
        String reason = "The fold is proved only for the default floating-point environment.";
        fold.rule.pair().scalarTypes().stream()
                .filter(Type::isFloat)
                .forEach(type -> context.require(
                        Expression.operator(
                                "I.getFunction()->getDenormalMode(%s) == DenormalMode::getIEEE()",
                                names.semantics(type)),
                        reason));
        context.require(Expression.of("!I.getFunction()->hasFnAttribute(Attribute::StrictFP)"), reason);
    }
}
