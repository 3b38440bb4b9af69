package dev.foldsmith.ir;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a {@code memory} attribute, or one of the older words for it, lets a function do. */
public final class MemoryEffects {
    private static final String DEFAULT = "";

    private static final Map<String, String> OLDER_WORDS =
            Map.of("readnone", "none", "readonly", "read", "writeonly", "write", "argmemonly", "argmem: readwrite");

    private final Map<String, String> access = new HashMap<>(Map.of(DEFAULT, "none"));

    /** A kind of memory. */
    public enum Place {
        ARGUMENTS("argmem"),
        ERRNO("errnomem"),
        ELSEWHERE(DEFAULT),
        INACCESSIBLE("inaccessiblemem"),
        TARGET0("target_mem0"),
        TARGET1("target_mem1");

        private final String word;

        Place(String word) {
            this.word = word;
        }
    }

    private MemoryEffects(String list) {
        for (String entry : list.split(",", -1)) {
            int colon = entry.indexOf(':');
            access.put(
                    colon < 0 ? DEFAULT : entry.substring(0, colon).strip(),
                    entry.substring(colon + 1).strip());
        }
    }

    /** Empty for any other function attribute. */
    public static Optional<MemoryEffects> of(Annotation attribute) {
        return Optional.ofNullable(
                        attribute.name().equals("memory") ? attribute.arguments() : OLDER_WORDS.get(attribute.name()))
                .map(MemoryEffects::new);
    }

    /** The effects among the attributes of a function or a call. Each of them holds. */
    public static List<MemoryEffects> among(Attributes attributes) {
        return attributes.others().stream()
                .filter(each -> each.kind() == Annotation.Kind.FUNCTION)
                .flatMap(each -> of(each).stream())
                .toList();
    }

    /** Whether some memory may be written but not read, where a read gives poison and is not undefined. */
    public boolean hasWriteOnlyPart() {
        return access.containsValue("write");
    }

    /** Whether a read is allowed through a parameter, a global, or else a pointer that may lead anywhere. */
    public boolean allowReading(Value pointer) {
        return cover(pointer, Set.of(PointerUses.Use.READ));
    }

    public boolean allowReading(Place place) {
        return at(place).contains("read");
    }

    public boolean allowWriting(Place place) {
        return at(place).contains("write");
    }

    private String at(Place place) {
        return access.getOrDefault(place.word, requireNonNull(access.get(DEFAULT)));
    }

    /** Whether the function's own accesses stay within these effects, whatever its callees do. */
    boolean coverOwnAccesses(Function function) {
        return PointerUses.roots(function).stream().allMatch(root -> cover(root, PointerUses.of(function, root)));
    }

    private boolean cover(Value root, Set<PointerUses.Use> uses) {
        List<Place> places = switch (root) {
            case Variable _ -> List.of(Place.ARGUMENTS);
            case Value.Global global ->
                global.readOnly()
                        ? List.of()
                        : global.linkage() == Value.Global.Linkage.DEFINED
                                ? List.of(Place.ELSEWHERE)
                                : List.of(Place.ERRNO, Place.ELSEWHERE);
            case Instruction slot when slot.op() == Op.ALLOCA -> List.of();
            default -> List.of(Place.ARGUMENTS, Place.ERRNO, Place.ELSEWHERE);
        };
        return places.stream()
                .allMatch(place -> (allowReading(place) || !uses.contains(PointerUses.Use.READ))
                        && (allowWriting(place) || !uses.contains(PointerUses.Use.WRITTEN)));
    }
}
