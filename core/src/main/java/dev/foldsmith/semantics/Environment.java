package dev.foldsmith.semantics;

import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a source and its target share: their inputs, the memory that they start with, and what opaque calls do. Unknown
 * functions are variables, with assumptions that equal arguments give equal results.
 */
public final class Environment {
    private final Terms terms = new Terms();
    private final Layout layout;
    private final int timeBits;
    private final boolean usesObjects;
    private final boolean observesAddresses;
    private final boolean refutes;
    private final List<Region> slots = new ArrayList<>();
    private @Nullable Region nullObject;
    private final Map<Variable, List<Lane>> inputs = new HashMap<>();
    private final Map<String, Map<List<Term>, Term>> tables = new HashMap<>();
    private final Map<String, Term> readings = new HashMap<>();
    private final List<Region> objects = new ArrayList<>();
    private final Map<Value.Global, Lane> globals = new LinkedHashMap<>();
    private final Doubts doubts = new Doubts();
    private Term assumed = terms.truth(true);
    private Rounding rounding = FloatArithmetic.CIRCUITS;

    /** An environment for values that are no pointers. */
    public Environment(Layout layout) {
        this(layout, 0, false, false, false);
    }

    /** @param refutes whether approximations err towards a proof, and not away from it */
    Environment(Pair pair, boolean refutes) {
        this(
                pair.layout(),
                Math.max(calls(pair.source()), calls(pair.target())),
                usesObjects(pair),
                observesAddresses(pair),
                refutes);
        if (pair.isNullValid()) {
            if (pair.has(each -> each.op() == Op.INTTOPTR
                    || each.op() == Op.ALLOCA
                    || Builtin.of(each).isPresent()
                    || each.isIndirectCall()
                    || each.operands().stream().anyMatch(Value.Global.class::isInstance))) {
                throw Refusal.unsupported(
                        0, "null_pointer_is_valid beside globals, the stack, inttoptr or library calls");
            }
            Term end = terms.variable(layout.pointerBits());
            nullObject = forEver(end.like(0), end, false);
            add(nullObject, List.of());
        }
    }

    private Environment(Layout layout, long calls, boolean usesObjects, boolean observesAddresses, boolean refutes) {
        this.refutes = refutes;
        this.observesAddresses = observesAddresses;
        this.layout = layout;
        this.timeBits = Long.SIZE - Long.numberOfLeadingZeros(calls + 1);
        this.usesObjects = usesObjects;
    }

    private static long calls(Function function) {
        return function.instructions().stream()
                .filter(each -> each.op() == Op.CALL)
                .count();
    }

    /** Arithmetic on one pointer cannot tell whether its object lives, or where the pointer came from. */
    private static boolean usesObjects(Pair pair) {
        long pointers = pair.source().variables().stream()
                .flatMap(variable -> variable.type().leaves().stream())
                .filter(Type.PTR::equals)
                .count();
        return pointers > 1
                || pair.attributes()
                        .anyMatch(attributes -> attributes.dereferenceable() + attributes.dereferenceableOrNull() > 0)
                || pair.instructions().stream()
                        .anyMatch(each -> each.op().readsMemory()
                                || each.op().writesMemory()
                                || each.op() == Op.ALLOCA
                                || each.operands().stream().anyMatch(Value.Global.class::isInstance));
    }

    private static boolean observesAddresses(Pair pair) {
        return pair.instructions().stream()
                .anyMatch(each -> (each.op() == Op.ICMP
                                || each.op() == Op.PTRTOINT
                                || each.op() == Op.PTRTOADDR
                                || each.op() == Op.PTRMASK)
                        && each.operand(0).type().scalar().equals(Type.PTR));
    }

    public Terms terms() {
        return terms;
    }

    Layout layout() {
        return layout;
    }

    /** Whether the terms serve only to refute, so that a source does at least what it may, and a target at most. */
    boolean refutes() {
        return refutes;
    }

    /** What null points to, where that is valid. */
    @Nullable
    Region nullObject() {
        return nullObject;
    }

    /** What holds of the variables made so far. */
    public Term assumed() {
        return assumed;
    }

    Rounding rounding() {
        return rounding;
    }

    /** Makes float arithmetic {@link FloatWords}, before anything is lowered. */
    void leaveRoundingOpen(int productWidth) {
        rounding = new FloatWords((width, _) -> terms.variable(width), productWidth);
    }

    Doubts doubts() {
        return doubts;
    }

    /** The time at which both functions start. */
    Term start() {
        return terms.constant(timeBits, 0);
    }

