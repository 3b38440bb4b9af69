package dev.foldsmith.rule;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Typing;
import dev.foldsmith.syntax.Limits;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Infers the types of an infix rule by unification. What stays open is an integer. Each open type that a cast widens or
 * narrows gets a variable of its own, and all the others of a sort share one.
 */
final class InfixTypes {
    /** What is known of a type before its width is. */
    enum Sort {
        ANY("any value"),
        INTEGER("an integer"),
        FLOAT("a float"),
        CHECKED("a result with its overflow flag");

        private final String description;

        Sort(String description) {
            this.description = description;
        }
    }

    /** The type of an expression, as a member of a union-find forest. */
    static final class Slot {
        private final InfixToken origin;
        private Slot parent = this;
        private Sort sort;
        private @Nullable Type type;

        /** Of a checked result, the integer. */
        private @Nullable Slot member;

        private Slot(InfixToken origin, Sort sort) {
            this.origin = origin;
            this.sort = sort;
        }

        private Slot root() {
            parent = parent == this ? this : parent.root();
            return parent;
        }

        /** Ask after {@link InfixTypes#solve}. */
        Type type() {
            Slot root = root();
            return root.member != null ? Typing.overflowStruct(root.member.type()) : requireNonNull(root.type);
        }

        private String describe() {
            return type == null ? sort.description : type.toString();
        }
    }

    private record Cast(InfixToken token, Slot from, Slot to) {}

    private static final List<Type> FORMATS = List.of(Type.HALF, Type.BFLOAT, Type.FLOAT, Type.DOUBLE);

    private final List<Slot> slots = new ArrayList<>();
    private final List<Cast> casts = new ArrayList<>();
    private final Set<Type.Var> mentioned = new LinkedHashSet<>();

    Slot fresh(InfixToken origin, Sort sort) {
        slots.add(new Slot(origin, sort));
        return slots.getLast();
    }

    Slot of(InfixToken origin, Type type) {
        Slot slot = fresh(origin, type.isFloat() ? Sort.FLOAT : Sort.INTEGER);
        slot.type = type;
        return slot;
    }

    Slot checked(InfixToken origin, Slot integer) {
        Slot slot = fresh(origin, Sort.CHECKED);
        slot.member = integer;
        return slot;
    }

    /** The type that a word such as {@code i8}, {@code iW2}, {@code fP} or {@code float} names. */
    Type named(InfixToken word) {
        String text = word.text();
        if (text.matches("iW\\d?|fP\\d?")) {
            return variable(text.substring(1));
        } else if (text.matches("i[1-9]\\d{0,5}") && Integer.parseInt(text.substring(1)) <= Limits.WIDTH) {
            return new Type.Int(Integer.parseInt(text.substring(1)));
        }
        return FORMATS.stream()
                .filter(format -> word.is(format.toString()))
                .findFirst()
                .orElseThrow(() -> word.malformed(word + " is none of the types i1 to i" + Limits.WIDTH
                        + ", iW, iW1, half, bfloat, float, double, fP and fP1"));
    }

    /** The variable of a name such as {@code W} or {@code P2}, which some value must then have as its type. */
    Type.Var variable(String name) {
        Type.Var variable = new Type.Var(name, name.startsWith("P"));
        mentioned.add(variable);
        return variable;
    }

    /** Notes a cast whose two types differ: an extension, a truncation or a bitcast. */
    void cast(InfixToken token, Slot from, Slot to) {
        casts.add(new Cast(token, from, to));
    }

    void require(InfixToken at, Slot slot, Sort sort) {
        unify(at, slot, fresh(at, sort));
    }

    void unify(InfixToken at, Slot one, Slot other) {
        Slot a = one.root();
        Slot b = other.root();
        if (a == b) {
            return;
        }
        boolean sortsDiffer = a.sort != b.sort && a.sort != Sort.ANY && b.sort != Sort.ANY;
        if (sortsDiffer || (a.type != null && b.type != null && !a.type.equals(b.type))) {
            String advice = !sortsDiffer || (a.sort != Sort.FLOAT && b.sort != Sort.FLOAT)
                    ? ""
                    : ". Floats have literals such as 2.0, /, %, fabs and oeq; integers have 2, /u, /s, %u, %s, abs and ==";
            throw at.malformed(a.describe() + " meets " + b.describe() + " at " + at + advice);
        }
        b.parent = a;
        a.sort = a.sort == Sort.ANY ? b.sort : a.sort;
        a.type = a.type == null ? b.type : a.type;
        if (a.member != null && b.member != null) {
            unify(at, a.member, b.member);
        }
        a.member = a.member == null ? b.member : a.member;
    }

