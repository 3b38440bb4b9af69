package dev.foldsmith.syntax;

import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A module's {@code target datalayout}: byte order, pointer size, and the sizes and offsets of types. A layout that is
 * not understood whole is unknown, and each question to it is refused, so that code that asks none still has a meaning.
 */
public final class DataLayout {
    private static final String ALIGNMENT = ":(?<abi>\\d{1,5})(:\\d{1,5})?";
    private static final Pattern SCALAR = Pattern.compile("(?<kind>[ifv])(?<size>\\d{1,8})" + ALIGNMENT);
    private static final Pattern AGGREGATE = Pattern.compile("a0?" + ALIGNMENT);

    /** In the default address space, and without the flags of a non-integral pointer. */
    private static final Pattern POINTER =
            Pattern.compile("p0*(\\(\\w+\\))?:(?<size>8|16|24|32|40|48|56|64)" + ALIGNMENT + "(:(?<index>\\d{1,8}))?");

    private static final Pattern STACK = Pattern.compile("A(?<space>\\d{1,8})");

    /**
     * Mangling, native widths, the stack's alignment and the home of globals that passes create change no result. The
     * rest speaks of the addresses of functions and of other address spaces, which the reader refuses.
     */
    private static final Pattern WITHOUT_MEANING = Pattern.compile(
            "m:\\w|n\\d[\\d:]*|[SGP]\\d+|F[in]\\d+|ni(:0*[1-9]\\d*)+|p[ue]*0*[1-9]\\d*(\\(\\w+\\))?(:\\d+)+");

    /**
     * LLVM takes a missing layout from the triple. These all have {@link #COMMON}, unless a 32 in the rest of the triple
     * asks for narrow pointers.
     */
    private static final Pattern COMMON_TRIPLE = Pattern.compile("(x86_64|aarch64|arm64|riscv64)(-(?!.*32).*)?");

    /** The systems on which LLVM knows each {@link Builtin} of the C library, but for {@code bcmp} on Apple's. */
    private static final Pattern UNIX = Pattern.compile(
            "(x86_64|aarch64|arm\\w*|riscv\\d+|i\\d86)-.*(linux-(gnu|musl)|freebsd|(?<apple>darwin|macos)).*");

    private static final String COMMON = "e-i64:64-i128:128";

    private final TreeMap<Integer, Integer> integerAlignments = new TreeMap<>(Map.of(8, 1, 16, 2, 32, 4, 64, 4));
    private final Map<String, Integer> otherAlignments = new HashMap<>();
    private final String triple;
    private int structAlignment = 1;
    private boolean defaultStack = true;
    private Layout layout = Layout.DEFAULT;

    /** What makes the layout unknown, if anything does. */
    private @Nullable String obstacle;

    /** Either text is empty where the module lacks it. */
    DataLayout(String description, String triple) {
        this.triple = triple;
        if (!description.isEmpty()) {
            read(description);
        } else if (COMMON_TRIPLE.matcher(triple).matches()) {
            read(COMMON);
        } else if (!triple.isEmpty()) {
            obstacle = "memory or a vector's bits under the triple " + triple + " without a 'target datalayout'";
        }
    }

    private void read(String description) {
        for (String part : description.split("-", -1)) {
            if (!accepts(part)) {
                obstacle = "memory or a vector's bits under the data layout's entry '" + part + "'";
            }
        }
    }

    private boolean accepts(String part) {
        Matcher entry = SCALAR.matcher(part);
        if (part.equals("e") || part.equals("E")) {
            layout = new Layout(part.equals("E"), layout.pointerBits(), layout.indexBits());
        } else if (entry.matches()) {
            int size = Integer.parseInt(entry.group("size"));
            if (entry.group("kind").equals("i")) {
                integerAlignments.put(size, bytes(entry));
            } else {
                otherAlignments.put(entry.group("kind") + size, bytes(entry));
            }
        } else if (entry.usePattern(AGGREGATE).matches()) {
            structAlignment = bytes(entry);
        } else if (entry.usePattern(POINTER).matches()) {
            int size = Integer.parseInt(entry.group("size"));
            int index = entry.group("index") == null ? size : Integer.parseInt(entry.group("index"));
            layout = new Layout(layout.bigEndian(), size, index);
            otherAlignments.put("p", bytes(entry));
            return index >= Byte.SIZE && index <= size;
        } else if (entry.usePattern(STACK).matches()) {
            defaultStack = Integer.parseInt(entry.group("space")) == 0;
        } else {
            return WITHOUT_MEANING.matcher(part).matches();
        }
        return true;
    }

