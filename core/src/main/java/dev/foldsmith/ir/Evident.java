package dev.foldsmith.ir;

import dev.foldsmith.ir.PointerUses.Use;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells whether a function's own instructions show that it keeps a promise. Such a promise adds nothing to the function's
 * meaning. The answer is no wherever it takes more than a look.
 */
public final class Evident {
    /** What only a callee or a loop could break, as there are no atomics. */
    public static final Set<String> ABOUT_CALLS =
            Set.of("nounwind", "willreturn", "mustprogress", "nofree", "nosync", "norecurse", "nocallback");

    private static final Pattern BYTE_RANGE = Pattern.compile("\\((-?\\d{1,18}), ?(-?\\d{1,18})\\)");

    private Evident() {}

    /** An attribute of the function as a whole, or of its result. */
    public static boolean ofFunction(Function function, Annotation promise) {
        if (promise.kind() != Annotation.Kind.FUNCTION) {
            return false;
        } else if (Loops.isAboutEnding(promise) && function.hasLoop()) {
            return false;
        } else if (ABOUT_CALLS.contains(promise.name())) {
            return !function.has(Instruction::isOpaqueCall);
        } else if (promise.name().equals("noreturn")) {
            return !function.has(Op.RET);
        }
        return !function.has(Instruction::isOpaqueCall) && besideCalls(function, promise);
    }

    /** Whether the function keeps a promise about memory where its callees touch none. */
    public static boolean besideCalls(Function function, Annotation promise) {
        return promise.kind() == Annotation.Kind.FUNCTION
                && (promise.name().equals("nofree")
                        || MemoryEffects.of(promise)
                                .filter(effects -> effects.coverOwnAccesses(function))
                                .isPresent());
    }

    public static boolean ofParameter(Function function, Variable parameter, Annotation promise, Layout layout) {
        Set<Use> uses = PointerUses.of(function, parameter);
        boolean captured = uses.contains(Use.PASSED) || uses.contains(Use.STORED);
        boolean escapes = captured
                || uses.contains(Use.LENT)
                || (uses.contains(Use.EXPOSED)
                        && (function.has(Op.INTTOPTR) || function.has(Instruction::isOpaqueCall)));
        return switch (promise.name()) {
            case "readonly", "dead_on_unwind" -> !escapes && !uses.contains(Use.WRITTEN);
            case "writeonly" -> !escapes && !uses.contains(Use.READ);
            case "readnone" -> !escapes && !uses.contains(Use.WRITTEN) && !uses.contains(Use.READ);
            case "nofree" -> !function.has(Instruction::isOpaqueCall);
            case "nocapture", "captures" -> !captured && mayCapture(promise, uses);
            case "noalias" -> !function.has(Instruction::isOpaqueCall) && isOnlyPointer(function, parameter);
            case "initializes" -> initializes(function, parameter, uses, promise, layout);
            case "returned" ->
                !function.has(each -> each.op() == Op.RET && !each.operands().equals(List.of(parameter)));
            default -> false;
        };
    }

    /** An annotation on an intrinsic's operand, or on the intrinsic itself where the operand is -1. */
    public static boolean ofIntrinsic(Instruction call, int operand, Annotation promise) {

        return call.op().writesMemory()
                && promise.kind() == Annotation.Kind.VALUE
                && (promise.name().equals(operand == 0 ? "writeonly" : "readonly")
                        || Set.of("nocapture", "captures", "nofree").contains(promise.name())
                        || (promise.name().equals("noalias") && call.op() != Op.MEMMOVE));
    }

    private static boolean mayCapture(Annotation captures, Set<Use> uses) {
        String[] parts = captures.arguments().split("ret:", 2);
        Set<String> anywhere = words(parts[0]);
        Set<String> returned = words(parts[parts.length - 1]);
        return (!uses.contains(Use.OBSERVED) || anywhere.contains("address"))
                && (!uses.contains(Use.EXPOSED) || anywhere.contains("provenance"))
                && (!uses.contains(Use.NULL_TESTED)
                        || anywhere.contains("address")
                        || anywhere.contains("address_is_null"))
                && (!uses.contains(Use.RETURNED) || returned.containsAll(Set.of("address", "provenance")));
    }

    private static Set<String> words(String list) {
        return Set.copyOf(Arrays.asList(list.split("[, ]+", -1)));
    }

    private static boolean isOnlyPointer(Function function, Variable parameter) {
        return function.variables().stream()
                        .allMatch(each ->
                                each.equals(parameter) || !each.type().leaves().contains(Type.PTR))
                && PointerUses.roots(function).stream()
                        .allMatch(root ->
                                root.equals(parameter) || (root instanceof Instruction slot && slot.op() == Op.ALLOCA));
    }

    /** Whether stores cover the ranges before anything could read them. */
    private static boolean initializes(
            Function function, Variable parameter, Set<Use> uses, Annotation promise, Layout layout) {
        List<Instruction> stores = function.blocks().getFirst().instructions().stream()
                .takeWhile(each -> !mayRead(each, uses))
                .filter(each -> each.op().writesMemory())
                .toList();
        return BYTE_RANGE.matcher(promise.text()).find()
                && BYTE_RANGE.matcher(promise.text()).results().allMatch(range -> {
                    long covered = Long.parseLong(range.group(1));
                    for (int round = 0; round < stores.size(); round++) {
                        for (Instruction store : stores) {
                            covered = extended(covered, store, parameter, layout);
                        }
                    }
                    return covered >= Long.parseLong(range.group(2));
                });
    }

    private static boolean mayRead(Instruction instruction, Set<Use> uses) {
        return switch (instruction.op()) {
            case CALL -> true;
            case LOAD, MEMCPY, MEMMOVE -> !Collections.disjoint(uses, Set.of(Use.READ, Use.STORED, Use.EXPOSED));
            default -> false;
        };
    }

    /** The end of the covered bytes once a store is added. */
    private static long extended(long covered, Instruction store, Variable parameter, Layout layout) {
        Type stored = store.operand(0).type();
        long bytes = store.op() == Op.STORE
                ? (stored instanceof Type.Struct || stored instanceof Type.Array ? 0 : layout.storeSize(stored))
                : store.operand(2) instanceof Literal length ? length.value().longValue() : 0;
        Value address = store.operand(store.op() == Op.STORE ? 1 : 0);
        long start = 0;
        while (address instanceof Instruction step
                && step.op() == Op.GETELEMENTPTR
                && step.operand(1) instanceof Literal index
                && step.operand(2) instanceof Literal size) {
            start += index.value().longValue() * size.value().longValue();
            address = step.operand(0);
        }
        return address.equals(parameter) && start <= covered ? Math.max(covered, start + bytes) : covered;
    }
}
