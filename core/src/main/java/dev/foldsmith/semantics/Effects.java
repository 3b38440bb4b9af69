package dev.foldsmith.semantics;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Value;
import dev.foldsmith.semantics.Execution.Access;
import dev.foldsmith.semantics.Execution.Call;
import dev.foldsmith.semantics.Refinement.Failure;
import dev.foldsmith.term.Term;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares what a run of the source and the target do besides returning: their calls, and their accesses of memory. */
final class Effects {
    /** More than the widest vector has, so that only a stack slot or a string can be longer. */
    private static final int MAX_LISTED_BYTES = 1 << 15;

    private final Environment environment;
    private final Contents contents;
    private final ExposedSlots slots;
    private final Unmodelled unmodelled;
    private final Execution source;
    private final Execution target;
    private final boolean targetIsBound;
    private final @Nullable Term probe;

    /**
     * @param probe any one address, which stands for all. A source that chooses must match at all addresses with one
     *     choice, so it gets none, and memory is compared at each address that is accessed.
     */
    Effects(World world, Execution source, Execution target, @Nullable Term probe) {
        this.environment = world.environment();
        this.contents = world.contents();
        this.slots = world.slots();
        this.unmodelled = world.unmodelled();
        this.source = source;
        this.target = target;
        this.targetIsBound = unmodelled.bindsTarget();
        this.probe = probe;
    }

    /** Calls pair up by how many were made before them, whichever instructions make them. */
    Failure calls() {
        Term differ = anyAlone(only(source.calls(), call -> call.rank() != null), target.calls(), this::standsFor);
        Term added = anyAlone(only(target.calls(), call -> call.rank() != null), source.calls(), this::coincide);
        return new Failure("the calls differ", differ.or(added).or(idleCalls()));
    }

    /**
     * Idle calls may be moved or merged. But one with arguments that the source never passes may be undefined, and one that
     * goes altogether may have been the end, or have written.
     */
    private Term idleCalls() {
        Term added = anyAlone(
                only(target.calls(), call -> call.rank() == null),
                source.calls(),
                (call, twin) -> call.guard().and(isLike(call, twin)));
        List<Call> needed =
                only(source.calls(), call -> call.rank() == null && unmodelled.mayShow(new Callee(call.instruction())));
        return added.or(target.returned()
                .and(anyAlone(
                        needed, target.calls(), (twin, call) -> twin.guard().and(isLike(call, twin)))));
    }

    private static List<Call> only(List<Call> calls, Predicate<Call> test) {
        return calls.stream().filter(test).toList();
    }

    /** Whether one of the calls is made, and none of the others is its twin. */
    private Term anyAlone(List<Call> calls, List<Call> others, BiFunction<Call, Call, Term> isTwinOf) {
        return any(
                calls,
                call -> call.guard()
                        .and(any(others, twin -> isTwinOf.apply(twin, call)).not()));
    }

    /** The stack is gone once the function returns. */
    Failure memory() {
        return new Failure(
                "memory mismatch",
                source.returned()
                        .and(differs(
                                source.memory().state(),
                                target.memory().state(),
                                address -> slots.contain(address).not())));
    }

    /** What Alive2 lets pass and LangRef does not, or may not. */
    List<Failure> doubtful() {
        List<Access> writes =
                target.accesses().stream().filter(Access::isVisibleWrite).toList();
        List<Access> promising = target.accesses().stream()
                .filter(access ->
                        (targetIsBound && !access.onStack()) || !access.tags().isEmpty())
                .toList();
        return List.of(
                doubtful(
                        "the target writes where the source does not",
                        "that races with another thread",
                        unmatched(writes)),
                doubtful(
                        "the target makes an access that the source does not",
                        "that breaks one of its attributes or its metadata",
                        unmatched(promising)),
                doubtful(
                        "the target's call has other attributes than the source's",
                        "the callee breaks one",
                        strongerCall()),
                doubtful(
                        "the target passes on a pointer where the source has poison",
                        "that breaks one of its attributes",
                        targetIsBound ? exposedPointer() : no()));
    }

    private Failure doubtful(String reason, String condition, Term when) {
        return new Failure(reason, when.isZeroConstant() ? when : when.and(environment.reading(condition)));
    }

    private Term coincide(Call one, Call other) {
        return one.rank() == null || other.rank() == null
                ? no()
                : one.guard().and(other.guard()).and(one.rank().eq(other.rank()));
    }

    private Term standsFor(Call twin, Call call) {
        Term same = mayBeSameCallee(twin, call) ? coincide(twin, call) : no();
        if (same.isZeroConstant()) {
            return same;
        }
        same = same.and(isLike(call, twin));
        for (Map.Entry<Region, Term> slot : twin.dead().entrySet()) {
            same = same.and(slot.getValue()
                    .and(environment.reading("a callee uses a dead stack slot"))
                    .implies(call.dead().getOrDefault(slot.getKey(), no())));
        }
        return new Callee(call.instruction()).seesMemory()
                ? same.and(differs(call.state(), twin.state(), slots::letCalleeReach)
                        .not())
                : same;
    }