    /**
     * A flag that chooses LangRef's reading of something over Alive2's. It is an input like any other, so that a proof
     * holds under both.
     */
    Term reading(String difference) {
        return readings.computeIfAbsent(difference, _ -> {
            Term flag = terms.flag();
            doubts.add(difference, flag);
            return flag;
        });
    }

    /** A result on which LangRef and Alive2 may differ. A proof holds for either, and a refutation needs them to agree. */
    Lane either(String difference, Lane byLangRef, Lane byAlive2) {
        if (byLangRef.equals(byAlive2)) {
            return byLangRef;
        }
        doubts.add(
                difference,
                byLangRef.bits().ne(byAlive2.bits()).or(byLangRef.poison().ne(byAlive2.poison())));
        return byLangRef.or(lookUp(difference, 0), byAlive2);
    }

    /** The object that an address leads to when it is made from a number. Zero gives null. */
    Region objectAt(Term address) {
        Region object = region((part, width) -> lookUp(part + " at an address", width, address));
        return admitted(object.none().or(address.isZero(), object), address);
    }

    /** A new stack slot whose address shows. It lies apart from all objects so far, which are those of the inputs. */
    Region slot(long size, int align) {
        Term start = terms.variable(layout.pointerBits());
        Region object = forEver(start, start.add(size), false);
        assume(start.isNonZero().and(start.and(start.like(align - 1L)).isZero()));
        objects.forEach(other -> assume(object.isApartFrom(other)));
        add(object, List.of());
        slots.add(object);
        return object;
    }

    /** Whether a pointer is into one of those slots. */
    Term isSlot(Region object) {
        return slots.stream().map(object::sameObject).reduce(terms.truth(false), Term::or);
    }

    /** An input's lanes. A symbolic constant is never poison. */
    public List<Lane> input(Variable variable) {
        return inputs.computeIfAbsent(
                variable,
                _ -> variable.type().leaves().stream()
                        .map(leaf -> unknown(leaf, !variable.constant(), (_, width) -> fresh(width)))
                        .toList());
    }

    /** Writes a constant as {@code 1 << k}, which turns products and quotients by it into shifts. */
    void restrictToPowersOfTwo(Variable constant) {
        int width = constant.type().bits();
        Term exponent = terms.variable(Math.max(1, 32 - Integer.numberOfLeadingZeros(width - 1)))
                .resize(width);
        inputs.put(constant, List.of(Lane.of(exponent.like(1).shl(exponent))));
    }

    /** What the call that is made at a time returns. */
    List<Lane> result(Type type, Term time) {
        List<Type> leaves = type.leaves();
        return IntStream.range(0, leaves.size())
                .mapToObj(i ->
                        unknown(leaves.get(i), true, (part, width) -> lookUp(part + i + " of " + type, width, time)))
                .toList();
    }

    /** Gives the variables of an unknown value. A width of 0 asks for a flag that tests should seldom set. */
    @FunctionalInterface
    interface Parts {
        Term get(String part, int width);
    }

    private Lane unknown(Type scalar, boolean mayBePoison, Parts parts) {
        Term bits = parts.get("bits", layout.bits(scalar));
        Region object = scalar instanceof Type.Ptr ? admitted(region(parts), bits) : null;
        return new Lane(bits, mayBePoison ? parts.get("poison", 0) : terms.truth(false), bits, object);
    }

    /** The region of an unknown pointer. Without calls, an object is either dead from the start or lives for ever. */
    Region region(Parts parts) {
        Term low = parts.get("low", layout.pointerBits());
        Term high = parts.get("high", layout.pointerBits());
        if (!usesObjects) {
            return forEver(low, high, false);
        }
        Term life = timeBits == 1 ? parts.get("life", 0).resize(2) : parts.get("life", 2 * timeBits);
        return new Region(low, high, life, parts.get("origin", 0), terms.truth(false));
    }

    /** Takes in the region of a pointer that comes from outside. */
    Region admitted(Region object, Term address) {
        if (!objects.contains(object)) {
            assume(object.low()
                    .isZero()
                    .implies(object.isNone()
                            .and(object.life().isZero())
                            .or(nullObject == null ? terms.truth(false) : object.sameObject(nullObject))));
            doubts.add("a pointer to a stack slot comes back from memory or a callee", isSlot(object));
            add(object, objects);
            doubts.add(
                    "a pointer is to an object that was freed before the function began",
                    object.dies().isZero());
            doubts.add(
                    "a callee allocates an object, perhaps at the address of one that it freed",
                    object.born().isZero().not());
            doubts.add("equal pointers into one object come from different places", object.origin());
            doubts.add(
                    "a pointer that equals null is based on an object",
                    address.isZero().and((nullObject == null ? object.isNone() : object.sameObject(nullObject)).not()));
        }
        return object;
    }

