package dev.foldsmith.asm.check;

import dev.foldsmith.asm.isa.InitialState;
import dev.foldsmith.asm.isa.MachineState;
import dev.foldsmith.asm.isa.MemoryAccess;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.ReadsAndWrites;
import dev.foldsmith.asm.pattern.PlaceNames;
import dev.foldsmith.asm.pattern.Proposition;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.solve.Solver;
import dev.foldsmith.term.Term;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Counterexample;
import dev.foldsmith.verify.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which a target may differ from its source, as terms. It must leave the same in what is live and in memory,
 * fault where the source does, and touch no memory that the source leaves alone. A flag that the source leaves undefined
 * may be anything.
 */
public final class Equivalence {
    private final Proposition claim;
    private final InitialState initial;
    private final MachineState source;
    private final MachineState target;
    private final List<Difference> differences = new ArrayList<>();

    /**
     * One way to differ.
     *
     * @param shown the two sides' values, or an address
     * @param place the registers or flags that it is about
     * @param store the source's store that it is about
     */
    public record Difference(
            Supplier<String> failure,
            Term when,
            List<Term> shown,
            Places place,
            @Nullable MemoryAccess store) {}

    /** The solver's answer on whether a state shows a difference. */
    public record Decision(Equivalence query, Answer answer) {
        public boolean holds() {
            return answer instanceof Answer.None;
        }

        /** Those that the counterexample shows. */
        public List<Difference> differences() {
            return answer instanceof Answer.Found found
                    ? query.differences.stream()
                            .filter(each -> found.evaluate(each.when()).signum() > 0)
                            .toList()
                    : List.of();
        }

        public Verdict verdict() {
            return switch (answer) {
                case Answer.None _ -> new Verdict.Proved(true, BuiltinVerifier.NAME);
                case Answer.Undecided _ -> new Verdict.Unknown("the solver ran out of time", BuiltinVerifier.NAME);
                case Answer.Found found -> query.refutation(found, differences());
            };
        }
    }

    public Equivalence(Proposition claim, boolean exact) {
        this.claim = claim;
        this.initial = claim.initialState(exact);
        this.source = new MachineState(initial, (earlier, later) -> claim.areApart(earlier, later, initial))
                .run(claim.source());
        this.target = new MachineState(initial).run(claim.target());
        differences.add(new Difference(
                () -> "only one side faults",
                source.faults().xor(target.faults()),
                List.of(source.faults(), target.faults()),
                Places.NONE,
                null));
        compareWords();
        compareMemory();
        target.accesses().forEach(this::requireWithinSource);
    }

    /** It first leaves the rounding of floats open, which proves nearly all that holds. */
    public static Decision decide(Proposition claim, Effort effort) {
        Decision open = new Equivalence(claim, false).decide(effort);
        return open.holds() || !open.query.initial.usedFloats() ? open : new Equivalence(claim, true).decide(effort);
    }

    private Decision decide(Effort effort) {
        Term wrong = wrong();
        boolean proved = OpaqueProducts.in(wrong)
                .filter(opaque -> Solver.satisfy(opaque, effort) instanceof Answer.None)
                .isPresent();
        return new Decision(this, proved ? Answer.NONE : Solver.satisfy(wrong, effort));
    }

    public InitialState initial() {
        return initial;
    }

    public MachineState source() {
        return source;
    }

    /** Whether the state is meant, and shows a difference. */
    public Term wrong() {
        return differences.stream()
                .map(Difference::when)
                .reduce(Term::or)
                .orElseThrow()
                .and(initial.assumed());
    }

    private void add(
            Supplier<String> failure, Term when, List<Term> shown, Places place, @Nullable MemoryAccess store) {
        if (!when.isZeroConstant()) {
            differences.add(new Difference(failure, when.and(source.faults().not()), shown, place, store));
        }
    }

    /** A word is compared in halves, which tells where only its upper one differs. */
    private void compareWords() {
        Set<Integer> words = new TreeSet<>(source.writtenWords());
        words.addAll(target.writtenWords());
        Places live = claim.live();
        for (int word : words) {
            Term before = source.word(word);
            Term after = target.word(word);
            Supplier<String> failure = () -> PlaceNames.word(claim.isa(), word) + " differs";
            long mask = before == after ? 0 : live.mask(word) & -1L >>> -before.width();
            while (mask != 0) {
                int from = Long.numberOfTrailingZeros(mask);
                int bits = Math.min(Long.numberOfTrailingZeros(~(mask >>> from)), Integer.SIZE);
                Term differs = before.extract(from, bits).ne(after.extract(from, bits));
                add(
                        failure,
                        differs.and(source.isUndefined(word).not()),
                        List.of(before, after),
                        Places.ofByte(word, from / Byte.SIZE),
                        null);
                mask &= ~((-1L >>> -bits) << from);
            }
        }
    }

