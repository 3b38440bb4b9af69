package dev.foldsmith.asm.apply;

import dev.foldsmith.asm.check.Equivalence;
import dev.foldsmith.asm.isa.Atom;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.ReadsAndWrites;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.asm.pattern.Peephole;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.learn.RowLearner;
import dev.foldsmith.semantics.Folder;
import dev.foldsmith.solve.Effort;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds where one rule fires. Its conditions choose the places, and each rewrite is then proved in its own surroundings. */
final class RuleMatcher {
    /** How many statements a match may span. Each is part of its proof, and what a compiler spills it reloads sooner. */
    private static final int MAX_SPAN = 32;

    private final Peephole rule;
    private final InstructionSet isa;
    private final Places results;
    private final Map<Window, Boolean> proved = new HashMap<>();

    /** What the analyses know of a file. */
    record Surroundings(FlowGraph graph, Frames frames, Liveness liveness, BitSet taken) {}

    /** The statements that go, and the target that stands where the last did. */
    record Firing(List<Integer> matched, List<Insn> target) {}

    RuleMatcher(Peephole rule) {
        this.rule = rule;
        this.isa = rule.isa();
        this.results = rule.results();
    }

    boolean shrinks() {
        return rule.target().size() < rule.source().size();
    }

    Optional<Firing> at(int first, Surroundings file) {
        KnownInsn known = file.graph().nodes.get(first).known();
        return known == null
                        || known.insn().opcode() != rule.source().getFirst().opcode()
                ? Optional.empty()
                : extend(Occurrence.EMPTY, first, file);
    }

    private Optional<Firing> extend(Occurrence partial, int place, Surroundings file) {
        if (partial.matched().size() == rule.source().size()) {
            return complete(partial, file);
        }
        boolean begun = !partial.matched().isEmpty();
        KnownInsn known = place < file.graph().nodes.size() && !file.taken().get(place)
                ? file.graph().nodes.get(place).known()
                : null;
        if (known == null || (begun && place - partial.matched().getFirst() >= MAX_SPAN)) {
            return Optional.empty();
        }
        Optional<Frames.Frame> frame = file.frames().before(place);
        boolean shared = known.touches().stream()
                .anyMatch(touch -> frame.map(
                                each -> each.resolve(touch.address()).orElse(0) + touch.bytes() > 0)
                        .orElse(true));
        return partial.matching(rule.source().get(partial.matched().size()), place, known, shared)
                .flatMap(longer -> extend(longer, place + 1, file))
                .or(() -> partial.skipping(known, shared)
                        .filter(_ -> begun)
                        .flatMap(longer -> extend(longer, place + 1, file)));
    }

    private Optional<Firing> complete(Occurrence match, Surroundings file) {
        int first = match.matched().getFirst();
        int last = match.matched().getLast();
        Liveness.Live after = file.liveness().after(last);
        List<KnownInsn> all = IntStream.rangeClosed(first, last)
                .mapToObj(i -> Objects.requireNonNull(file.graph().nodes.get(i).known()))
                .toList();
        Map<Atom, Atom> bound = new HashMap<>(match.bound());
        if (!bindConstants(bound)
                || !bindScratch(
                        bound,
                        after.places()
                                .or(all.stream()
                                        .map(each -> each.footprint()
                                                .reads()
                                                .or(each.footprint().writes()))
                                        .reduce(Places.NONE, Places::or)))) {
            return Optional.empty();
        }
        UnaryOperator<Register> names = register -> (Register) bound.getOrDefault(register, register);
        Peephole bare = rule.renamed(names, results);
        List<Insn> target = bare.target().stream()
                .map(insn -> insn.map(atom -> bound.getOrDefault(atom, atom)))
                .toList();
        List<Insn> matched = match.matched().stream()
                .map(place -> all.get(place - first).insn())
                .toList();
        boolean admitted = rule.conditions().differ().stream()
                        .noneMatch(pair -> names.apply(pair.getFirst()).equals(names.apply(pair.getLast())))
                && !bare.conditions().dead().without(match.lost()).meets(after.places())
                && target.stream().allMatch(isa::isEncodable)
                && bare.source().stream()
                        .map(insn -> insn.map(atom -> bound.getOrDefault(atom, atom)))
                        .toList()
                        .equals(matched)
                && keepsStack(all, matched, target)
                && target.stream().allMatch(insn -> links(insn, matched, file.graph().labels));
        Stream<Insn> gaps = IntStream.rangeClosed(first, last)
                .filter(place -> !match.matched().contains(place))
                .mapToObj(place -> all.get(place - first).insn());
        Window window = new Window(
                isa,
                all.stream().map(KnownInsn::insn).toList(),
                Stream.concat(gaps, target.stream()).toList(),
                after,
                file.frames()
                        .after(last)
                        .flatMap(_ -> file.frames().before(first))
                        .orElse(null));
        return admitted
                        && (window.frame() != null
                                || rule.conditions().deadSlots().isEmpty())
                        && proved.computeIfAbsent(
                                window,
                                _ -> Equivalence.decide(window, Effort.MODEST).holds())
                ? Optional.of(new Firing(match.matched(), target))
                : Optional.empty();
    }

