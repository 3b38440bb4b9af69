package dev.foldsmith.semantics;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.MemoryEffects;
import dev.foldsmith.ir.MemoryEffects.Place;
import java.util.EnumSet;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What an opaque call may do, by its attributes. */
public record Callee(Instruction call) {
    private static final Map<String, Set<String>> IMPLIED =
            Map.of("llvm.trap", Set.of("noreturn", "nounwind"), "llvm.sideeffect", Set.of("willreturn", "nounwind"));
    private static final Set<Place> VISIBLE = EnumSet.of(Place.ARGUMENTS, Place.ERRNO, Place.ELSEWHERE);

    /** The promises, besides {@code memory}, that a callee keeps by touching nothing. */
    private static final Set<String> KEPT_WHEN_IDLE =
            Set.of("nofree", "readonly", "readnone", "writeonly", "captures", "nocapture");

    static boolean isKeptWhenIdle(Annotation promise) {
        return KEPT_WHEN_IDLE.contains(promise.name())
                || MemoryEffects.of(promise).isPresent();
    }

    String name() {
        return call.names().getFirst();
    }

    /** Whether it has a function attribute without arguments. */
    public boolean is(String attribute) {
        return call.resultAttributes().has(attribute)
                || IMPLIED.getOrDefault(name(), Set.of()).contains(attribute);
    }

    /** Whether it is sure to come back to the next instruction. */
    public boolean continues() {
        return is("willreturn") && is("nounwind");
    }

    /** Whether anything limits what it does to memory. */
    boolean isRestricted() {
        return IMPLIED.containsKey(name())
                || call.attributes().stream()
                        .flatMap(each -> each.others().stream())
                        .anyMatch(Callee::isKeptWhenIdle);
    }

    boolean writes(Place place) {
        return may(place, MemoryEffects::allowWriting);
    }

    /** Whether it may write at all. Only then may it free memory, or let another thread go on. */
    public boolean writes() {
        return Stream.of(Place.values()).anyMatch(this::writes);
    }

    public boolean reads() {
        return Stream.of(Place.values()).anyMatch(place -> may(place, MemoryEffects::allowReading));
    }

    /** Any pointer may lead to {@code errno}. */
    boolean writesAnywhere() {
        return writes(Place.ELSEWHERE) || writes(Place.ERRNO);
    }

    /** Whether the state of memory at the call matters: to the callee, or to whoever catches what it throws. */
    boolean seesMemory() {
        return !is("nounwind")
                || VISIBLE.stream().anyMatch(place -> writes(place) || may(place, MemoryEffects::allowReading));
    }

    /** The argument that is also the result. */
    OptionalInt returnedArgument() {
        return IntStream.range(0, call.operands().size())
                .filter(i -> call.operandAttributes(i).has("returned")
                        && call.operand(i).type().equals(call.type()))
                .findFirst();
    }

    private boolean may(Place place, BiPredicate<MemoryEffects, Place> access) {
        return !(IMPLIED.containsKey(name()) && VISIBLE.contains(place))
                && MemoryEffects.among(call.resultAttributes()).stream()
                        .allMatch(effects -> access.test(effects, place));
    }
}
