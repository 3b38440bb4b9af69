package dev.foldsmith.ir;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The callees whose meaning is known: pure functions of the C library, those that only read, and the lifetime markers. */
public enum Builtin {
    /** One that does what an intrinsic does: see {@link #intrinsic}. */
    ARITHMETIC,
    FFS,
    MEMCMP,
    BCMP,
    STRLEN,
    LIFETIME_START,
    LIFETIME_END;

    private static final Map<String, Op> INTRINSICS = new HashMap<>();
    private static final Map<String, Entry> BY_NAME = new HashMap<>();

    /** What a call may say of such a callee without saying anything false, besides what only a callee can break. */
    private static final Set<String> TRUE_OF_ALL =
            Set.of("captures", "nocapture", "readonly", "signext", "zeroext", "builtin", Attributes.OR_NULL);

    /** The signature is a pattern over the printed types, with the result's first. */
    private record Entry(Builtin builtin, Pattern signature) {}

    static {
        add("abs", Op.ABS, "i32 i32");
        add("labs", Op.ABS, "(i32|i64) \\1");
        add("llabs", Op.ABS, "i64 i64");
        for (Op op : List.of(
                Op.FABS, Op.COPYSIGN, Op.FLOOR, Op.CEIL, Op.FTRUNC, Op.RINT, Op.NEARBYINT, Op.ROUND, Op.ROUNDEVEN)) {
            add(op.keyword(), op, "double" + " double".repeat(op.arity()));
            add(op.keyword() + "f", op, "float" + " float".repeat(op.arity()));
        }
        add("ffs", FFS, "i32 i32");
        add("ffsl", FFS, "i32 (i32|i64)");
        add("ffsll", FFS, "i32 i64");
        add("memcmp", MEMCMP, "i32 ptr ptr i\\d+");
        add("bcmp", BCMP, "i32 ptr ptr i\\d+");
        add("strlen", STRLEN, "i\\d+ ptr");
        add("llvm.lifetime.start.p0", LIFETIME_START, "void ptr");
        add("llvm.lifetime.end.p0", LIFETIME_END, "void ptr");
    }

    private static void add(String name, Op op, String signature) {
        INTRINSICS.put(name, op);
        add(name, ARITHMETIC, signature);
    }

    private static void add(String name, Builtin builtin, String signature) {
        BY_NAME.put(name, new Entry(builtin, Pattern.compile(signature)));
    }

    /** Empty for any other instruction or callee, and where the call's types or attributes are not the function's. */
    public static Optional<Builtin> of(Instruction call) {
        return atAnyTypes(call)
                .filter(_ -> requireNonNull(BY_NAME.get(call.names().getFirst()))
                        .signature()
                        .matcher(Stream.concat(Stream.of(call), call.operands().stream())
                                .map(each -> each.type().toString())
                                .collect(joining(" ")))
                        .matches());
    }

    /** The same without a look at the types, which in a rule may be variables. */
    public static Optional<Builtin> atAnyTypes(Instruction call) {
        Entry entry = call.op() == Op.CALL ? BY_NAME.get(call.names().getFirst()) : null;
        return entry != null
                        && call.attributes().stream()
                                .flatMap(each -> each.others().stream())
                                .allMatch(entry.builtin()::keeps)
                ? Optional.of(entry.builtin())
                : Optional.empty();
    }

    /** What a call of {@link #ARITHMETIC} does. C leaves the absolute value of the least integer undefined. */
    public static Instruction intrinsic(Instruction call) {
        Op op = requireNonNull(INTRINSICS.get(call.names().getFirst()));
        return new Instruction(
                op,
                call.type(),
                call.operands(),
                op == Op.ABS ? Set.of(Flag.EDGE) : call.flags(),
                Detail.NONE,
                List.of());
    }

    /** Whether LLVM knows the function only where the triple names a system that has it. */
    public static boolean needsUnix(String name) {
        return name.equals("bcmp") || name.startsWith("ffsl");
    }

    /** The string attributes by which a function says that its callee of that name is not the C library's. */
    public static List<String> barring(String name) {
        return List.of("no-builtins", "no-builtin-" + name);
    }

    private boolean keeps(Annotation promise) {
        return TRUE_OF_ALL.contains(promise.name())
                || Evident.ABOUT_CALLS.contains(promise.name())
                || (promise.kind() == Annotation.Kind.FUNCTION
                        && MemoryEffects.of(promise)
                                .filter(effects ->
                                        !readsMemory() || effects.allowReading(MemoryEffects.Place.ARGUMENTS))
                                .isPresent());
    }

    public boolean readsMemory() {
        return this == MEMCMP || this == BCMP || this == STRLEN;
    }

    public boolean marksLifetime() {
        return this == LIFETIME_START || this == LIFETIME_END;
    }
}