    /** A signal handler overwrites what lies below the stack pointer, and unwinders read it and the frame pointer. No access moves past their setting, and the stack pointer takes no value on the way. */
    private boolean keepsStack(List<KnownInsn> all, List<Insn> matched, List<Insn> target) {
        Places stack = isa.convention().stackPointer().places();
        ReadsAndWrites after = ReadsAndWrites.of(target);
        boolean moves = after.writes().meets(stack)
                || all.stream().anyMatch(each -> each.footprint().writes().meets(stack) || each.makesFrame());
        return !moves
                || (all.size() == matched.size()
                        && !after.touchesMemory()
                        && target.stream()
                                        .filter(insn -> ReadsAndWrites.of(List.of(insn))
                                                .writes()
                                                .meets(stack))
                                        .count()
                                <= 1);
    }

    /** Whether its symbol is as aligned as it asks: by the file's word, or because a matched instruction asks as much. */
    private boolean links(Insn insn, List<Insn> matched, Labels labels) {
        int bytes = isa.symbolAlignment(insn);
        return insn.atoms().stream()
                .allMatch(atom -> !(atom instanceof Atom.Symbol symbol)
                        || labels.isAligned(symbol, bytes)
                        || matched.stream()
                                .anyMatch(other ->
                                        other.atoms().contains(symbol) && isa.symbolAlignment(other) >= bytes));
    }

    /** Computes the rule's other constants, and says whether its tests hold. */
    private boolean bindConstants(Map<Atom, Atom> bound) {
        Map<Value, Value> values = new HashMap<>();
        bound.forEach((variable, atom) -> {
            if (variable instanceof Atom.Unknown(String name) && atom instanceof Atom.Immediate(long value)) {
                values.put(Variable.symbol(name, RowLearner.TYPE), Literal.of(RowLearner.TYPE, value));
            }
        });
        java.util.function.Function<Value, Optional<Literal>> fold =
                value -> Folder.value(Substitution.of(values).apply(value), Layout.DEFAULT)
                        .filter(Literal.class::isInstance)
                        .map(Literal.class::cast);
        for (Map.Entry<String, Value> let : rule.conditions().lets().entrySet()) {
            Optional<Literal> value = fold.apply(let.getValue());
            if (value.isEmpty()) {
                return false;
            }
            bound.put(
                    new Atom.Unknown(let.getKey()),
                    new Atom.Immediate(value.get().bits().longValue()));
        }
        return rule.conditions().tests().stream()
                .allMatch(test -> fold.apply(test).equals(Optional.of(Literal.TRUE)));
    }

    /** Gives each variable of the target alone a register that is dead, and that the match leaves alone. */
    private boolean bindScratch(Map<Atom, Atom> bound, Places busy) {
        for (Register variable : rule.variables()) {
            if (!bound.containsKey(variable)) {
                Optional<Register> free = isa.registers(variable.vector()).stream()
                        .filter(register -> !register.places()
                                        .meets(busy.or(isa.convention().preserved()))
                                && !bound.containsValue(register))
                        .findFirst();
                if (free.isEmpty()) {
                    return false;
                }
                bound.put(variable, free.get());
            }
        }
        return true;
    }
}
