package dev.foldsmith.loop;

import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Loops;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.semantics.Choices;
import dev.foldsmith.semantics.Execution;
import dev.foldsmith.semantics.Lane;
import dev.foldsmith.semantics.Piecewise;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A function as steps from one of its {@link Points} to the next, in terms. */
final class Machine {
    /** Where a step ends that runs into {@code unreachable}. */
    static final String STUCK = "\0stuck";

    final Points points;
    final boolean isTarget;
    private final Piecewise world;
    private final Layout layout;
    private final Map<String, Piece> pieces = new HashMap<>();
    private final Map<Value, Value> bases = new HashMap<>();

    /** A point, and the lanes of its state. At the exit they are the result's. */
    record Place(String point, List<Lane> state, Heap heap) {}

    /** Exactly one of a step's arrivals is taken. */
    record Step(Term undefined, List<Arrival> arrivals) {}

    record Arrival(Term taken, Place place) {}

    /** The blocks of a step, in which a landing stands in for each header, and the values of each header's state there. */
    private record Piece(Function blocks, Map<String, List<Value>> states) {}

    /** @throws Refusal where the function has what no step can do */
    Machine(Function function, boolean isTarget, Piecewise world, Layout layout) {
        this.points = new Points(function);
        this.isTarget = isTarget;
        this.world = world;
        this.layout = layout;
        for (Instruction each : function.instructions()) {
            Op op = each.op();
            if ((op.writesMemory() && op != Op.STORE) || op == Op.ALLOCA || op == Op.INTTOPTR || op == Op.PTRMASK) {
                throw Refusal.unsupported(0, "induction over " + op.keyword());
            } else if (op == Op.STORE
                    && !Graph.all(Value.Undef.class, List.of(each.operand(0))).isEmpty()) {
                throw Refusal.unsupported(0, "induction over a store of undef");
            }
        }
        Stream<Value> held = Stream.concat(
                function.variables().stream(),
                points.headers.stream().flatMap(header -> points.state(header).stream()));
        if (!Stream.concat(Stream.of(function.returnType()), held.map(Value::type))
                .allMatch(type -> Points.fitsWords(type)
                        && (type.equals(Type.PTR) || !type.leaves().contains(Type.PTR)))) {
            throw Refusal.unsupported(0, "induction over integers of more than 64 bits, or aggregates of pointers,");
        }
    }

    /** A point in any state: each lane's bits and poison are new variables. */
    Place anywhere(String point, Heap heap) {
        Terms terms = world.terms();
        List<Lane> state = new ArrayList<>();
        for (Value value : points.state(point)) {
            Lane base = value.type().equals(Type.PTR) ? world.input(base(value)).getFirst() : null;
            value.type()
                    .leaves()
                    .forEach(leaf -> state.add(Piecewise.lane(terms.variable(layout.bits(leaf)), terms.flag(), base)));
        }
        return new Place(point, state, heap);
    }

    /** A watched value as invariants write it. The state is s1, s2 and so on, or t1 and t2, from the header's first phi on. */
    String name(Value value, String point) {
        Map<Value, Value> names = new HashMap<>();
        if (points.headers.contains(point)) {
            Stream.concat(points.phis(point).stream(), points.state(point).stream())
                    .distinct()
                    .forEach(each ->
                            names.put(each, Variable.value((isTarget ? "t" : "s") + (names.size() + 1), each.type())));
        }
        points.function.variables().forEach(each -> names.put(each, Variable.value("%" + each.name(), each.type())));
        String text = Infix.print(Substitution.of(names).apply(value));
        return text.matches("\\S+|[\\w.]+(\\[[\\w,]+])?\\(.*\\)") ? text : "(" + text + ")";
    }

    private Value base(Value pointer) {
        return bases.computeIfAbsent(pointer, points::base);
    }

    /** The lanes of the point's watched values. */
    List<Lane> view(Place place) {
        Execution run = run(
                points.function.withBlocks(List.of()),
                place,
                place.heap().continued(),
                site -> world.terms().constant(site.width(), 0));
        return points.watched(place.point()).stream()
                .flatMap(each -> run.lanes(each.value()).stream())
                .toList();
    }

    Step step(Place place, Choices choices) {
        Piece piece = pieces.computeIfAbsent(place.point(), this::piece);
        Heap heap = place.heap().continued();
        Execution run = run(piece.blocks(), place, heap, choices);
        List<Arrival> arrivals = new ArrayList<>();
        piece.states()
                .forEach((header, values) -> arrivals.add(new Arrival(
                        run.reaches(landing(header)),
                        new Place(
                                header,
                                values.stream()
                                        .flatMap(value -> run.lanes(value).stream())
                                        .toList(),
                                heap))));
        arrivals.add(new Arrival(run.returned(), new Place(Points.EXIT, run.result(), heap)));
        if (piece.blocks().has(Op.UNREACHABLE)) {
            arrivals.add(new Arrival(
                    arrivals.stream()
                            .map(Arrival::taken)
                            .reduce(Term::or)
                            .orElseThrow()
                            .not(),
                    new Place(STUCK, List.of(), heap)));
        }
        arrivals.removeIf(arrival -> arrival.taken().isZeroConstant());
        return new Step(run.undefined(), arrivals);
    }

    private Execution run(Function blocks, Place place, Heap heap, Choices choices) {
        Map<Value, List<Lane>> given = new HashMap<>();
        int next = 0;
        for (Value value : points.state(place.point())) {
            int lanes = value.type().leaves().size();
            given.put(value, place.state().subList(next, next + lanes));
            next += lanes;
        }
        return world.run(
                blocks,
                isTarget,
                given,
                (access, operands, guard) -> heap.access(
                        access, operands, guard, base(access.operands().getLast())),
                choices);
    }

    private static String landing(String header) {
        return "\0to " + header;
    }

    private Piece piece(String point) {
        List<Block> own = points.piece(point);
        List<Block> blocks = new ArrayList<>();
        for (Block block : own) {
            boolean first = blocks.isEmpty();
            List<Instruction> body =
                    new ArrayList<>(block.keeping(each -> each.op() != Op.CARRY && !(first && each.op() == Op.PHI))
                            .instructions());
            Instruction last = body.removeLast();
            body.add(last.withDetail(new Detail.Names(last.names().stream()
                    .map(next -> points.headers.contains(next) ? landing(next) : next)
                    .toList())));
            blocks.add(new Block(block.label(), body));
        }
        Map<String, List<Value>> states = new LinkedHashMap<>();
        for (String header : points.headers) {
            List<Block> from = own.stream()
                    .filter(block -> block.terminator().names().contains(header))
                    .toList();
            if (!from.isEmpty()) {
                Map<Value, Instruction> phis = new LinkedHashMap<>();
                points.phis(header)
                        .forEach(phi -> phis.put(
                                phi,
                                phi.withOperands(from.stream()
                                                .map(block -> Loops.incoming(phi, block))
                                                .toList())
                                        .withDetail(new Detail.Names(
                                                from.stream().map(Block::label).toList()))));
                Instruction leave = Instruction.of(Op.BR, Type.VOID, new Detail.Names(List.of(Points.EXIT)));
                blocks.add(new Block(
                        landing(header),
                        Stream.concat(phis.values().stream(), Stream.of(leave)).toList()));
                states.put(
                        header,
                        points.state(header).stream()
                                .<Value>map(value -> phis.getOrDefault(value, value))
                                .toList());
            }
        }
        return new Piece(points.function.withBlocks(blocks), states);
    }
}
