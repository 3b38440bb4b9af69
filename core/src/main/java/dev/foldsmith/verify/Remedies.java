package dev.foldsmith.verify;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.term.Term;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds the one change that mends a refuted pair, by proving the pair with that change. */
public final class Remedies {
    /**
     * Testing a change builds and evaluates the whole pair, and the user is waiting for a refutation that is already known.
     * This is enough for most changes to a small integer pair, and for the first few where there is memory.
     */
    private static final int MAX_TESTED_TERMS = 2000;

    /** Most changes that pass the tests hold, so few need a proof. */
    private static final int MAX_PROOFS = 2;

    /** The counts end the search, unless the machine is very slow. */
    private static final long MAX_MILLIS = 5000;

    private Remedies() {}

    private record Change(String advice, Supplier<Pair> pair) {}

    /** The verdict, with its cause where it is a refutation that one change would mend. Proofs of loops are too dear to try dozens. */
    public static Verdict explain(Verdict verdict, Claim claim, Prover prover) {
        if (!(verdict instanceof Verdict.Refuted(Counterexample example, String by))
                || claim.pair().hasLoop()) {
            return verdict;
        }
        return Deadline.in(Math.min(MAX_MILLIS, Deadline.current().millisLeft() / 2))
                .run(() -> find(claim, example, prover.asking(Prover.Alive2.NOTHING)))
                .flatMap(found -> found)
                .<Verdict>map(change -> new Verdict.Refuted(example.withRemedy(change.advice), by))
                .orElse(verdict);
    }

    private static Optional<Change> find(Claim claim, Counterexample example, Prover prover) {
        int terms = 0;
        int proofs = 0;
        for (Change change : changes(claim.pair(), example).toList()) {
            if (proofs == MAX_PROOFS) {
                break;
            }
            Claim changed = claim.withPair(change.pair.get());
            try {
                Refinement refinement = new Refinement(changed);
                Term suspect = refinement.suspect();
                terms += refinement.terms().size();
                if (terms > MAX_TESTED_TERMS) {
                    break;
                } else if (!Shortcuts.failsTests(refinement, suspect)) {
                    proofs++;
                    if (holds(changed, prover)) {
                        return Optional.of(change);
                    }
                }
            } catch (Refusal _) {
                // What cannot be lowered counts as a proof that failed.
                proofs++;
            }
        }
        return Optional.empty();
    }

    private static boolean holds(Claim claim, Prover prover) {
        return prover.verify(claim, Effort.GLANCE, false).holds() && !prover.isVacuous(claim, Effort.GLANCE);
    }

    /** The smallest first. A freeze mends no wrong value, and a weaker alignment only an undefined target. */
    private static Stream<Change> changes(Pair pair, Counterexample example) {
        boolean undefined = example.failure().equals(Refinement.UNDEFINED_TARGET);
        List<Instruction> target = pair.target().instructions();
        List<Instruction> flagged =
                pair.target().instructions(each -> !each.flags().isEmpty());
        return Stream.of(
                        undefined
                                ? pair.target().instructions(Remedies::isAccess).stream()
                                        .flatMap(each -> alignments(pair, each))
                                : Stream.<Change>empty(),
                        target.stream().flatMap(each -> fewerPromises(pair, each)),
                        signature(pair),
                        example.failure().equals(Refinement.OTHER_VALUE) ? Stream.<Change>empty() : freezes(pair),
                        flagged.stream()
                                .limit(1)
                                .map(_ -> new Change(
                                        "it holds without the target's flags",
                                        () -> pair.withTarget(
                                                Substitution.ofInstructions(each -> each.withFlags(Set.of()))
                                                        .apply(pair.target())))),
                        pair.source().instructions().stream().flatMap(each -> moreFlags(pair, each)),
                        Stream.of(new Change(
                                "it holds the other way round, from the target to the source",
                                () -> pair.withSource(pair.target()).withTarget(pair.source()))))
                .flatMap(changes -> changes);
    }

