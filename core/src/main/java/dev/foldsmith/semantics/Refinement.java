package dev.foldsmith.semantics;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A claim as terms. The target is lowered once, and the source once for each guess at its choices. */
public final class Refinement {
    public static final String UNDEFINED_TARGET = "the target is undefined where the source is not";
    public static final String OTHER_VALUE = "value mismatch";

    private final Claim claim;
    private final Environment environment;
    private final Term probe;
    private final World world;
    private final boolean onlyCertain;
    private final Map<Choices.Site, Term> targetChoices = new LinkedHashMap<>();
    private final Execution target;
    private final Execution source;
    private final Term precondition;
    private boolean sourceChooses;

    /** One way in which the target may fail to refine the source. */
    public record Failure(String reason, Term when) {}

    public Refinement(Claim claim) {
        this(claim, false, false);
    }

    /** The claim without the cases in which a counterexample would be in doubt. It can refute, but not prove. */
    public static Refinement withoutDoubts(Claim claim) {
        return new Refinement(claim, true, false);
    }

    /** The claim for any rounding of float magnitudes. It can prove, but not refute. */
    public static Refinement forAnyRounding(Claim claim) {
        return new Refinement(claim, false, true);
    }

    private Refinement(Claim claim, boolean onlyCertain, boolean anyRounding) {
        if (claim.pair().punsPartialBytes()) {
            throw Refusal.unsupported(
                    0, "an access of an integer that does not fill its bytes, beside an access of another type,");
        }
        this.claim = claim;
        this.onlyCertain = onlyCertain;
        Unmodelled unmodelled = new Unmodelled(claim.pair(), onlyCertain);
        this.environment = new Environment(claim.pair(), onlyCertain);
        if (anyRounding) {
            environment.leaveRoundingOpen(widestConversion(claim));
        }
        Terms terms = environment.terms();
        for (Value condition : claim.conditions()) {
            if (condition instanceof Instruction test
                    && test.detail() == Relation.EQ
                    && test.operand(1) instanceof Literal one
                    && one.is(1)
                    && test.operand(0) instanceof Instruction count
                    && count.op() == Op.CTPOP
                    && count.operand(0) instanceof Variable power
                    && power.constant()) {
                environment.restrictToPowersOfTwo(power);
            }
        }
        claim.pair().source().variables().forEach(environment::input);
        this.probe = terms.variable(claim.pair().layout().pointerBits());
        for (Instruction instruction : claim.pair().instructions()) {
            for (Value operand : instruction.operands()) {
                if (operand instanceof Value.Global global) {
                    addGlobal(global);
                }
            }
            if (instruction.isOpaqueCall()
                    && !instruction.isIndirectCall()
                    && claim.pair().has(Instruction::isIndirectCall)) {
                environment.address(Value.Global.function(instruction.names().getFirst()));
            }
        }
        Function before = claim.pair().source();
        boolean tagged = before.has(each -> each.op() != Op.CALL
                && each.resultAttributes()
                        .texts(Annotation.Kind.ALIASING)
                        .findAny()
                        .isPresent());
        environment
                .doubts()
                .add("the source may break its aliasing metadata", terms.truth(tagged && before.writesMemory()));
        unmodelled.addDoubts(environment.doubts(), terms);
        if (!onlyCertain) {
            NumericPointers.requireProvenance(claim.pair());
        }
        if (claim.pair().has(Op.INTTOPTR)) {
            NumericPointers.check(before, environment);
            NumericPointers.check(claim.pair().target(), environment);
        }
        this.world = new World(
                environment,
                new Contents(environment, claim.pair()),
                new ExposedSlots(claim.pair(), environment),
                unmodelled);
        this.precondition = claim.conditions().stream().map(this::holds).reduce(terms.truth(true), Term::and);
        this.target = new Execution(claim.pair().target(), world, this::chooseFreely, true);
        this.source = runSource(mirror());
    }

    private static int widestConversion(Claim claim) {
        return claim.pair().instructions().stream()
                .filter(each -> each.op() == Op.SITOFP || each.op() == Op.UITOFP)
                .mapToInt(each -> each.operand(0).type().scalar().bits())
                .max()
                .orElse(1);
    }

    private Term chooseFreely(Choices.Site site) {
        Term choice = terms().variable(site.width());
        targetChoices.putIfAbsent(site, choice);
        return choice;
    }

    private void addGlobal(Value.Global global) {
        environment.address(global);
        Value bytes = global.constant();
        if (bytes != null && !bytes.operands().stream().allMatch(Literal.class::isInstance)) {
            environment
                    .doubts()
                    .add("@" + global.name() + " has undef bytes, which are only approximated", terms().truth(true));
        }
    }

