package dev.foldsmith.ir;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a {@code memory} attribute, or one of the older words for it, lets a function do. */
public final class MemoryEffects {
    private static final String ELSEWHERE = "";
    private static final String ARGUMENTS = "argmem";
    private static final String ERRNO = "errnomem";
    private static final Map<String, String> OLDER_WORDS = Map.of(
            "readnone", "none", "readonly", "read", "writeonly", "write", "argmemonly", ARGUMENTS + ": readwrite");

    private final Map<String, String> access = new HashMap<>(Map.of(ELSEWHERE, "none"));

    private MemoryEffects(String list) {
        for (String entry : list.split(",", -1)) {
            int colon = entry.indexOf(':');
            access.put(
                    colon < 0 ? ELSEWHERE : entry.substring(0, colon).strip(),
                    entry.substring(colon + 1).strip());
        }
    }

    /** Empty for any other function attribute. */
    public static Optional<MemoryEffects> of(Annotation attribute) {
        return Optional.ofNullable(
                        attribute.name().equals("memory") ? attribute.arguments() : OLDER_WORDS.get(attribute.name()))
                .map(MemoryEffects::new);
    }

    /** Whether some memory may be written but not read, where a read gives poison and is not undefined. */
    public boolean hasWriteOnlyPart() {
        return access.containsValue("write");
    }

    /** Whether a read is allowed through a parameter, a global, or else a pointer that may lead anywhere. */
    public boolean allowReading(Value pointer) {
        return cover(pointer, Set.of(PointerUses.Use.READ));
    }

    /** Whether the function's instructions show that it stays within these effects. */
    boolean evidentlyCover(Function function) {
        return !function.has(Op.CALL)
                && PointerUses.roots(function).stream().allMatch(root -> cover(root, PointerUses.of(function, root)));
    }

    private boolean cover(Value root, Set<PointerUses.Use> uses) {
        List<String> places = switch (root) {
            case Variable _ -> List.of(ARGUMENTS);
            case Value.Global global ->
                global.readOnly()
                        ? List.of()
                        : global.linkage() == Value.Global.Linkage.DEFINED
                                ? List.of(ELSEWHERE)
                                : List.of(ERRNO, ELSEWHERE);
            case Instruction slot when slot.op() == Op.ALLOCA -> List.of();
            default -> List.of(ARGUMENTS, ERRNO, ELSEWHERE);
        };
        return places.stream()
                .map(place -> access.getOrDefault(place, requireNonNull(access.get(ELSEWHERE))))
                .allMatch(allowed -> (allowed.contains("read") || !uses.contains(PointerUses.Use.READ))
                        && (allowed.contains("write") || !uses.contains(PointerUses.Use.WRITTEN)));
    }
}