    /** Gives every slot its type. */
    void solve() {
        // A pass settles at least one more cast, until none can be.
        for (int pass = 0; pass < casts.size(); pass++) {
            casts.forEach(this::passSortOn);
        }
        for (Cast cast : casts) {
            if (cast.token().is("bitcast") && cast.from().root().sort == Sort.ANY) {
                throw cast.token().malformed("say what the bitcast gives, as in bitcast(x to iW) or bitcast(x to fP)");
            }
        }
        slots.stream().filter(slot -> slot.root().sort == Sort.ANY).forEach(slot -> slot.root().sort = Sort.INTEGER);
        name(Sort.INTEGER, "W");
        name(Sort.FLOAT, "P");
    }

    /** A bitcast changes the sort. {@code trunc} keeps it, and of a float it is the rounding, which keeps the type too. */
    private void passSortOn(Cast cast) {
        Sort from = cast.from().root().sort;
        Sort to = cast.to().root().sort;
        if (cast.token().is("bitcast") && (from == Sort.ANY) != (to == Sort.ANY)) {
            boolean floating = from == Sort.FLOAT || to == Sort.FLOAT;
            require(cast.token(), from == Sort.ANY ? cast.from() : cast.to(), floating ? Sort.INTEGER : Sort.FLOAT);
        } else if (cast.token().is("trunc") && (from == Sort.FLOAT || to == Sort.FLOAT)) {
            unify(cast.token(), cast.from(), cast.to());
        } else if (cast.token().is("trunc") && (from == Sort.INTEGER || to == Sort.INTEGER)) {
            require(cast.token(), cast.from(), Sort.INTEGER);
            require(cast.token(), cast.to(), Sort.INTEGER);
        }
    }

    private void name(Sort sort, String letter) {
        List<Slot> plain = open(sort).filter(slot -> !isResized(slot)).toList();
        plain.forEach(slot -> unify(slot.origin, plain.getFirst(), slot));
        List<Slot> open = open(sort).toList();
        List<Type.Var> ofSort = mentioned.stream()
                .filter(variable -> variable.name().startsWith(letter))
                .toList();
        List<Type.Var> loose = ofSort.stream()
                .filter(variable -> slots.stream().noneMatch(slot -> variable.equals(slot.root().type)))
                .toList();
        if (loose.size() == 1 && open.size() == 1) {
            open.getFirst().type = loose.getFirst();
        } else if (!loose.isEmpty()) {
            throw (open.isEmpty() ? slots : open)
                    .getFirst()
                    .origin
                    .malformed("it is unclear which value has the width "
                            + loose.getFirst().name() + ": add a condition such as 'x is " + loose.getFirst() + "'");
        } else if (open.size() == 1
                && ofSort.stream().allMatch(variable -> variable.name().equals(letter))
                && (ofSort.isEmpty() || !plain.isEmpty())) {
            open.getFirst().type = variable(letter);
        } else {
            for (Slot slot : open) {
                slot.type = IntStream.rangeClosed(1, 9)
                        .mapToObj(number -> new Type.Var(letter + number, sort == Sort.FLOAT))
                        .filter(mentioned::add)
                        .findFirst()
                        .orElseThrow(() -> slot.origin.unsupported("a tenth width variable"));
            }
        }
    }

    private Stream<Slot> open(Sort sort) {
        return slots.stream().map(Slot::root).distinct().filter(slot -> slot.sort == sort && slot.type == null);
    }

    /** Whether a cast sets the type apart from another of its sort, besides i1. */
    private boolean isResized(Slot slot) {
        return casts.stream().anyMatch(cast -> {
            Slot from = cast.from().root();
            Slot to = cast.to().root();
            Slot other = from == slot ? to : from;
            return (from == slot) != (to == slot) && other.sort == slot.sort && !Type.BOOL.equals(other.type);
        });
    }
}
