package dev.foldsmith.proof;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.semantics.Execution;
import dev.foldsmith.semantics.Lane;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Solutions;
import dev.foldsmith.term.Term;
import dev.foldsmith.verify.Prover;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Compares a precondition with the set of all constants for which the rewrite is right. That set is a decision diagram,
 * from which the inputs are quantified out. An input that a fact is about counts as one more constant.
 */
public final class WeakestPrecondition {
    /** About 30 ms. Products and shifts by several constants need them even at a few bits. */
    private static final int STEPS = 600_000;

    /** At the instance's widths, diagrams are either small or hopeless. */
    private static final int WIDE_STEPS = 60_000;

    /** The widest integer of each try. Below 4 bits, most constants are special. */
    private static final List<Integer> NARROW = List.of(8, 6, 4);

    private static final List<Type> FLOATS = List.of(Type.HALF, Type.FLOAT, Type.DOUBLE);

    private final Claim claim;
    private final Widths widths;
    private final Refinement refinement;
    private final Map<Variable, Term> symbols = new LinkedHashMap<>();
    private final Set<Term> sourceChoices = new HashSet<>();
    private final Term precondition;
    private final Term wrong;
    private final Term certain;
    private final Term defined;

    /** The result of each of the source's instructions, and then its operands of that width. */
    private final List<List<Term>> instructions = new ArrayList<>();

    private WeakestPrecondition(Claim claim, Widths widths) {
        this.claim = claim;
        this.widths = widths;
        this.refinement = Refinement.withoutDoubts(Claim.of(claim.pair()));
        List<Variable> read = Graph.variables(claim.conditions());
        Term whole = refinement.terms().truth(true);
        for (Variable variable : claim.pair().source().variables()) {
            if (variable.constant() || read.contains(variable)) {
                Lane lane = refinement.input(variable).getFirst();
                symbols.put(variable, lane.bits());
                whole = whole.and(lane.poison().not());
            }
        }
        Execution free = refinement.runSource(site -> {
            Term choice = refinement.terms().variable(site.width());
            sourceChoices.add(choice);
            return choice;
        });
        this.precondition = claim.conditions().stream().map(refinement::holds).reduce(whole, Term::and);
        this.wrong = refinement.wrong(free);
        this.certain = refinement.admissible().and(whole);
        this.defined = refinement.isSourceDefined().and(refinement.assumed()).and(whole);
        if (read.stream().allMatch(Variable::constant)) {
            claim.pair()
                    .source()
                    .instructions(each -> each.op().isPure()
                            && !each.isConstant()
                            && each.type().isNumber())
                    .forEach(this::addInstruction);
        }
    }

    /**
     * Empty where the rule has no precondition. The answer is at the instance's widths if they are in reach. It is about the
     * rule as it is published, since a freeze also stops poison and so may make more constants right.
     */
    public static Optional<Weakness> check(Rule proved) {
        if (proved.conditions().isEmpty()) {
            return Optional.empty();
        }
        Rule rule = proved.frozen();
        Widths own = rule.instanceWidths();
        Optional<Weakness> answer = at(rule, own, own.largest() <= Byte.SIZE ? STEPS : WIDE_STEPS);
        for (Widths widths :
                NARROW.stream().map(bits -> narrowed(own, bits)).distinct().toList()) {
            answer = answer.or(() ->
                    widths.equals(own) && own.largest() <= Byte.SIZE ? Optional.empty() : at(rule, widths, STEPS));
        }
        return answer.or(() -> Optional.of(new Weakness.Undecided()));
    }

    /** The integers keep their order, evenly spaced. */
    private static Widths narrowed(Widths own, int widest) {
        return own.map(type -> {
            List<Type> alike = own.types().values().stream()
                    .filter(other -> other.isFloat() == type.isFloat())
                    .sorted(Comparator.comparingInt(Type::bits))
                    .toList();
            int rank = alike.indexOf(type);
            return type.isInteger()
                    ? new Type.Int(Math.min(type.bits(), Math.ceilDiv(widest * (rank + 1), alike.size())))
                    : alike.size() > FLOATS.size() ? type : FLOATS.get(rank);
        });
    }