    private static Stream<Change> alignments(Pair pair, Instruction access) {
        int claimed = access.numbers().getFirst();
        return Stream.concat(
                        pair.source().instructions(Remedies::isAccess).stream()
                                .map(each -> each.numbers().getFirst()),
                        Stream.of(1))
                .filter(align -> align < claimed)
                .distinct()
                .sorted(Comparator.reverseOrder())
                .map(align -> new Change(
                        "%s claims align %d, and the source gives only align %d, with which it holds"
                                .formatted(name(pair.target(), "target", access), claimed, align),
                        () -> pair.withTarget(
                                edited(pair.target(), access, each -> each.withDetail(Detail.of(align))))));
    }

    private static Stream<Change> fewerPromises(Pair pair, Instruction instruction) {
        String name = name(pair.target(), "target", instruction);
        Map<String, UnaryOperator<Instruction>> edits = new LinkedHashMap<>();
        instruction
                .flags()
                .forEach(flag -> edits.put(
                        "it holds without " + word(flag) + " on " + name, each -> each.withFlag(flag, false)));

        if (!instruction.attributes().isEmpty()) {
            edits.put(
                    "it holds without the attributes and metadata of " + name, each -> each.withAttributes(List.of()));
        }
        return edits.entrySet().stream()
                .map(edit -> new Change(
                        edit.getKey(), () -> pair.withTarget(edited(pair.target(), instruction, edit.getValue()))));
    }

    private static boolean isAccess(Instruction instruction) {
        return instruction.op() == Op.LOAD || instruction.op() == Op.STORE;
    }

    private static Stream<Change> signature(Pair pair) {
        Function target = pair.target();
        return Stream.of(
                        new Change(
                                "it holds without the attributes of the target's result",
                                () -> pair.withTarget(target.withReturnAttributes(Attributes.NONE))),
                        new Change(
                                "it holds where the target's parameters have the source's attributes",
                                () -> pair.withTarget(
                                        target.withParameters(pair.source().parameters()))))
                .filter(change -> !change.pair.get().equals(pair));
    }

    private static Stream<Change> freezes(Pair pair) {
        Function target = pair.target();
        Stream<Change> ofInputs = Graph.variables(target.instructions()).stream()
                .filter(input -> !input.constant())
                .map(input -> new Change("it holds where the target freezes %" + input.name() + " first", () -> {
                    Instruction frozen = Instruction.of(Op.FREEZE, input);
                    return pair.withTarget(Substitution.of(Map.<Value, Value>of(input, frozen, frozen, frozen))
                            .apply(target.prepend(List.of(frozen)))
                            .withParameters(target.parameters()));
                }));
        Stream<Change> ofResults = target.instructions(each -> each.op().isPure() || each.op() == Op.LOAD).stream()
                .map(instruction -> new Change(
                        "it holds with a freeze of " + name(target, "target", instruction),
                        () -> pair.withTarget(edited(target, instruction, each -> Instruction.of(Op.FREEZE, each)))));
        return Stream.concat(ofInputs, ofResults);
    }

    private static Stream<Change> moreFlags(Pair pair, Instruction instruction) {
        return instruction.allowedFlags().stream()
                .filter(flag -> !instruction.has(flag) && !Flag.APPROXIMATE.contains(flag))
                .sorted()
                .map(flag -> new Change(
                        "it holds with " + word(flag) + " on " + name(pair.source(), "source", instruction),
                        () -> pair.withSource(edited(pair.source(), instruction, each -> each.withFlag(flag, true)))));
    }

    private static Function edited(Function function, Instruction instruction, UnaryOperator<Instruction> edit) {
        return Substitution.each((original, rebuilt) ->
                        original.equals(instruction) ? edit.apply((Instruction) rebuilt) : rebuilt)
                .apply(function);
    }

    private static String word(Flag flag) {
        return flag == Flag.EDGE ? "'i1 true'" : flag.keyword();
    }

    /** Instructions keep no names, so one is told from its like by its number. */
    private static String name(Function function, String side, Instruction instruction) {
        List<Instruction> alike = function.instructions(each -> each.op() == instruction.op());
        return "the " + side + "'s " + instruction.op().keyword()
                + (alike.size() == 1
                        ? ""
                        : " (number " + (alike.indexOf(instruction) + 1) + " of " + alike.size() + ")");
    }
}