    /** Whether the target's call has the source's callee and arguments. A function may be named for any pointer to it. */
    private Term isLike(Call call, Call twin) {
        if (!mayBeSameCallee(call, twin)) {
            return no();
        }
        Term same = twin.instruction().isIndirectCall()
                ? callee(call).isRefinedBy(callee(twin))
                : call.instruction().isIndirectCall()
                        ? callee(call).bits().eq(callee(twin).bits())
                        : no().not();
        for (int i = 0; i < call.arguments().size() - (call.instruction().isIndirectCall() ? 1 : 0); i++) {
            same = same.and(call.arguments().get(i).isRefinedBy(twin.arguments().get(i)));
        }
        return same;
    }

    private Lane callee(Call call) {
        return call.instruction().isIndirectCall()
                ? call.arguments().getLast()
                : environment.address(
                        Value.Global.function(call.instruction().names().getFirst()));
    }

    private static boolean mayBeSameCallee(Call one, Call other) {
        Instruction first = one.instruction();
        Instruction second = other.instruction();
        return (first.isIndirectCall()
                        || second.isIndirectCall()
                        || first.names().equals(second.names()))
                && signature(first).equals(signature(second));
    }

    private static List<Object> signature(Instruction call) {
        return List.of(
                call.type(),
                call.operands().stream()
                        .limit(call.operands().size() - (call.isIndirectCall() ? 1L : 0L))
                        .map(Value::type)
                        .toList());
    }

    private Term strongerCall() {
        return anyTwins((call, twin) ->
                environment.terms().truth(!Unmodelled.promisesNoMore(twin.instruction(), call.instruction())));
    }

    private Term exposedPointer() {
        return anyTwins((call, twin) -> exposes(call.arguments(), twin.arguments()))
                .or(source.returned().and(exposes(source.result(), target.result())));
    }

    private Term exposes(List<Lane> before, List<Lane> after) {
        Term exposed = no();
        for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
            if (after.get(i).object() != null) {
                exposed = exposed.or(
                        before.get(i).poison().and(after.get(i).poison().not()));
            }
        }
        return exposed;
    }

    private Term anyTwins(BiFunction<Call, Call, Term> test) {
        return any(
                source.calls(),
                call -> any(
                        target.calls(),
                        twin -> mayBeSameCallee(call, twin)
                                ? coincide(call, twin).and(test.apply(call, twin))
                                : no()));
    }

    /** Whether two states of memory differ at an address that counts. They can only where one side has written. */
    private Term differs(int sourceState, int targetState, UnaryOperator<Term> counts) {
        List<Access> writes = Stream.concat(source.accesses().stream(), target.accesses().stream())
                .filter(Access::isVisibleWrite)
                .toList();
        return any(
                addresses(writes),
                address -> contents.refines(
                                source.memory().visible(sourceState, address),
                                target.memory().visible(targetState, address))
                        .not()
                        .and(counts.apply(address)));
    }

    /** Whether one of the target's accesses touches a byte that the source does not touch in the same way. */
    private Term unmatched(List<Access> accesses) {
        return any(accesses, access -> any(addresses(List.of(access)), address -> isUnmatched(access, address)));
    }

    private Term isUnmatched(Access access, Term address) {
        Term touched = access.touches(address);
        Term matched = any(source.accesses(), model -> covers(model, access).and(model.touches(address)));
        return touched.and(matched.not());
    }

    /** A call may take a lock or store another type, so a write or a tagged read must stay between the same calls. */
    private Term covers(Access model, Access access) {
        boolean exact = access.writes() || !access.tags().isEmpty();
        if ((exact && access.writes() != model.writes())
                || access.onStack() != model.onStack()
                || !model.tags().containsAll(access.tags())) {
            return no();
        }
        Term sameOrigin = model.origin().eq(access.origin());
        return exact ? sameOrigin.and(model.moment().time().eq(access.moment().time())) : sameOrigin;
    }

    private List<Term> addresses(List<Access> accesses) {
        if (probe != null) {
            return accesses.isEmpty() ? List.of() : List.of(probe);
        }
        return accesses.stream()
                .flatMap(access -> IntStream.range(0, Memory.size(access.bytes(), MAX_LISTED_BYTES))
                        .mapToObj(i -> access.address().add(i)))
                .distinct()
                .toList();
    }

    private <T> Term any(List<T> items, java.util.function.Function<T, Term> test) {
        return items.stream().map(test).reduce(no(), Term::or);
    }

    private Term no() {
        return environment.terms().truth(false);
    }
}
