package dev.foldsmith.semantics;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Evident;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.MemoryEffects;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.PointerUses;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a pair's annotations mean for a verdict, though they have no lowering.
 *
 * <p>Nearly all are promises, and breaking one is undefined. Ignoring the source's only makes it more defined, which
 * is safe for a proof and casts doubt on a refutation. The target must keep its own: evidently, or because the source
 * makes the same one and the target does nothing with memory that the source does not.
 */
final class Unmodelled {
    /** What a target can break only by a call, an access or a result that the source lacks. */
    private static final Set<String> FOLLOW_EFFECTS = Set.of("""
            noalias readonly readnone writable returned byval byref sret dead_on_unwind
            dead_on_return allocptr allocalign allockind allocsize noreturn speculatable nocreateundeforpoison
            """.strip().split("\\s+", -1));

    /** What rules out nothing that a callee does in a counterexample. */
    private static final Set<String> HARMLESS = Set.of("""
            nounwind mustprogress norecurse nosync nocallback dead_on_unwind nobuiltin zeroext signext inreg
            """.strip().split("\\s+", -1));

    /** What has a lowering where it stands on a call. */
    private static final Set<String> LOWERED = Set.of("noreturn", "willreturn", Attributes.OR_NULL);

    /** What ties a call to its place in the control flow. */
    private static final Set<String> PINNING = Set.of("convergent", "nomerge", "noduplicate");

    private static final Pattern RETURNS_TWICE = Pattern.compile("_*(sig)?setjmp|vfork|getcontext|savectx");

    private final Pair pair;
    private final boolean refutes;
    private final List<Promise> ofSource;
    private final List<Promise> ofTarget;

    /** A promise that is not evident. It is of a parameter, of an intrinsic, or else of the function or its result. */
    private record Promise(Annotation annotation, @Nullable Value subject) {}

    /**
     * @param refutes whether only a refutation is sought. The target's promises can then be ignored, and callees that are
     *     under a promise are idle, which keeps it.
     * @throws Refusal where the target may break a promise, or where an annotation is more than one
     */
    Unmodelled(Pair pair, boolean refutes) {
        this.pair = pair;
        this.refutes = refutes;
        ofSource = open(pair.source(), pair.layout());
        ofTarget = open(pair.target(), pair.layout());
        for (Promise promise : ofTarget) {
            if ((!ofSource.contains(promise) || !followsEffects(promise, pair.target()))
                    && !(refutes && isPromise(promise.annotation()))) {
                throw Refusal.unsupported(
                        0, "the target's attribute " + describe(promise) + ", which it may not keep,");
            }
        }
        for (Promise promise : ofSource) {
            if (!isPromise(promise.annotation()) && !ofTarget.contains(promise)) {
                throw Refusal.unsupported(0, "the source's attribute " + describe(promise));
            }
        }
        pair.instructions().stream().filter(each -> each.op() == Op.CALL).forEach(call -> requireMovable(call, pair));
    }

    /** Whether the target's promises hold only if it reads, and passes on, no more than the source does. */
    boolean bindsTarget() {
        return !ofTarget.isEmpty();
    }

    void addDoubts(Doubts doubts, Terms terms) {
        ofSource.stream()
                .filter(promise ->
                        !HARMLESS.contains(promise.annotation().name()) && !(refutes && isKeptByIdleCallees(promise)))
                .forEach(promise ->
                        doubts.add("the source may break its attribute " + describe(promise), terms.truth(true)));
    }

    private boolean isKeptByIdleCallees(Promise promise) {
        return promise.subject() == null && Evident.besideCalls(pair.source(), promise.annotation());
    }

    private boolean restrictsAllCallees() {
        return ofSource.stream().anyMatch(this::isKeptByIdleCallees);
    }

    /** Whether the callee is taken to do nothing. All calls that may be of one function agree in that. */
    boolean isIdle(Callee callee) {
        boolean anyCallee = pair.has(Instruction::isIndirectCall);
        return refutes
                && (restrictsAllCallees()
                        || pair.has(each -> each.isOpaqueCall()
                                && (anyCallee || each.names().getFirst().equals(callee.name()))
                                && new Callee(each).isRestricted()));
    }

