package dev.foldsmith.rule;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.foldsmith.ir.Type;
import dev.foldsmith.syntax.OperandParser;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A concrete type for each of a rule's width and precision variables. Written as {@code W1=i8,W2=i32}. */
public record Widths(SortedMap<String, Type> types) implements Comparable<Widths> {
    public static final Widths NONE = new Widths(new TreeMap<>());

    /** Below this, too many rules hold or fail by coincidence. */
    public static final int LEAST_HALVED = 4;

    /** A variable of either sort is numbered by one digit. */
    private static final int MAX_VARIABLES = 9;

    private static final Pattern ENTRY = Pattern.compile("([WP]\\d?)=(\\w+)");

    /** Most rules are proved at most of these, and share them. */
    private static final List<Widths> SINGLE = IntStream.rangeClosed(1, 64)
            .mapToObj(width -> of(Map.of("W", new Type.Int(width))))
            .toList();

    public static Widths of(Map<String, Type> types) {
        return new Widths(Collections.unmodifiableSortedMap(new TreeMap<>(types)));
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Widths parse(String text) {
        Map<String, Type> types = new TreeMap<>();
        Matcher entry = ENTRY.matcher(text);
        while (entry.find()) {
            types.put(entry.group(1), OperandParser.type(entry.group(2)));
        }
        return of(types);
    }

    /** The concrete type of a variable. Any other scalar is itself. */
    public Type resolve(Type scalar) {
        return scalar instanceof Type.Var(String name, boolean _) ? requireNonNull(types.get(name), name) : scalar;
    }

    /** The size in bits of a variable's type. */
    public int bits(String name) {
        return requireNonNull(types.get(name), name).bits();
    }

    public List<Type.Var> variables() {
        return types.entrySet().stream()
                .map(each -> Type.Var.of(each.getKey(), each.getValue()))
                .toList();
    }

    /** Whether the variable has a concrete type of its sort. */
    boolean gives(Type.Var variable) {
        Type type = types.get(variable.name());
        return variable.floating() ? type instanceof Type.Fp : type instanceof Type.Int;
    }

    /** Gives each of the types, which are in order within their sort, a variable of its own. */
    static Map<Type, Type.Var> numbering(List<? extends Type> types) {
        Map<Type, Type.Var> variables = new LinkedHashMap<>();
        for (Type type : types) {
            List<? extends Type> alike = types.stream()
                    .filter(other -> other.isFloat() == type.isFloat())
                    .toList();
            if (alike.indexOf(type) < MAX_VARIABLES) {
                variables.put(type, Type.Var.numbered(type, alike.indexOf(type), alike.size()));
            }
        }
        return variables;
    }

    public Widths with(String name, Type type) {
        Map<String, Type> changed = new TreeMap<>(types);
        changed.put(name, type);
        return of(changed);
    }

    public Widths map(UnaryOperator<Type> change) {
        Map<String, Type> changed = new TreeMap<>(types);
        changed.replaceAll((_, type) -> change.apply(type));
        return of(changed);
    }

    /** Widths at which a proof is easier. Integers keep their order, and floats go from double to float to half. */
    public Widths halved() {
        int[] least = {LEAST_HALVED - 1};
        return map(type -> {
            if (type.isFloat()) {
                return type.equals(Type.DOUBLE) ? Type.FLOAT : Type.HALF;
            }
            least[0] = Math.min(type.bits(), Math.max(type.bits() / 2, least[0] + 1));
            return new Type.Int(least[0]);
        });
    }

    /** These widths with each variable an integer of the given width. */
    Widths all(int width) {
        return width >= 1 && width <= SINGLE.size() && types.size() == 1 && types.containsKey("W")
                ? SINGLE.get(width - 1)
                : map(_ -> new Type.Int(width));
    }

    /** The widest type's size in bits. */
    public int largest() {
        int largest = 0;
        for (Type type : types.values()) {
            largest = Math.max(largest, type.bits());
        }
        return largest;
    }

    /** Whether no type is wider than the other's of its name. */
    public boolean isWithin(Widths other) {
        return types.entrySet().stream().allMatch(entry -> entry.getValue().bits() <= other.bits(entry.getKey()));
    }

    /** Orders by the widest type, then variable by variable. */
    @Override
    public int compareTo(Widths other) {
        int byLargest = Integer.compare(largest(), other.largest());
        return byLargest != 0 ? byLargest : Arrays.compare(sizes(), other.sizes());
    }

    private int[] sizes() {
        return types.values().stream()
                .mapToInt(type -> 2 * type.bits() + (type.equals(Type.BFLOAT) ? 1 : 0))
                .toArray();
    }

    @JsonValue
    @Override
    public String toString() {
        return types.isEmpty()
                ? "fixed"
                : types.entrySet().stream().map(Object::toString).collect(joining(","));
    }
}
