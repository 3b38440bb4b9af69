package dev.foldsmith.semantics;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A claim whose functions are lowered a loop-free piece at a time, each from given values. Whoever asks keeps the contents of
 * memory. All else, also when an access is undefined, means what it does in a {@link Refinement}.
 */
public final class Piecewise {
    private final Pair pair;
    private final Environment environment;
    private final World world;
    private final Term precondition;
    private final List<Execution> pieces = new ArrayList<>();

    /** Gives the lanes that a load reads, or takes those that a store writes. Its operands are lowered. */
    @FunctionalInterface
    public interface Accesses {
        List<Lane> access(Instruction instruction, List<List<Lane>> operands, Term guard);
    }

    /** @throws Refusal where the target may break a promise, or lose a pointer's provenance */
    public Piecewise(Claim claim) {
        this.pair = claim.pair();
        NumericPointers.requireProvenance(pair);
        this.environment = new Environment(pair, false);
        pair.source().variables().forEach(environment::input);
        Graph.all(Value.Global.class, pair.instructions()).forEach(environment::address);
        Unmodelled unmodelled = new Unmodelled(pair, false);
        unmodelled.addDoubts(environment.doubts(), terms());
        this.world = new World(
                environment, new Contents(environment, pair), new ExposedSlots(pair, environment), unmodelled);
        this.precondition = claim.conditions().stream()
                .map(each -> Refinement.holds(each, environment))
                .reduce(terms().truth(true), Term::and);
    }

    public Terms terms() {
        return environment.terms();
    }

    public Term precondition() {
        return precondition;
    }

    /** What holds of the objects that pointers lead to. Ask after lowering. */
    public Term assumed() {
        return environment.assumed();
    }

    /** Whether the target's promises hold only if it accesses no more than the source does. */
    public boolean bindsTarget() {
        return world.unmodelled().bindsTarget();
    }

    /** Where a run of the pieces so far may differ from what the functions really do. */
    public Term doubted() {
        boolean approximated = pieces.stream().anyMatch(piece -> !piece.doubts.isEmpty())
                || !pair.layout().equals(Layout.DEFAULT)
                || environment.globals().keySet().stream().anyMatch(global -> global.constant() != null)
                || (pair.source().writesMemory()
                        && pair.source()
                                .has(each -> each.resultAttributes()
                                        .texts(Annotation.Kind.ALIASING)
                                        .findAny()
                                        .isPresent()));
        return environment.doubts().any(terms()).or(terms().truth(approximated));
    }

    /** A parameter's lanes, or a global's address. */
    public List<Lane> input(Value root) {
        return root instanceof Value.Global global
                ? List.of(environment.address(global))
                : environment.input((Variable) root);
    }

    /** The first address of a pointer's object, and the first after it. */
    public List<Term> bounds(Lane pointer) {
        Region object = environment.regionOf(pointer);
        return List.of(object.low(), object.high());
    }

    /** A number, or a pointer into the same object as another. */
    public static Lane lane(Term bits, Term poison, @Nullable Lane base) {
        return Lane.of(bits, poison).into(base == null ? null : base.object());
    }

    public static Term compare(Relation relation, Term left, Term right) {
        return IntegerOps.compare(relation, left, right);
    }

    public static Term refines(Lane source, Lane target) {
        return source.isRefinedBy(target);
    }

    /** Lowers blocks whose branches may lead to labels outside them. */
    public Execution run(
            Function piece, boolean target, Map<Value, List<Lane>> given, Accesses accesses, Choices choices) {
        pieces.add(new Piece(piece, world, target, given, accesses, choices));
        return pieces.getLast();
    }

    private static final class Piece extends Execution {
        private final Set<Value> own;
        private final Map<Value, List<Lane>> given;
        private final Accesses contents;

        Piece(
                Function piece,
                World world,
                boolean target,
                Map<Value, List<Lane>> given,
                Accesses contents,
                Choices choices) {
            this.own = new HashSet<>(piece.instructions());
            this.given = given;
            this.contents = contents;
            super(piece, world, choices, target);
        }

        /** An instruction from outside has run before, so working out its value again is never undefined. */
        @Override
        public List<Lane> lanes(Value value) {
            if (given.containsKey(value)) {
                return given.get(value);
            }
            Term before = reached;
            if (own.contains(value)) {
                return super.lanes(value);
            }
            reached = terms.truth(false);
            List<Lane> lanes = super.lanes(value);
            reached = before;
            return lanes;
        }

        @Override
        List<Lane> instruction(Instruction instruction, List<List<Lane>> in) {
            boolean writes = instruction.op() == Op.STORE;
            if (!writes && instruction.op() != Op.LOAD) {
                return super.instruction(instruction, in);
            }
            Type type = writes ? instruction.operand(0).type() : instruction.type();
            access(
                    instruction,
                    in.getLast().getFirst(),
                    memory().length(environment.layout().storeSize(type)),
                    writes);
            return contents.access(instruction, in, reached);
        }
    }
}