    boolean mustProgress(Callee callee) {
        return callee.is("mustprogress") || pair.source().returnAttributes().has("mustprogress");
    }

    /** Whether a call could have been noticed, even if nothing uses its result. */
    boolean mayShow(Callee callee) {
        return (!callee.is("willreturn") && !mustProgress(callee))
                || (!restrictsAllCallees() && callee.writes(MemoryEffects.Place.INACCESSIBLE));
    }

    /** Whether the target's instruction is a store that one of its promises plainly forbids. Only a refutation needs that. */
    boolean isBreach(Instruction access) {
        if (!refutes || access.op() != Op.STORE) {
            return false;
        }
        Value address = access.operand(1);
        while (address instanceof Instruction step && step.op() == Op.GETELEMENTPTR) {
            address = step.operand(0);
        }
        Value root = address;
        return root instanceof Variable
                && (MemoryEffects.among(pair.target().returnAttributes()).stream()
                                .anyMatch(effects -> !effects.allowWriting(MemoryEffects.Place.ARGUMENTS))
                        || ofTarget.stream()
                                .anyMatch(promise -> root.equals(promise.subject())
                                        && promise.annotation().name().matches("readonly|readnone")));
    }

    /** What LLVM knows of a callee that may rule out some of an opaque one's behaviour. */
    Optional<String> knownOf(Callee opaque) {
        Instruction call = opaque.call();
        String callee = call.isIndirectCall() ? "a pointer" : "@" + opaque.name();
        if (call.resultAttributes().others().contains(Annotation.DEFINED_CALLEE)) {
            return Optional.of(callee + " is called, whose body is not read");
        } else if (LibraryFunctions.has(call.names().getFirst())) {
            return Optional.of("the library function " + callee + " is called, which is taken as opaque");
        } else if (!call.isIndirectCall() && !call.attributes().isEmpty() && pair.has(Instruction::isIndirectCall)) {
            return Optional.of("what is promised of " + callee + " may hold of a call through a pointer too");
        } else if (!call.flags().isEmpty()) {
            return Optional.of(callee + " is called with fast-math flags");
        }
        if (!refutes && opaque.name().startsWith("llvm.")) {
            return Optional.of(callee + " is called, which touches no memory");
        }
        return call.attributes().stream()
                .flatMap(attributes -> attributes.others().stream())
                .filter(each -> !LOWERED.contains(each.name()) && !(refutes && Callee.isKeptWhenIdle(each)))
                .filter(each -> !each.name().equals("returned")
                        || opaque.returnedArgument().isEmpty())
                .filter(each -> each.kind() != Annotation.Kind.CONVENTION && each.kind() != Annotation.Kind.VARIADIC)
                .filter(each -> !HARMLESS.contains(each.name()))
                .findFirst()
                .map(each -> callee + " is called, and may not break "
                        + (each.kind() == Annotation.Kind.ALIASING ? "its aliasing metadata" : each.text()));
    }

    /** Whether the target's call promises no more than the source's, and is otherwise made in the same way. */
    static boolean promisesNoMore(Instruction target, Instruction source) {
        return source.flags().containsAll(target.flags())
                && (source.resultAttributes().noundef()
                        || !target.resultAttributes().noundef())
                && IntStream.range(-1, target.operands().size()).allMatch(i -> {
                    List<Annotation> theirs = source.operandAttributes(i).others();
                    List<Annotation> own = target.operandAttributes(i).others();
                    return own.stream()
                                    .allMatch(each -> theirs.contains(each)
                                            || (i >= 0 && each.name().equals(Attributes.OR_NULL)))
                            && theirs.stream().allMatch(each -> own.contains(each) || mayDrop(each));
                });
    }

    /** LangRef lets a call drop any promise, but to Alive2 these make it the call of another function. */
    private static boolean mayDrop(Annotation annotation) {
        return isPromise(annotation)
                && !annotation.isAbi()
                && !annotation.name().matches("noalias|alloc.*")
                && (annotation.kind() != Annotation.Kind.FUNCTION
                        || MemoryEffects.of(annotation).isEmpty());
    }

