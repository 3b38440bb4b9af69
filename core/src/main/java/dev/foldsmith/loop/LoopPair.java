package dev.foldsmith.loop;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Loops;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.semantics.Lane;
import dev.foldsmith.semantics.Piecewise;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.solve.Solver;
import dev.foldsmith.term.Columns;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A claim with loops, and its functions' runs on a fixed set of inputs. It is not thread-safe. */
public final class LoopPair {
    /** Enough for every loop that a width of 64 bounds, and for a few rounds of a wide vector loop. */
    private static final int BRIEF_STEPS = 260;

    /** Past the round numbers at which a loop may be made to change. */
    private static final int LENGTHY_STEPS = 5000;

    /** Each question that stays open costs the solver's whole effort, so the proof is given up after so many. */
    private static final int MAX_UNDECIDED = 4;

    final Claim claim;
    final Piecewise world;
    final Machine source;
    final Machine target;
    final List<Trace> sourceTraces;
    final List<Trace> targetTraces;

    /** An input with large objects that lie apart. */
    final Sample typical;

    private final int cellBytes;
    private final Sampling sampling;
    private final Runs sourceRuns;
    private final Runs targetRuns;
    private int undecided;

    /** A defined run: the bits of each parameter and of the result, and how often a loop's header ran. */
    public record Example(List<Long> inputs, long result, int iterations) {}

    /** @throws Refusal where a function has what can only be unrolled, such as a call */
    public LoopPair(Claim claim) {
        this.claim = claim;
        Pair pair = claim.pair()
                .map(function -> function.withReturnAttributes(
                        function.returnAttributes().keeping(each -> !Loops.isAboutEnding(each))));
        this.cellBytes = Heap.cellBytes(pair);
        this.world = new Piecewise(claim.withPair(pair));
        this.source = new Machine(pair.source(), false, world, pair.layout());
        this.target = new Machine(pair.target(), true, world, pair.layout());
        this.sourceRuns = new Runs(source, () -> heap(term -> term), world.terms());
        this.targetRuns = new Runs(target, () -> heap(term -> term), world.terms());
        this.sampling = new Sampling(pair, world);
        List<Sample> samples = where(admissible(), sampling.brief(Runs.LANES));
        this.sourceTraces = sourceRuns.run(samples, BRIEF_STEPS, true);
        this.targetTraces = targetRuns.run(samples, BRIEF_STEPS, true);
        this.typical = sampling.uniform(0);
    }

    /** The runs of one function. */
    public static LoopPair alone(Function function, Layout layout) {
        Function stop = function.withBlocks(
                List.of(new Block(Function.ENTRY, List.of(Instruction.of(Op.UNREACHABLE, Type.VOID, Detail.NONE)))));
        return new LoopPair(Claim.of(new Pair(function, stop.withReturnAttributes(Attributes.NONE), layout)));
    }

    Heap heap(UnaryOperator<Term> canonical) {
        return new Heap.Start(claim.pair().layout(), cellBytes, canonical).untouched();
    }

    Answer satisfy(Term query, Effort effort) {
        Answer answer = isSpent() ? Answer.UNDECIDED : Solver.satisfy(query, effort);
        undecided += answer instanceof Answer.Undecided ? 1 : 0;
        return answer;
    }

    boolean isSpent() {
        return undecided >= MAX_UNDECIDED;
    }

    private Term admissible() {
        return world.precondition().and(world.assumed());
    }

    private static List<Sample> where(Term condition, List<Sample> samples) {
        if (samples.isEmpty()) {
            return samples;
        }
        Columns columns = new Columns(List.of(condition), samples.size());
        Runs.give(columns, samples);
        columns.run(samples.size());
        long[] holds = columns.values(condition);
        return IntStream.range(0, samples.size())
                .filter(i -> holds[i] != 0)
                .mapToObj(samples::get)
                .toList();
    }

