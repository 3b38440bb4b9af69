package dev.foldsmith.loop;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Type;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.solve.Solver;
import dev.foldsmith.term.Term;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What is known on one path of a proof. A question about it gets the few facts that are likely to matter before it gets all. */
final class Facts {
    private final Setting setting;
    private final List<Term> truths;
    private final Map<Term, Term> decisions = new HashMap<>();

    /** What all paths from one pair of points share. */
    static final class Setting {
        final Canonical canonical = new Canonical(this::isKnown);
        final Heap heap;
        private final LoopPair pair;
        private final Effort effort;
        private final Map<Term, Set<Term>> variables = new HashMap<>();
        private final Map<Term, Boolean> known = new HashMap<>();
        private final Map<Term, Boolean> plain = new HashMap<>();
        private final Facts start;

        /** The variables of numbers in registers. The others are of memory and objects. */
        private final Set<Term> core = new HashSet<>();

        /** @param start what holds of the state, and reads no memory */
        Setting(LoopPair pair, Effort effort, List<Term> start, List<Term> state) {
            this.pair = pair;
            this.effort = effort;
            this.heap = pair.heap(canonical);
            this.start = new Facts(this, List.of()).plus(start);
            Stream.concat(this.start.truths.stream(), state.stream()).forEach(term -> core.addAll(variables(term)));
            pair.claim.pair().source().variables().stream()
                    .filter(input -> !input.type().equals(Type.PTR))
                    .forEach(input -> core.addAll(Runs.parts(pair.world.input(input))));
        }

        Facts start() {
            return start;
        }

        private Set<Term> variables(Term term) {
            return variables.computeIfAbsent(term, _ -> {
                Set<Term> found = new HashSet<>();
                new Replacing(variable -> {
                            found.add(variable);
                            return variable;
                        })
                        .apply(term);
                return found;
            });
        }

        private boolean isKnown(Term truth) {
            return truth.isConstant()
                    ? truth.isOnesConstant()
                    : known.computeIfAbsent(
                            truth,
                            _ -> core.containsAll(variables(truth))
                                    && !isHard(truth)
                                    && Solver.satisfy(
                                                    all(
                                                            start.truths.stream()
                                                                    .filter(each -> !isHard(each))
                                                                    .toList(),
                                                            truth.not()),
                                                    Effort.WITHOUT_Z3)
                                            instanceof Answer.None);
        }
    }

    private Facts(Setting setting, List<Term> truths) {
        this.setting = setting;
        this.truths = truths;
    }

    Facts and(Term truth) {
        return plus(List.of(given(truth)));
    }

    /** The canonical truth, with each part that is a fact as it stands, or contradicts one, settled. */
    private Term given(Term truth) {
        return settled(setting.canonical.apply(truth), Set.copyOf(truths), new HashMap<>());
    }

    private static Term settled(Term truth, Set<Term> facts, Map<Term, Term> done) {
        Term known = done.get(truth);
        if (known == null) {
            known = facts.contains(truth)
                    ? truth.like(1)
                    : facts.contains(truth.not())
                            ? truth.like(0)
                            : truth.arity() > 0 && truth.arg(0).width() > 1
                                    ? truth
                                    : Replacing.rebuilt(truth, each -> settled(each, facts, done));
            done.put(truth, known);
        }
        return known;
    }

    private Facts plus(List<Term> more) {
        Set<Term> all = new LinkedHashSet<>(truths);
        more.forEach(truth -> split(truth, all));
        return new Facts(setting, List.copyOf(all));
    }

    private static void split(Term truth, Set<Term> conjuncts) {
        if (truth.kind() == Term.Kind.AND) {
            split(truth.arg(0), conjuncts);
            split(truth.arg(1), conjuncts);
        } else if (truth.kind() == Term.Kind.NOT && truth.arg(0).kind() == Term.Kind.OR) {
            split(truth.arg(0).arg(0).not(), conjuncts);
            split(truth.arg(0).arg(1).not(), conjuncts);
        } else if (!truth.isOnesConstant()) {
            conjuncts.add(truth);
        }
    }

    /** The parts of a goal that are not among the facts as they stand. */
    List<Term> open(Term goal) {
        Set<Term> parts = new LinkedHashSet<>();
        split(given(goal), parts);
        truths.forEach(parts::remove);
        return List.copyOf(parts);
    }

    /** Whether a goal is about registers alone, and has no product or quotient. */
    boolean isPlain(Term goal) {
        return setting.plain.computeIfAbsent(
                goal, _ -> setting.core.containsAll(setting.variables(goal)) && !isHard(goal));
    }

    /** Whether the facts about registers contradict each other. */
    boolean clashPlainly() {
        return followsPlainly(setting.pair.world.terms().truth(false));
    }

    boolean imply(Term goal) {
        Map<Boolean, List<Term>> parts = open(goal).stream()
                .flatMap(part -> isPlain(part) ? Stream.of(part) : open(decided(part)).stream())
                .collect(Collectors.partitioningBy(this::isPlain));
        return counterexample(all(requireNonNull(parts.get(true)), goal.like(1))) instanceof Answer.None
                && requireNonNull(parts.get(false)).stream()
                        .allMatch(part -> counterexample(part) instanceof Answer.None);
    }

