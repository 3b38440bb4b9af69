package dev.foldsmith.verify;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.semantics.Execution;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.solve.Solver;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Verifies in this process, by evaluation, decision diagrams and Z3. */
public final class BuiltinVerifier implements Verifier {
    public static final String NAME = "builtin";

    private static final int MAX_GUESSES = 24;
    private static final Pattern HARMLESS = Pattern.compile("nocapture|captures.*|readonly|readnone|writeonly");

    @Override
    public Verdict verify(Claim claim, Effort effort, boolean undef) {
        if (!OpenMask.in(claim.pair()).isEmpty()) {
            return MaskProof.verify(claim, effort, this, NAME);
        }
        try {
            Verdict verdict = addedNoundef(claim.pair()).orElseGet(() -> refine(claim, effort));
            boolean safe = verdict.holds()
                    && (Freezes.exposed(claim.pair()).isEmpty()
                            || (undef
                                    && UndefExpansion.of(claim)
                                            .filter(expanded -> refine(expanded, undefEffort(effort))
                                                    .holds())
                                            .isPresent()));
            return safe ? Verdict.of(Verdict.Kind.VALID, "", NAME) : verdict;
        } catch (Refusal refusal) {
            return Verdict.of(Verdict.Kind.UNSUPPORTED, refusal.reason(), NAME);
        }
    }

    /** A parameter's attribute is a promise by the caller, which a target cannot add. */
    private static Optional<Verdict> addedNoundef(Pair pair) {
        return IntStream.range(0, pair.source().parameters().size())
                .filter(i -> !pair.source().variables().get(i).constant()
                        && pair.target().parameters().get(i).attributes().noundef()
                        && !pair.source().parameters().get(i).attributes().noundef())
                .mapToObj(i -> new Verdict(
                        Verdict.Kind.INVALID,
                        "the target's parameter is noundef and the source's is not",
                        Map.of("%" + pair.source().variables().get(i).name(), "poison"),
                        Map.of(),
                        NAME))
                .findFirst();
    }

    private static Effort undefEffort(Effort effort) {
        return new Effort(effort.work() / 100, effort.limitMillis());
    }

    /** Values of the symbolic constants for which the conditions hold and the source is sometimes defined. */
    public Optional<Map<Variable, Literal>> witness(Claim claim, Effort effort) {
        Refinement refinement = new Refinement(claim);
        if (!(Solver.satisfy(refinement.defined(), effort) instanceof Answer.Found found)) {
            return Optional.empty();
        }
        Map<Variable, Literal> values = new LinkedHashMap<>();
        claim.pair().source().variables().stream()
                .filter(Variable::constant)
                .forEach(constant -> values.put(
                        constant,
                        Literal.ofBits(
                                constant.type(),
                                found.evaluate(
                                        refinement.input(constant).getFirst().bits()))));
        return Optional.of(values);
    }

    /** Whether it is proved that the claim says nothing: no input meets the conditions and has a defined source. */
    public boolean isVacuous(Claim claim, Effort effort) {
        try {
            Refinement refinement = new Refinement(claim);
            return Shortcuts.satisfy(refinement, refinement.defined(), effort) instanceof Answer.None;
        } catch (Refusal _) {
            return false;
        }
    }

    /** A suspect input is a counterexample once no choice of the source's matches. A choice that does joins the guesses. */
    private static Verdict refine(Claim claim, Effort whole) {
        Set<String> unmodelled = unmodelled(claim.pair().source());
        unmodelled(claim.pair().target()).stream()
                .filter(each -> !unmodelled.contains(each))
                .findFirst()
                .ifPresent(each -> {
                    throw Refusal.unsupported(0, "the target's attribute " + each);
                });
        Refinement refinement = new Refinement(claim);
        Term suspect = refinement.suspect();
        long start = System.nanoTime();
        for (int guesses = 0; guesses < MAX_GUESSES; guesses++) {
            long left = whole.millisLeft(start);
            if (guesses > 0 && left <= 0) {
                return unknown("the solver ran out of time");
            }
            Effort effort = whole.within(left);
            Answer answer = Shortcuts.satisfy(refinement, suspect, effort);
            if (!(answer instanceof Answer.Found input)) {
                return answer instanceof Answer.None
                        ? Verdict.of(Verdict.Kind.VALID_NOUNDEF, "", NAME)
                        : unknown("the solver ran out of time");
            }
            List<Term> open = new ArrayList<>();
            Answer match = refinement.sourceChooses() ? matchingChoice(refinement, input, open, effort) : Answer.NONE;
            if (!(match instanceof Answer.Found choice)) {
                return match instanceof Answer.None
                        ? refutation(claim, refinement, input, unmodelled)
                        : unknown("the solver ran out of time");
            }
            Iterator<Term> guess = open.stream()
                    .map(each -> generalized(choice.constant(each), refinement.wrong(refinement.source()), input))
                    .iterator();
            Execution again = refinement.runSource(site -> guess.hasNext()
                    ? guess.next().resize(site.width())
                    : refinement.terms().constant(site.width(), 0));
            suspect = suspect.and(refinement.wrong(again)).and(refinement.admissible());
        }
        return unknown("the source's choices could not be matched to the target's");
    }

    private static Answer matchingChoice(Refinement refinement, Answer.Found input, List<Term> open, Effort effort) {
        Execution free = refinement.runSource(site -> {
            open.add(refinement.terms().variable(site.width()));
            return open.getLast();
        });
        Term matches = refinement
                .terms()
                .substitute(
                        refinement.wrong(free).not(),
                        variable -> open.contains(variable) ? variable : input.constant(variable));
        return Solver.satisfy(matches, effort);
    }

    /** A variable that has the wide value here is a likelier guess than the value itself. */
    private static Term generalized(Term value, Term among, Answer.Found input) {
        return value.width() <= 2 || value.isZeroConstant()
                ? value
                : Terms.variables(List.of(among)).stream()
                        .filter(variable -> input.constant(variable) == value)
                        .findFirst()
                        .orElse(value);
    }

    private static Verdict refutation(Claim claim, Refinement refinement, Answer.Found input, Set<String> unmodelled) {
        Set<String> doubts = new TreeSet<>(refinement.source().approximations());
        doubts.addAll(refinement.target().approximations());
        unmodelled.stream()
                .filter(each -> !HARMLESS.matcher(each).matches())
                .forEach(each -> doubts.add("the attribute " + each));
        return doubts.isEmpty()
                ? Counterexample.verdict(claim, refinement, input)
                : unknown("the answer depends on what is only approximated: " + String.join("; ", doubts));
    }

    private static Set<String> unmodelled(Function function) {
        Set<String> found = new TreeSet<>(function.returnAttributes().others());
        function.parameters()
                .forEach(parameter -> found.addAll(parameter.attributes().others()));
        function.instructions()
                .forEach(instruction ->
                        instruction.attributes().forEach(attributes -> found.addAll(attributes.others())));
        return found;
    }

    private static Verdict unknown(String reason) {
        return Verdict.of(Verdict.Kind.UNKNOWN, reason, NAME);
    }
}