    private void compareMemory() {
        List<MemoryAccess.Span> dead = source.accesses().stream()
                .filter(access -> access.isStore() && claim.isDead(access, initial))
                .map(MemoryAccess::span)
                .toList();
        Predicate<MemoryAccess> matters =
                access -> access.isStore() && dead.stream().noneMatch(slot -> slot.plainlyContains(access.span()));
        List<MemoryAccess> before = source.accesses().stream().filter(matters).toList();
        List<MemoryAccess> after = target.accesses().stream().filter(matters).toList();
        if (effects(before).equals(effects(after))) {
            return;
        }
        // The target stores only where the source does, or else that is a difference of its own.
        for (MemoryAccess store : before) {
            Term one = source.contents(store.span(), before);
            Term other = target.contents(store.span(), after);
            Term differs = initial.terms().truth(false);
            for (int i = 0; i < store.span().bytes(); i++) {
                differs = differs.or(one.extract(i * Byte.SIZE, Byte.SIZE)
                        .ne(other.extract(i * Byte.SIZE, Byte.SIZE))
                        .and(within(dead, store.span(), i).not()));
            }
            add(
                    () -> "the memory at "
                            + claim.isa().printAccess(claim.source().get(store.insn())) + " differs",
                    differs,
                    List.of(one, other),
                    Places.NONE,
                    store);
        }
    }

    private static List<List<Object>> effects(List<MemoryAccess> stores) {
        return stores.stream()
                .map(store -> List.<Object>of(store.span(), Objects.requireNonNull(store.stored())))
                .toList();
    }

    private Term within(List<MemoryAccess.Span> spans, MemoryAccess.Span span, int index) {
        return spans.stream()
                .map(each -> each.contains(span, index))
                .reduce(initial.terms().truth(false), Term::or);
    }

    /** Another load may fault, and another store may also race. */
    private void requireWithinSource(MemoryAccess access) {
        List<MemoryAccess.Span> allowed = source.accesses().stream()
                .filter(each -> each.isStore() || !access.isStore())
                .map(MemoryAccess::span)
                .toList();
        if (allowed.stream().noneMatch(span -> span.plainlyContains(access.span()))) {
            Term inside = IntStream.range(0, access.span().bytes())
                    .mapToObj(i -> within(allowed, access.span(), i))
                    .reduce(Term::and)
                    .orElseThrow();
            add(
                    () -> "the target " + (access.isStore() ? "writes" : "reads") + " memory at "
                            + claim.isa().printAccess(claim.target().get(access.insn())) + " that the source does not",
                    inside.not(),
                    List.of(access.span().address()),
                    Places.NONE,
                    null);
        }
    }

    /** A difference is certain where it shows whatever the source's undefined values are. */
    private Verdict refutation(Answer.Found found, List<Difference> shown) {
        Optional<Difference> certain = shown.stream()
                .filter(each -> initial.terms()
                        .substitute(
                                each.when(), term -> source.arbitrary().contains(term) ? term : found.constant(term))
                        .isConstant())
                .findFirst();
        Difference difference = certain.orElseGet(shown::getFirst);
        List<Term> seen = new ArrayList<>(difference.shown());
        Stream.concat(source.accesses().stream(), target.accesses().stream())
                .forEach(access -> seen.add(access.span().address()));
        Places read = ReadsAndWrites.inputs(initial, seen);
        java.util.function.Function<Term, String> hex =
                term -> (term.width() == 1 ? "" : "0x") + found.evaluate(term).toString(16);
        Map<String, String> inputs = new LinkedHashMap<>();
        initial.usedWords()
                .filter(word -> read.mask(word) != 0)
                .forEach(word -> inputs.put(PlaceNames.word(claim.isa(), word), hex.apply(initial.word(word))));
        initial.names().forEach((name, value) -> inputs.put(name, hex.apply(value)));
        initial.memory()
                .forEach((span, value) ->
                        inputs.put(span.bytes() + " bytes at " + hex.apply(span.address()), hex.apply(value)));
        Map<String, String> results = new LinkedHashMap<>();
        List<String> names = difference.shown().size() == 1 ? List.of("address") : List.of("source", "target");
        names.forEach(name -> results.put(name, hex.apply(difference.shown().get(results.size()))));
        Counterexample example = new Counterexample(
                difference.failure().get()
                        + (certain.isPresent() ? "" : ", unless what the source reads of undefined values prevents it"),
                inputs.entrySet().stream()
                        .map(input -> new Counterexample.Input(input.getKey(), input.getValue(), null, ""))
                        .toList(),
                results);
        return certain.isPresent()
                ? new Verdict.Refuted(example, BuiltinVerifier.NAME)
                : new Verdict.InDoubt(example, BuiltinVerifier.NAME);
    }
}