    /** The invariants that prove the claim, a line for each loop. */
    public Optional<List<String>> prove(Effort effort) {
        return Stream.of(target, source)
                .filter(leader -> !leader.points.headers.isEmpty())
                .flatMap(leader -> Alignment.likeliest(this, leader).stream())
                .map(alignment -> new Induction(this, alignment, effort).prove())
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** The most steps that a function took, where it ended on every input so far. */
    public OptionalInt mostSteps(boolean ofTarget) {
        List<Trace> traces = ofTarget ? targetTraces : sourceTraces;
        boolean bounded = IntStream.range(0, traces.size())
                .allMatch(i -> sourceTraces.get(i).ending == Trace.Ending.UNDEFINED
                        || traces.get(i).ending == Trace.Ending.RETURNED);
        return bounded ? traces.stream().mapToInt(trace -> trace.steps).max() : OptionalInt.empty();
    }

    /** Whether the source takes the same number of steps on every input so far. */
    public boolean hasFixedCount() {
        return mostSteps(false).isPresent()
                && sourceTraces.stream()
                                .filter(trace -> trace.ending == Trace.Ending.RETURNED)
                                .map(trace -> trace.steps)
                                .distinct()
                                .count()
                        == 1;
    }

    /** Whether the source gave something other than poison, or was still at work when a run was stopped. */
    public boolean mayBeDefined() {
        return sourceTraces.stream()
                .anyMatch(trace -> trace.ending == Trace.Ending.UNFINISHED
                        || (trace.ending == Trace.Ending.RETURNED
                                && (trace.state.length == 0
                                        || !trace.written.isEmpty()
                                        || IntStream.range(0, trace.state.length / 2)
                                                .anyMatch(lane -> trace.state[2 * lane + 1] == 0))));
    }

    /** The source's runs without poison. Its parameters and its result are scalars. */
    public List<Example> examples() {
        return examples(sourceTraces);
    }

    /** Those on which every parameter is one of these numbers. */
    public List<Example> examplesOn(List<Integer> numbers) {
        return examples(sourceRuns.run(numbers.stream().map(sampling::uniform).toList(), LENGTHY_STEPS, false));
    }

    private List<Example> examples(List<Trace> traces) {
        List<Lane> inputs = claim.pair().source().variables().stream()
                .map(each -> world.input(each).getFirst())
                .toList();
        return traces.stream()
                .filter(trace -> trace.ending == Trace.Ending.RETURNED
                        && (trace.state.length == 0 || trace.state[1] == 0)
                        && inputs.stream().allMatch(input -> trace.sample.value(input.poison()) == 0))
                .map(trace -> new Example(
                        inputs.stream()
                                .map(input -> trace.sample.value(input.bits()))
                                .toList(),
                        trace.state.length == 0 ? 0 : trace.state[0],
                        trace.steps - 1))
                .distinct()
                .toList();
    }

    /** The shortest of the runs so far that refutes the claim. */
    public Optional<Difference> difference() {
        return difference(sourceTraces, targetTraces);
    }

    /** The same among runs of thousands of iterations. */
    public Optional<Difference> lateDifference() {
        List<Trace> ended = sourceRuns
                .run(where(admissible(), sampling.lengthy(Runs.LANES / 2, LENGTHY_STEPS)), LENGTHY_STEPS, false)
                .stream()
                .filter(trace -> trace.ending == Trace.Ending.RETURNED)
                .toList();
        return difference(
                ended, targetRuns.run(ended.stream().map(trace -> trace.sample).toList(), 2 * LENGTHY_STEPS, false));
    }

    /** A source that chooses could have matched the target in another run. */
    private Optional<Difference> difference(List<Trace> before, List<Trace> after) {
        Set<Sample> certain = sourceRuns.chooses()
                ? Set.of()
                : Set.copyOf(where(
                        world.doubted().not(),
                        before.stream().map(trace -> trace.sample).toList()));
        return IntStream.range(0, before.size())
                .boxed()
                .filter(i -> before.get(i).ending == Trace.Ending.RETURNED && certain.contains(before.get(i).sample))
                .sorted(Comparator.comparingInt(i -> before.get(i).steps))
                .flatMap(i -> difference(before.get(i), after.get(i)).stream())
                .findFirst();
    }

    private Optional<Difference> difference(Trace before, Trace after) {
        Map<String, String> memory = after.ending == Trace.Ending.RETURNED ? differingCell(before, after) : Map.of();
        String failure = switch (after.ending) {
            case UNFINISHED -> "";
            case UNDEFINED -> "the target is undefined where the source is not";
            case CYCLES -> "the target runs for ever where the source ends";
            case RETURNED ->
                IntStream.range(0, before.state.length / 2)
                        .filter(lane -> before.state[2 * lane + 1] == 0)
                        .mapToObj(lane -> after.state[2 * lane + 1] != 0
                                ? "the target is more poisonous than the source"
                                : after.state[2 * lane] != before.state[2 * lane] ? "value mismatch" : "")
                        .filter(each -> !each.isEmpty())
                        .findFirst()
                        .orElse(memory.isEmpty() ? "" : "memory mismatch");
        };
        if (failure.isEmpty()) {
            return Optional.empty();
        }
        Map<Variable, List<Lane>> inputs = new LinkedHashMap<>();
        for (Variable input : claim.pair().source().variables()) {
            inputs.put(
                    input,
                    constants(
                            input.type(),
                            Runs.parts(world.input(input)).stream()
                                    .mapToLong(before.sample::value)
                                    .toArray()));
        }
        Type type = claim.pair().source().returnType();
        return Optional.of(new Difference(
                failure,
                inputs,
                constants(type, before.state),
                after.ending == Trace.Ending.RETURNED ? constants(type, after.state) : List.of(),
                memory));
    }

    private Map<String, String> differingCell(Trace before, Trace after) {
        int width = Byte.SIZE * cellBytes;
        Map<String, String> shown = new LinkedHashMap<>();
        Stream.concat(before.written.keySet().stream(), after.written.keySet().stream())
                .sorted()
                .filter(address -> !before.read(address, width).poison()
                        && !before.read(address, width).equals(after.read(address, width)))
                .findFirst()
                .ifPresent(address -> {
                    shown.put(
                            "memory at 0x" + Long.toHexString(address),
                            bytes(new Trace(before.sample).read(address, width)));
                    shown.put(
                            "the source leaves at 0x" + Long.toHexString(address), bytes(before.read(address, width)));
                    shown.put("the target leaves at 0x" + Long.toHexString(address), bytes(after.read(address, width)));
                });
        return shown;
    }

    private String bytes(Trace.Cell cell) {
        return IntStream.range(0, cellBytes)
                .mapToObj(i ->
                        cell.poison() ? "poison" : HexFormat.of().toHexDigits((byte) (cell.bits() >>> (Byte.SIZE * i))))
                .collect(Collectors.joining(" "));
    }

    private List<Lane> constants(Type type, long[] parts) {
        Terms terms = world.terms();
        return IntStream.range(0, parts.length / 2)
                .mapToObj(lane -> Piecewise.lane(
                        terms.constant(claim.pair().layout().bits(type.leaves().get(lane)), parts[2 * lane]),
                        terms.truth(parts[2 * lane + 1] != 0),
                        null))
                .toList();
    }
}