    private static List<Promise> open(Function function, Layout layout) {
        List<Promise> open = new ArrayList<>();
        for (Annotation each : function.returnAttributes().others()) {
            if (!Evident.ofFunction(function, each)
                    && !(PINNING.contains(each.name()) && each.kind() == Annotation.Kind.FUNCTION)) {
                open.add(new Promise(each, null));
            }
        }
        for (Parameter parameter : function.parameters()) {
            for (Annotation each : parameter.attributes().others()) {
                if (!Evident.ofParameter(function, parameter.variable(), each, layout)) {
                    open.add(new Promise(each, parameter.variable()));
                }
            }
        }
        for (Instruction instruction : function.instructions(each -> each.op() != Op.CALL)) {
            for (int i = 0; i < instruction.attributes().size(); i++) {
                for (Annotation each : instruction.attributes().get(i).others()) {
                    if (each.kind() != Annotation.Kind.ALIASING && !Evident.ofIntrinsic(instruction, i - 1, each)) {
                        open.add(new Promise(each, instruction));
                    }
                }
            }
        }
        open.removeIf(promise -> promise.annotation().name().equals(Attributes.OR_NULL)
                || promise.annotation().equals(Annotation.NULL_IS_VALID));
        return open;
    }

    /** Whether it is known to do no more than make some executions undefined or poison. */
    private static boolean isPromise(Annotation annotation) {
        return switch (annotation.kind()) {
            case VALUE -> !annotation.text().startsWith("\"");
            case FUNCTION ->
                FOLLOW_EFFECTS.contains(annotation.name())
                        || Evident.ABOUT_CALLS.contains(annotation.name())
                        || MemoryEffects.of(annotation).isPresent()
                        || annotation.name().matches("\"(alloc-family|.*-fp-math)\"");
            case PASSING -> FOLLOW_EFFECTS.contains(annotation.name());
            case MARKER, ALIASING -> true;
            case CONVENTION, VARIADIC, METADATA -> false;
        };
    }

    /** A string attribute is a note for one back end, and means the same on both sides. */
    private static boolean followsEffects(Promise promise, Function target) {
        Annotation annotation = promise.annotation();
        boolean reads = target.has(Instruction::readsMemory);
        Optional<MemoryEffects> effects =
                MemoryEffects.of(annotation).filter(_ -> annotation.kind() == Annotation.Kind.FUNCTION);
        if (effects.isPresent()) {
            return !reads || !effects.get().hasWriteOnlyPart();
        }
        if (annotation.name().endsWith("-fp-math\"")) {
            Flag implied = Flag.IMPLIED.get(annotation.unquoted());
            return target.instructions().stream()
                    .filter(each -> !Collections.disjoint(each.allowedFlags(), Flag.FAST_MATH))
                    .allMatch(each -> implied != null && each.has(implied));
        }
        return switch (annotation.name()) {
            case "writeonly" -> !reads;
            case "byval" -> !target.has(Op.CALL);
            case "captures", "nocapture" ->
                promise.subject() != null
                        && Collections.disjoint(
                                PointerUses.of(target, promise.subject()),
                                EnumSet.of(
                                        PointerUses.Use.STORED, PointerUses.Use.NULL_TESTED, PointerUses.Use.OBSERVED));
            case String name ->
                FOLLOW_EFFECTS.contains(name) || Evident.ABOUT_CALLS.contains(name) || name.startsWith("\"");
        };
    }

    private static void requireMovable(Instruction call, Pair pair) {
        boolean branches =
                pair.source().blocks().size() > 1 || pair.target().blocks().size() > 1;
        String callee = call.names().getFirst();
        for (Annotation each : call.resultAttributes().others()) {
            if (each.name().equals("returns_twice") || (branches && PINNING.contains(each.name()))) {
                throw Refusal.unsupported(0, "the call of @" + callee + ", which is " + each.name() + ",");
            }
        }
        if (RETURNS_TWICE.matcher(callee).matches()) {
            throw Refusal.unsupported(0, "the call of @" + callee + ", which returns twice,");
        }
    }

    private static String describe(Promise promise) {
        return promise.annotation().text()
                + (promise.subject() instanceof Variable parameter ? " on %" + parameter.name() : "");
    }
}