    private static Optional<Weakness> at(Rule rule, Widths widths, int steps) {
        try {
            return rule.at(widths)
                    .filter(WeakestPrecondition::isComparable)
                    .flatMap(claim -> new WeakestPrecondition(claim, widths).decide(steps));
        } catch (Refusal _) {
            return Optional.empty();
        }
    }

    /** A constant that only a fact mentions has no value of its own, and an open mask stands for many rules. */
    private static boolean isComparable(Claim claim) {
        List<Variable> matched = Graph.variables(claim.pair().source().instructions());
        return OpenMask.in(claim.pair()).isEmpty()
                && Graph.variables(claim.conditions()).stream()
                        .allMatch(each -> matched.contains(each) && each.type().isNumber());
    }

    private void addInstruction(Instruction instruction) {
        instructions.add(Stream.concat(Stream.of(instruction), instruction.operands().stream())
                .filter(value -> value.type().equals(instruction.type()))
                .map(value -> refinement.source().lanes(value).getFirst().numeric())
                .toList());
    }

    private Optional<Weakness> decide(int steps) {
        List<Term> terms = new ArrayList<>(List.of(precondition, defined, wrong, certain));
        instructions.forEach(terms::addAll);
        return Solutions.ask(terms, steps, this::compare);
    }

    /** There is no answer at widths where the rule itself is wrong or says nothing. */
    private Optional<Weakness> compare(Solutions.Space space) {
        Solutions live = space.of(defined);
        Solutions admitted = space.of(precondition).meets(live, this::isInput);
        Solutions invalid =
                space.of(wrong).not().exists(sourceChoices::contains).not().meets(space.of(certain), this::isInput);
        if (admitted.isEmpty() || !admitted.and(invalid).isEmpty()) {
            return Optional.empty();
        }
        Solutions missed = invalid.not().and(admitted.not()).meets(live, this::isInput);
        boolean exact = missed.isEmpty();
        for (int i = 0; i < instructions.size() && !missed.isEmpty(); i++) {
            List<Term> instruction = instructions.get(i);
            Solutions busy = busy(instruction, missed.and(live), space);
            if (!missed.and(busy.not()).isEmpty()
                    && !busy(instruction, admitted.and(live), space).isEmpty()) {
                missed = busy;
            }
        }
        return missed.any() instanceof Answer.Found found
                ? confirmed(found)
                : Optional.of(new Weakness.Weakest(widths, !exact));
    }

    /** The constants for which an instruction takes two values among some cases, and differs from each of its operands. */
    private Solutions busy(List<Term> instruction, Solutions cases, Solutions.Space space) {
        Term result = instruction.getFirst();
        Solutions constant = cases.exists(this::isInput);
        for (int bit = 0; bit < result.width() && !constant.isEmpty(); bit++) {
            Solutions set = space.of(result.bit(bit));
            constant = constant.and(cases.meets(set, this::isInput)
                    .and(cases.meets(set.not(), this::isInput))
                    .not());
        }
        Solutions busy = cases.exists(this::isInput).and(constant.not());
        for (Term operand : instruction.subList(1, instruction.size())) {
            busy = busy.and(cases.meets(space.of(result.ne(operand)), this::isInput));
        }
        return busy;
    }

    private boolean isInput(Term variable) {
        return !symbols.containsValue(variable);
    }

    private Optional<Weakness> confirmed(Answer.Found found) {
        Map<Variable, Literal> values = new HashMap<>();
        Map<String, Literal> named = new TreeMap<>();
        symbols.forEach((symbol, bits) -> {
            values.put(symbol, Literal.ofBits(symbol.type(), found.evaluate(bits)));
            named.put(symbol.name(), requireNonNull(values.get(symbol)));
        });
        return Prover.verifyPlainly(Witness.bind(Claim.of(claim.pair()), values))
                        .holds()
                ? Optional.of(new Weakness.LeavesOut(widths, named))
                : Optional.empty();
    }
}
