package dev.foldsmith.syntax;

import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A module's {@code target datalayout}: byte order, pointer size, and the sizes and offsets of types. */
public final class DataLayout {
    private static final Pattern ENTRY = Pattern.compile("([ifv]\\d{1,4}|p0?:\\d{1,3}):(\\d{1,4})(:.*)?");

    private final Layout layout;
    private final TreeMap<Integer, Integer> integerAlignments = new TreeMap<>(Map.of(1, 1, 8, 1, 16, 2, 32, 4, 64, 4));
    private final Map<String, Integer> otherAlignments = new HashMap<>();

    public DataLayout(String description) {
        boolean bigEndian = false;
        int pointerBits = 64;
        for (String part : description.split("-", -1)) {
            Matcher entry = ENTRY.matcher(part);
            bigEndian |= part.equals("E");
            if (entry.matches()) {
                int bytes = Math.max(1, Integer.parseInt(entry.group(2)) / 8);
                if (part.startsWith("p")) {
                    pointerBits = pointerBits(part.split(":", -1));
                    otherAlignments.put("p", bytes);
                } else if (part.startsWith("i")) {
                    integerAlignments.put(Integer.parseInt(entry.group(1).substring(1)), bytes);
                } else {
                    otherAlignments.put(entry.group(1), bytes);
                }
            }
        }
        layout = new Layout(bigEndian, pointerBits);
    }

    private static int pointerBits(String[] fields) {
        if (!List.of("16", "32", "64").contains(fields[1]) || (fields.length > 4 && !fields[4].equals(fields[1]))) {
            throw Refusal.unsupported(0, "the data layout's pointer entry " + String.join(":", fields));
        }
        return Integer.parseInt(fields[1]);
    }

    public Layout layout() {
        return layout;
    }

    long alignment(Type type) {
        return switch (type) {
            case Type.Int(int width) ->
                Objects.requireNonNullElse(integerAlignments.ceilingEntry(width), integerAlignments.lastEntry())
                        .getValue();
            case Type.Array array -> alignment(array.element());
            case Type.Struct struct ->
                struct.packed()
                        ? 1
                        : struct.fields().stream()
                                .mapToLong(this::alignment)
                                .max()
                                .orElse(1);
            default -> {
                int bytes = storeSize(type);
                String key = type instanceof Type.Ptr ? "p" : (type instanceof Type.Fp ? "f" : "v") + layout.bits(type);
                yield otherAlignments.getOrDefault(key, Integer.highestOneBit(2 * bytes - 1));
            }
        };
    }

    private int storeSize(Type type) {
        if (type.scalar() instanceof Type.Var || type instanceof Type.None) {
            throw Refusal.malformed(0, type + " has no size");
        }
        return layout.storeSize(type);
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
