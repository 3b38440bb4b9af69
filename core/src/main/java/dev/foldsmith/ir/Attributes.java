package dev.foldsmith.ir;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a parameter, an argument or a result promises about its value.
 *
 * @param range the value is poison outside it
 * @param excludedClasses the {@code nofpclass} mask
 * @param others what has a meaning and is not modelled
 */
public record Attributes(
        boolean noundef,
        @Nullable Range range,
        int excludedClasses,
        boolean nonnull,
        long align,
        long dereferenceable,
        List<Annotation> others) {
    public static final Attributes NONE = new Attributes(false, null, 0, false, 1, 0, List.of());
    public static final Attributes NOUNDEF = NONE.withNoundef(true);
    public static final String OR_NULL = "dereferenceable_or_null";

    /** The integers from {@code low} up to but without {@code high}, wrapping around. */
    public record Range(BigInteger low, BigInteger high) {}

    public Attributes withNoundef(boolean value) {
        return new Attributes(value, range, excludedClasses, nonnull, align, dereferenceable, others);
    }

    public Attributes withRange(@Nullable Range value) {
        return new Attributes(noundef, value, excludedClasses, nonnull, align, dereferenceable, others);
    }

    public Attributes withOthers(List<Annotation> value) {
        return new Attributes(noundef, range, excludedClasses, nonnull, align, dereferenceable, value);
    }

    public static Attributes of(Annotation annotation) {
        return NONE.withOthers(List.of(annotation));
    }

    /** These attributes with only the annotations that pass the test. */
    public Attributes keeping(Predicate<Annotation> test) {
        return others.isEmpty() ? this : withOthers(others.stream().filter(test).toList());
    }

    /** The texts of the annotations of one kind. */
    public Stream<String> texts(Annotation.Kind kind) {
        return others.stream().filter(each -> each.kind() == kind).map(Annotation::text);
    }

    /** Whether there is an annotation with this keyword. */
    public boolean has(String name) {
        return others.stream().anyMatch(each -> each.name().equals(name));
    }

    /** The bytes of {@code dereferenceable_or_null}, or zero. */
    public long dereferenceableOrNull() {
        long bytes = 0;
        for (Annotation each : others) {
            if (each.name().equals(OR_NULL)) {
                bytes = Math.max(bytes, Long.parseLong(each.arguments()));
            }
        }
        return bytes;
    }

    /** Whether poison and undef are undefined behaviour here. */
    public boolean isWellDefined() {
        return noundef || dereferenceableOrNull() > 0;
    }

    /** Both sets of promises. Of two ranges, the other's is kept. */
    public Attributes and(Attributes other) {
        return new Attributes(
                noundef || other.noundef,
                other.range == null ? range : other.range,
                excludedClasses | other.excludedClasses,
                nonnull || other.nonnull,
                Math.max(align, other.align),
                Math.max(dereferenceable, other.dereferenceable),
                Stream.concat(others.stream(), other.others.stream()).distinct().toList());
    }

    /** Whether a value with these promises also keeps the other's. */
    public boolean implies(Attributes other) {
        return (noundef || !other.noundef)
                && (other.range == null || other.range.equals(range))
                && (other.excludedClasses & ~excludedClasses) == 0
                && (nonnull || !other.nonnull)
                && align >= other.align
                && dereferenceable >= other.dereferenceable
                && others.containsAll(other.keeping(Annotation::isPremise).others);
    }
}
