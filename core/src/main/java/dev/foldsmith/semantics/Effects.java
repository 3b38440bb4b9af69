package dev.foldsmith.semantics;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Value;
import dev.foldsmith.semantics.Execution.Access;
import dev.foldsmith.semantics.Execution.Call;
import dev.foldsmith.semantics.Refinement.Failure;
import dev.foldsmith.term.Term;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares what a run of the source and the target do besides returning: their calls, and their accesses of memory. */
final class Effects {
    private final Environment environment;
    private final Contents contents;
    private final Execution source;
    private final Execution target;
    private final boolean targetIsBound;
    private final @Nullable Term probe;

    /**
     * @param probe any one address, which stands for all. A source that chooses must match at all addresses with one
     *     choice, so it gets none, and memory is compared at each address that is accessed.
     */
    Effects(
            Environment environment,
            Contents contents,
            Execution source,
            Execution target,
            boolean targetIsBound,
            @Nullable Term probe) {
        this.environment = environment;
        this.contents = contents;
        this.source = source;
        this.target = target;
        this.targetIsBound = targetIsBound;
        this.probe = probe;
    }

    /** Calls pair up by how many were made before them, whichever instructions make them. */
    Failure calls() {
        Term differ = anyAlone(source.calls(), target.calls(), this::standsFor);
        Term added = anyAlone(target.calls(), source.calls(), this::coincide);
        return new Failure("the calls differ", differ.or(added));
    }

    /** Whether one of the calls is made, and none of the others is its twin. */
    private Term anyAlone(List<Call> calls, List<Call> others, BiFunction<Call, Call, Term> isTwinOf) {
        return any(calls, call -> {
            Term paired = any(others, twin -> isTwinOf.apply(twin, call));
            return call.start().guard().and(paired.not());
        });
    }

    Failure memory() {
        return new Failure(
                "memory mismatch",
                source.returned()
                        .and(differs(source.memory().state(), target.memory().state())));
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
        return one.start()
                .guard()
                .and(other.start().guard())
                .and(one.start().time().eq(other.start().time()));
    }

    private Term standsFor(Call twin, Call call) {
        Term same = isSameCallee(twin, call) ? coincide(twin, call) : no();
        if (same.isZeroConstant()) {
            return same;
        }
        for (int i = 0; i < call.arguments().size(); i++) {
            same = same.and(call.arguments().get(i).isRefinedBy(twin.arguments().get(i)));
        }
        return same.and(differs(call.state(), twin.state()).not());
    }

    private static boolean isSameCallee(Call one, Call other) {
        return signature(one.instruction()).equals(signature(other.instruction()));
    }

    private static List<Object> signature(Instruction call) {
        return List.of(
                call.names(),
                call.type(),
                call.operands().stream().map(Value::type).toList());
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
                        twin -> isSameCallee(call, twin) ? coincide(call, twin).and(test.apply(call, twin)) : no()));
    }

    /** Whether two states of memory differ anywhere. They can only where one side has written. */
    private Term differs(int sourceState, int targetState) {
        List<Access> writes = Stream.concat(source.accesses().stream(), target.accesses().stream())
                .filter(Access::isVisibleWrite)
                .toList();
        return any(
                addresses(writes),
                address -> contents.refines(
                                source.memory().visible(sourceState, address),
                                target.memory().visible(targetState, address))
                        .not());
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
                .flatMap(access -> IntStream.range(0, access.bytes())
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