    /** An object does not wrap, is smaller than half of what an index reaches, and is the same as or apart from each of the others. */
    private void add(Region object, List<Region> others) {
        int sign = layout.indexBits() - 1;
        assume(object.low()
                .ule(object.high())
                .and(object.high()
                        .sub(object.low())
                        .extract(sign, layout.pointerBits() - sign)
                        .isZero()));
        others.forEach(other -> assume(object.sameObject(other).or(object.isApartFrom(other))));
        objects.add(object);
    }

    /** The region of a pointer. Null and poison have none. */
    Region regionOf(Lane pointer) {
        Term zero = terms.constant(layout.pointerBits(), 0);
        return pointer.object() == null ? forEver(zero, zero, false) : pointer.object();
    }

    Region forEver(Term low, Term high, boolean local) {
        return new Region(low, high, terms.constant(2 * timeBits, 0), terms.truth(false), terms.truth(local));
    }

    Lane address(Value.Global global) {
        return globals.computeIfAbsent(global, _ -> {
            if (!layout.fits(Math.max(global.size(), global.align()))) {
                throw Refusal.unsupported(
                        0, "the global @" + global.name() + ", which fills half of the address space,");
            }
            Term start = terms.variable(layout.pointerBits());
            Region object = forEver(start, start.add(global.size()).add(excess(global)), false);
            if (global.linkage() == Value.Global.Linkage.FUNCTION) {
                doubts.add(
                        "the function @" + global.name() + " takes no room",
                        object.high().eq(start));
            }
            assume(start.isZero()
                    .not()
                    .and(start.and(start.like(global.align() - 1)).isZero()));
            assume(start.like(global.size()).ule(object.high().sub(start)));
            List<Region> others = new ArrayList<>(objects);
            globals.forEach((other, address) -> {
                Region theirs = regionOf(address);
                others.remove(theirs);
                assume(object.isApartFrom(theirs)
                        .or(merged(global, other, object.high().eq(theirs.high()))));
            });
            add(object, others);
            return new Lane(start, terms.truth(false), start, object);
        });
    }

    /** How much larger a global is than it says. Alive2 leaves only a size of zero open. */
    private Term excess(Value.Global global) {
        Term none = terms.constant(layout.pointerBits(), 0);
        if (global.linkage() == Value.Global.Linkage.DEFINED) {
            return none;
        }
        Term more = terms.variable(none.width());
        return global.size() == 0
                ? more
                : reading("@" + global.name() + " is larger than it is declared")
                        .ite(more, none);
    }

    /** Whether two globals overlap, which they can only by being equal or by one being the other's tail. Unnamed
     * variables that can be written keep their own storage, but their addresses need not compare as different.
     */
    private Term merged(Value.Global one, Value.Global other, Term endTogether) {
        Value mine = one.constant();
        Value theirs = other.constant();
        boolean differ = mine != null
                && theirs != null
                && IntStream.range(0, (int) Math.min(one.size(), other.size()))
                        .anyMatch(i -> mine.operands().reversed().get(i) instanceof Literal a
                                && theirs.operands().reversed().get(i) instanceof Literal b
                                && !a.equals(b));
        boolean replaceable = one.linkage() == Value.Global.Linkage.REPLACEABLE
                || other.linkage() == Value.Global.Linkage.REPLACEABLE;
        boolean may = replaceable
                || ((one.unnamed() || other.unnamed())
                        && ((one.readOnly() && other.readOnly()) ? !differ : observesAddresses));
        return may
                ? endTogether.and(reading("@" + other.name() + " and @" + one.name() + " share an address"))
                : terms.truth(false);
    }

    /** The globals that have been referred to. */
    Map<Value.Global, Lane> globals() {
        return globals;
    }

    /** An unknown function's result. A width of 0 asks for a flag that tests should seldom set. */
    Term lookUp(String function, int width, Term... arguments) {
        Map<List<Term>, Term> table = tables.computeIfAbsent(function, _ -> new LinkedHashMap<>());
        Term known = table.get(List.of(arguments));
        if (known != null) {
            return known;
        }
        Term fresh = fresh(width);
        table.forEach((others, result) -> {
            Term equal = terms.truth(true);
            for (int i = 0; i < arguments.length; i++) {
                equal = equal.and(arguments[i].eq(others.get(i)));
            }
            assume(equal.implies(fresh.eq(result)));
        });
        table.put(List.of(arguments), fresh);
        return fresh;
    }

    private Term fresh(int width) {
        return width == 0 ? terms.flag() : terms.variable(width);
    }

    void assume(Term fact) {
        assumed = assumed.and(fact);
    }
}
