package dev.foldsmith.loop;

import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.semantics.Lane;
import dev.foldsmith.semantics.Piecewise;
import dev.foldsmith.term.Columns;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The scalars of which an invariant speaks, at one point of each function. Each is read from a joint view of the two. */
final class Features {
    /** Each is a further column of the linear algebra. */
    private static final int MAX_PREDICTIONS = 12;

    final List<Feature> all = new ArrayList<>();
    private final List<Lane> view = new ArrayList<>();
    private final Terms terms;

    /**
     * @param ofTarget whether it is the target's
     * @param steers whether its size may matter, so that it is compared with others
     */
    record Feature(
            String name,
            int width,
            boolean isPointer,
            Points.Role role,
            boolean ofTarget,
            boolean steers,
            java.util.function.Function<List<Lane>, Lane> lane) {
        Term bits(List<Lane> view) {
            return lane.apply(view).bits();
        }

        Term poison(List<Lane> view) {
            return lane.apply(view).poison();
        }
    }

    Features(LoopPair pair, String sourcePoint, String targetPoint) {
        terms = pair.world.terms();
        add(pair.source, sourcePoint, pair.claim.pair().layout());
        add(pair.target, targetPoint, pair.claim.pair().layout());
        for (Machine machine : List.of(pair.source, pair.target)) {
            if (machine.points.headers.isEmpty()
                    && machine.points.function.returnType().isInteger()) {
                addPredictions(pair, machine);
            }
        }
    }

    private void add(Machine machine, String point, Layout layout) {
        Set<Value> steering = machine.points.steering(machine.isTarget);

        for (Points.Watched watched : machine.points.watched(point)) {
            Value value = watched.value();
            String name = machine.name(value, point);
            List<Type> leaves = value.type().leaves();
            for (int i = 0; i < leaves.size(); i++) {
                int index = view.size();
                int width = layout.bits(leaves.get(i));
                view.add(Piecewise.lane(terms.variable(width), terms.flag(), null));
                String full = leaves.size() == 1 ? name : name + "[" + i + "]";
                boolean steers = leaves.size() == 1
                        && !leaves.getFirst().isFloat()
                        && (watched.role() == Points.Role.LIMIT || steering.contains(value));
                if (all.stream()
                        .noneMatch(each -> each.name().equals(full)
                                && each.width() == width
                                && watched.role() != Points.Role.CONTENT
                                && (each.steers() || !steers))) {
                    all.add(new Feature(
                            full,
                            width,
                            value.type().equals(Type.PTR),
                            watched.role(),
                            machine.isTarget,
                            steers,
                            lanes -> lanes.get(index)));
                }
            }
        }
    }

    /**
     * What the loop-free function returns, for the inputs and with a part of the state in the place of one. That is often what
     * the loop has done so far, or has still to do.
     */
    private void addPredictions(LoopPair pair, Machine closed) {
        Heap heap = pair.heap(term -> term);
        List<Variable> inputs = closed.points.function.variables();
        Optional<Lane> result =
                closed
                        .step(closed.anywhere(Points.ENTRY, heap), site -> terms.constant(site.width(), 0))
                        .arrivals()
                        .stream()
                        .filter(each -> each.place().point().equals(Points.EXIT))
                        .map(each -> each.place().state().getFirst())
                        .findFirst();
        if (result.isEmpty()
                || !heap.start().cells.isEmpty()
                || !inputs.stream().allMatch(each -> each.type().isInteger())) {
            return;
        }
        List<Feature> arguments = List.copyOf(all.subList(0, inputs.size()));
        List<List<Feature>> calls = new ArrayList<>(List.of(arguments));
        for (Feature state : all) {
            for (int i = 0; i < arguments.size() && state.role() == Points.Role.STATE && state.steers(); i++) {
                if (arguments.get(i).width() == state.width() && calls.size() < MAX_PREDICTIONS) {
                    calls.add(new ArrayList<>(arguments));
                    calls.getLast().set(i, state);
                }
            }
        }
        for (List<Feature> call : calls) {
            String name = call.stream()
                    .map(Feature::name)
                    .collect(Collectors.joining(", ", closed.isTarget ? "tgt(" : "src(", ")"));
            all.add(new Feature(
                    name, result.get().bits().width(), false, Points.Role.SUMMARY, closed.isTarget, false, lanes -> {
                        Map<Term, Term> given = new HashMap<>();
                        for (int i = 0; i < inputs.size(); i++) {
                            Lane input = pair.world.input(inputs.get(i)).getFirst();
                            given.put(input.bits(), call.get(i).bits(lanes));
                            given.put(input.poison(), call.get(i).poison(lanes));
                        }
                        UnaryOperator<Term> calling = new Replacing(term -> given.getOrDefault(term, term));
                        return Piecewise.lane(
                                calling.apply(result.get().bits()),
                                calling.apply(result.get().poison()),
                                null);
                    }));
        }
    }

    /** Each feature's bits and then its poison, in each of the rows. */
    Map<Feature, long[][]> columns(List<long[]> rows) {
        List<Lane> lanes = all.stream().map(each -> each.lane().apply(view)).toList();
        List<Term> roots = new ArrayList<>(Runs.parts(lanes));
        roots.add(terms.truth(true));
        Columns columns = new Columns(roots, rows.size());
        List<Term> parts = Runs.parts(view);
        for (int part = 0; part < parts.size(); part++) {
            int index = part;
            columns.set(
                    parts.get(part), rows.stream().mapToLong(row -> row[index]).toArray(), 0, rows.size());
        }
        columns.run(rows.size());
        Map<Feature, long[][]> values = new HashMap<>();
        for (int i = 0; i < all.size(); i++) {
            values.put(all.get(i), new long[][] {
                columns.values(lanes.get(i).bits()), columns.values(lanes.get(i).poison())
            });
        }
        return values;
    }
}