    private static int bytes(Matcher entry) {
        return Math.max(1, Integer.parseInt(entry.group("abi")) / 8);
    }

    /** Whether the meaning of either function depends on the layout. */
    public static boolean matters(Pair pair) {
        return pair.scalarTypes().contains(Type.PTR)
                || pair.has(each -> each.op() == Op.BITCAST
                        && (each.type() instanceof Type.Vector
                                || each.operand(0).type() instanceof Type.Vector));
    }

    /** Whether the target's C library has the function, with the {@code size_t} that the call gives it. */
    boolean hasInLibrary(Instruction call, Builtin builtin) {
        String name = call.names().getFirst();
        Matcher unix = UNIX.matcher(triple);
        Type size = builtin == Builtin.STRLEN
                ? call.type()
                : call.operands().getLast().type();
        return (unix.matches()
                        ? builtin != Builtin.BCMP || unix.group("apple") == null
                        : !Builtin.needsUnix(name)
                                && (triple.isEmpty()
                                        || (builtin != Builtin.FFS
                                                && COMMON_TRIPLE.matcher(triple).matches())))
                && (!builtin.readsMemory() || size.bits() == layout.indexBits());
    }

    public Optional<Layout> known() {
        return obstacle == null ? Optional.of(layout) : Optional.empty();
    }

    /** Whether an {@code alloca} that names no address space is in the default one. */
    public boolean hasDefaultStack() {
        return defaultStack;
    }

    /** The byte order and the pointer size, or a refusal where the layout is unknown. */
    public Layout layout() {
        if (obstacle != null) {
            throw Refusal.unsupported(0, obstacle);
        }
        return layout;
    }

    /** The layout under which two functions of this module are compared: the default, where an unknown one doesn't matter. */
    public Layout layoutFor(Function source, Function target) {
        Pair pair = new Pair(source, target, Layout.DEFAULT);
        if (!defaultStack && pair.has(Op.ALLOCA)) {
            throw Refusal.unsupported(0, "an alloca outside the default address space");
        }
        return matters(pair) ? layout() : known().orElse(Layout.DEFAULT);
    }

    long alignment(Type type) {
        Layout known = layout();
        return switch (type) {
            case Type.Int(int width) ->
                Objects.requireNonNullElse(integerAlignments.ceilingEntry(width), integerAlignments.lastEntry())
                        .getValue();
            case Type.Array array -> alignment(array.element());
            case Type.Struct struct ->
                struct.packed()
                        ? 1
                        : struct.fields().stream().mapToLong(this::alignment).reduce(structAlignment, Math::max);
            default -> {
                int bytes = storeSize(type);
                String key = type instanceof Type.Ptr ? "p" : (type instanceof Type.Fp ? "f" : "v") + known.bits(type);
                yield otherAlignments.getOrDefault(key, Integer.highestOneBit(2 * bytes - 1));
            }
        };
    }

    private int storeSize(Type type) {
        if (type.scalar() instanceof Type.Var || type instanceof Type.None) {
            throw Refusal.malformed(0, type + " has no size");
        }
        return layout().storeSize(type);
    }

    /** The distance between two array elements of the type. */
    long size(Type type) {
        long bytes = switch (type) {
            case Type.Array array -> {
                long element = size(array.element());
                if (element > 0 && array.length() > (1L << 48) / element) {
                    throw Refusal.unsupported(0, "an array of more than 2^48 bytes");
                }
                yield array.length() * element;
            }
            case Type.Struct struct -> offset(struct, struct.fields().size());
            default -> storeSize(type);
        };
        return roundUp(bytes, alignment(type));
    }

    /** Where a field starts; one past the last field gives the end. */
    long offset(Type.Struct struct, int field) {
        long offset = 0;
        for (int i = 0; i <= field && i < struct.fields().size(); i++) {
            Type type = struct.fields().get(i);
            offset = roundUp(offset, struct.packed() ? 1 : alignment(type)) + (i < field ? size(type) : 0);
        }
        return offset;
    }

    private static long roundUp(long bytes, long alignment) {
        return Math.ceilDiv(bytes, alignment) * alignment;
    }
}