    /** Where a condition holds, in the sense of {@link Claim}. */
    public Term holds(Value condition) {
        return holds(condition, environment);
    }

    static Term holds(Value condition, Environment environment) {
        Lowering lowering =
                new Lowering(environment, site -> environment.terms().variable(site.width()), false);
        Lane lane = lowering.scalar(condition);
        Term holds = lane.bits().and(lane.poison().or(lowering.undefined()).not());
        for (Variable input : Graph.inputs(condition)) {
            for (Lane each : environment.input(input)) {
                holds = holds.or(each.poison());
            }
        }
        return holds;
    }

    public Terms terms() {
        return environment.terms();
    }

    public List<Lane> input(Variable variable) {
        return environment.input(variable);
    }

    public Execution target() {
        return target;
    }

    /** The source, choosing as the target does. */
    public Execution source() {
        return source;
    }

    /** Whether the source leaves anything open. */
    public boolean sourceChooses() {
        return sourceChooses;
    }

    /** What holds of the environment's variables. Ask after the last run of the source. */
    public Term assumed() {
        return environment.assumed();
    }

    /** The conditions, and what holds of the environment. Ask after the last run of the source. */
    public Term admissible() {
        Term admissible = precondition.and(environment.assumed());
        if (!onlyCertain) {
            return admissible;
        }
        Term doubted = environment.doubts().any(terms()).or(target.doubts.any(terms()));
        return admissible.and(doubted.not());
    }

    /** Why a counterexample may be none, given which terms it makes true. Empty where it is certain. */
    public List<String> doubts(Predicate<Term> isTrue) {
        return onlyCertain
                ? List.of()
                : Stream.of(
                                environment.doubts().holding(isTrue),
                                target.doubts.holding(isTrue),
                                source.doubts.holding(when -> sourceChooses || isTrue.test(when)),
                                source.valueDoubts.holding(_ -> true))
                        .flatMap(reasons -> reasons)
                        .distinct()
                        .toList();
    }

    /** Values for the pointers among the inputs: aligned, far apart, and inside one large object. */
    public Map<Term, Term> typicalPointers() {
        Map<Term, Term> typical = new HashMap<>();
        int pointers = 0;
        for (Variable variable : claim.pair().source().variables()) {
            for (Lane lane : environment.input(variable)) {
                Region object = lane.object();
                if (object != null && lane.bits().width() >= 16) {
                    long unit = 1L << (lane.bits().width() - 6);
                    typical.put(lane.bits(), lane.bits().like(unit * (8 + pointers++ % 16)));
                    typical.put(lane.poison(), terms().truth(false));
                    typical.put(object.life(), object.life().like(0));
                    typical.put(object.low(), lane.bits().like(unit));
                    typical.put(object.high(), lane.bits().like(31 * unit));
                }
            }
        }
        typical.keySet().removeIf(term -> term.kind() != Term.Kind.VARIABLE);
        return typical;
    }

    /** What holds of memory, when accesses fault, and the addresses, products and float results that both sides compute. */
    public Set<Term> sharedContext() {
        Set<Term> shared = costly(source);
        shared.retainAll(costly(target));
        shared.add(environment.assumed());
        return shared;
    }

    /** A word-level float is its sign above its magnitude, and its users read the two apart. */
    private Set<Term> costly(Execution run) {
        return run.costly().stream()
                .map(term -> environment.rounding() instanceof FloatWords
                                && term.kind() == Term.Kind.CONCAT
                                && term.arg(0).width() == 1
                        ? term.arg(1)
                        : term)
                .collect(Collectors.toCollection(HashSet::new));
    }

    public Execution runSource(Choices choices) {
        return new Execution(claim.pair().source(), world, choices, false);
    }

    /** Where the source is neither undefined nor poison throughout. */
    public Term defined() {
        return admissible().and(isSourceDefined());
    }

    /** The same, whatever the conditions say. */
    public Term isSourceDefined() {
        Term informative = source.result().stream()
                .map(lane -> lane.poison().not())
                .reduce(Term::or)
                .orElse(terms().truth(true));
        return source.undefined().not().and(source.memory().state() > 0 ? terms().truth(true) : informative);
    }