    /** The term with each comparison of registers that the facts decide in its place, such as the test for a remainder. */
    private Term decided(Term term) {
        Term known = decisions.get(term);
        if (known == null) {
            boolean comparison =
                    term.width() == 1 && term.arity() > 0 && term.arg(0).width() > 1 && isPlain(term);
            known = !comparison
                    ? Replacing.rebuilt(term, this::decided)
                    : followsPlainly(term) ? term.like(1) : followsPlainly(term.not()) ? term.like(0) : term;
            decisions.put(term, known);
        }
        return known;
    }

    private boolean followsPlainly(Term goal) {
        return Solver.satisfy(all(truths.stream().filter(this::isPlain).toList(), goal.not()), Effort.WITHOUT_Z3)
                instanceof Answer.None;
    }

    /** Values under which the facts hold and a canonical goal does not. */
    Answer counterexample(Term goal) {
        if (goal.isOnesConstant() || (!isPlain(goal) && followsByLogic(goal))) {
            return Answer.NONE;
        }
        Set<Term> own = setting.variables(goal);
        List<Term> nearest = truths.stream()
                .filter(truth -> own.containsAll(setting.variables(truth)))
                .toList();
        if (!own.isEmpty()
                && !isPlain(goal)
                && !isHard(goal)
                && Solver.satisfy(all(nearest, goal.not()), Effort.WITHOUT_Z3) instanceof Answer.None) {
            return Answer.NONE;
        }
        List<Term> near = truths.stream()
                .filter(truth -> setting.variables(truth).stream()
                        .allMatch(each -> own.contains(each) || setting.core.contains(each)))
                .toList();
        Term query = all(near, goal.not());
        Answer answer = setting.pair.satisfy(isHard(goal) ? withEqualsMerged(goal, near) : query, setting.effort);
        if (answer instanceof Answer.None) {
            return answer;
        }
        Term whole = all(
                truths,
                all(
                        setting.heap.start().consistency(),
                        setting.pair.world.assumed().and(goal.not())));
        if (answer instanceof Answer.Found found) {
            Map<Term, BigInteger> values = new HashMap<>();
            setting.pair
                    .typical
                    .values()
                    .forEach((variable, value) -> values.put(
                            variable,
                            setting.pair
                                    .world
                                    .terms()
                                    .constant(variable.width(), value)
                                    .value()));
            setting.variables(query)
                    .forEach(variable ->
                            values.put(variable, found.constant(variable).value()));
            Answer.Found completed = new Answer.Found(values);
            if (new Replacing(completed::constant).apply(whole).isOnesConstant()) {
                return completed;
            }
        } else if (near.size() == truths.size() || isHard(goal)) {
            return answer;
        }
        return setting.pair.satisfy(whole, setting.effort);
    }

    /** Each comparison is taken for any truth value, which spares the solver what both functions compute alike. */
    private boolean followsByLogic(Term goal) {
        Map<Term, Term> skeleton = new HashMap<>();
        return Solver.satisfy(skeleton(all(truths, goal.not()), skeleton), Effort.WITHOUT_Z3) instanceof Answer.None;
    }

    private static Term skeleton(Term truth, Map<Term, Term> done) {
        Term known = done.get(truth);
        if (known == null) {
            known = truth.arity() > 0 && truth.arg(0).width() > 1
                    ? truth.owner().variable(1)
                    : Replacing.rebuilt(truth, each -> skeleton(each, done));
            done.put(truth, known);
        }
        return known;
    }

    /**
     * The query, with a variable replaced where the plain facts make the two sides of a comparison equal. No solver sees soon
     * that equal factors have equal products. It has a solution if the query has.
     */
    private Term withEqualsMerged(Term goal, List<Term> near) {
        List<Term> plain = near.stream().filter(this::isPlain).toList();
        for (Term truth : plain.reversed()) {
            Term test = truth.kind() == Term.Kind.NOT ? truth.arg(0) : truth;
            if (test.arity() != 2 || test.arg(0).width() == 1) {
                continue;
            }
            for (Term variable : setting.variables(goal).stream()
                    .sorted(Comparator.comparingInt(Term::id).reversed())
                    .toList()) {
                Optional<Term> value = setting.canonical.difference(test).solvedFor(variable);
                if (value.isPresent()
                        && Solver.satisfy(all(plain, variable.ne(value.get())), Effort.WITHOUT_Z3)
                                instanceof Answer.None) {
                    Term merged = new Canonical(Term::isOnesConstant)
                            .apply(Replacing.one(variable, value.get()).apply(goal));
                    return all(near, merged.not().and(variable.eq(value.get())));
                }
            }
        }
        return all(near, goal.not());
    }

    private static boolean isHard(Term term) {
        return isHard(term, new HashSet<>());
    }

    private static boolean isHard(Term term, Set<Term> seen) {
        boolean own = switch (term.kind()) {
            case MUL, UMULO, SMULO -> !term.arg(1).isConstant();
            case UDIV, SDIV, UREM, SREM, CTPOP, CTLZ, CTTZ -> true;
            default -> false;
        };
        return own || (seen.add(term) && IntStream.range(0, term.arity()).anyMatch(i -> isHard(term.arg(i), seen)));
    }

    static Term all(List<Term> truths, Term last) {
        return truths.stream().reduce(last, Term::and);
    }
}