    /** Where none of the likely guesses at the source's choices matches the target. Elsewhere the claim holds. */
    public Term suspect() {
        Term wrong = wrong(source);
        if (sourceChooses) {
            List<Choices> guesses = List.of(
                    this::likeResult,
                    site -> site.floating()
                            ? likeResult(site).xor(likeResult(site).signedMin())
                            : zero(site),
                    site -> site.floating() ? likeResult(site) : zero(site).signedMin(),
                    site -> site.floating()
                            ? likeResult(site)
                            : zero(site).signedMin().not(),
                    site -> inverse(site, likeResult(site)));
            for (Choices guess : guesses) {
                wrong = wrong.and(wrong(runSource(guess)));
            }
            if (claim.pair().source().has(Op.FPTRUNC) && claim.pair().has(Op.FNEG)) {
                // A truncated result no longer shows the wide payload, so only the target's own choice can tell it.
                Choices mirror = mirror();
                wrong = wrong.and(wrong(runSource(site -> {
                    Term choice = mirror.choose(site);
                    return site.floating() ? choice.xor(choice.signedMin()) : choice;
                })));
            }
        }
        return admissible().and(wrong);
    }

    /**
     * Chooses what the target chose at the same site, else for the same floats in another lane, else at its last site of
     * that operation, else its result.
     */
    private Choices mirror() {
        return site -> {
            sourceChooses = true;
            Term similar = likeResult(site);
            Term moved = null;
            for (Map.Entry<Choices.Site, Term> theirs : targetChoices.entrySet()) {
                Choices.Site other = theirs.getKey();
                if (other.op() == site.op() && other.width() == site.width()) {
                    similar = other.lane() == site.lane() ? theirs.getValue() : similar;
                    moved = site.floating() && other.operands().equals(site.operands()) ? theirs.getValue() : moved;
                }
            }
            return targetChoices.getOrDefault(site, moved != null ? moved : similar);
        };
    }

    /** Where the source only permutes or negates the frozen bits, running it on the result undoes that. */
    private Term inverse(Choices.Site site, Term result) {
        List<Lane> again = site.op() == Op.FREEZE
                ? runSource(other -> result.resize(other.width())).result()
                : List.of();
        return again.size() == 1 ? again.getFirst().bits().resize(site.width()) : result;
    }

    private Term zero(Choices.Site site) {
        return terms().constant(site.width(), 0);
    }

    private Term likeResult(Choices.Site site) {
        List<Lane> result = target.result().isEmpty() && !target.calls().isEmpty()
                ? target.calls().getFirst().arguments()
                : target.result();
        if (result.isEmpty()) {
            return zero(site);
        }
        Term bits = result.get(site.lane() % result.size()).bits();
        if (!site.floating() || bits.width() == site.width()) {
            return bits.resize(site.width());
        }
        return site.type() instanceof Type.Fp own
                        && own.bits() == site.width()
                        && claim.pair().target().returnType().scalar() instanceof Type.Fp returned
                ? new FloatBits(returned, bits).asNaNOf(own)
                : bits.sign().padded(site.width() - 1);
    }

    /** Where the target does not refine this run of the source. */
    public Term wrong(Execution run) {
        List<Failure> failures = failures(run);
        Term fails = failures.stream().map(Failure::when).reduce(Term::or).orElseThrow();
        if (!onlyCertain) {
            return run.undefined().not().and(fails);
        }
        Term beyondValues = target.undefined().or(isMorePoisonous(run));
        return run.undefined()
                .or(run.doubts.any(terms()))
                .not()
                .and(run.valueDoubts.any(terms()).ite(beyondValues, fails));
    }

    private Term isMorePoisonous(Execution run) {
        return inAnyLane(run, (before, after) -> before.poison().not().and(after.poison()));
    }

    private Term inAnyLane(Execution run, BiFunction<Lane, Lane, Term> test) {
        return run.returned()
                .and(IntStream.range(
                                0, Math.min(run.result().size(), target.result().size()))
                        .mapToObj(i ->
                                test.apply(run.result().get(i), target.result().get(i)))
                        .reduce(terms().truth(false), Term::or));
    }

    /** What may go wrong where the source is defined, the gravest first. */
    public List<Failure> failures(Execution run) {
        List<Failure> failures = new ArrayList<>();
        failures.add(new Failure(UNDEFINED_TARGET, target.undefined()));
        Effects effects = new Effects(world, run, target, sourceChooses ? null : probe);
        failures.add(effects.calls());
        failures.add(new Failure("the target is more poisonous than the source", isMorePoisonous(run)));
        failures.add(new Failure(
                OTHER_VALUE,
                inAnyLane(run, (before, after) -> before.isRefinedBy(after).not())));
        failures.add(effects.memory());
        failures.addAll(effects.doubtful());
        return failures;
    }
}
