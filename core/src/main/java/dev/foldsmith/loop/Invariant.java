package dev.foldsmith.loop;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.semantics.Lane;
import dev.foldsmith.semantics.Piecewise;
import dev.foldsmith.term.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The strongest facts of a few forms that hold in some joint views: linear equalities, bounds, low bits, conditions and poison.
 * A view that breaks them joins the others, and they are learned again.
 */
final class Invariant {
    /** A larger factor comes from too few rows, and makes a hard query. */
    private static final long MAX_FACTOR = 1 << 16;

    /** An index may be scaled by an element's size, and a counter may step by the lanes of some vectors. */
    private static final int MAX_SCALE_BITS = 4;

    private static final int MAX_STRIDE_BITS = 6;

    /** The strongest first, for each order. */
    private static final List<List<Relation>> BOUNDS = List.of(
            List.of(Relation.ULT, Relation.UGT, Relation.ULE, Relation.UGE, Relation.NE),
            List.of(Relation.SLT, Relation.SGT, Relation.SLE, Relation.SGE));

    private final Features features;
    private final List<long[]> rows;
    private final Set<String> banned = new HashSet<>();
    private Map<Features.Feature, long[][]> columns;
    private @Nullable List<Atom> atoms;

    /** One fact about a joint view. */
    record Atom(String text, boolean readsMemory, java.util.function.Function<List<Lane>, Term> truth) {}

    /** A feature at another width. The constant 1 has no feature. */
    private record Summand(Features.@Nullable Feature feature, boolean signed) {
        String text(int width) {
            return feature == null
                    ? "1"
                    : feature.width() == width
                            ? feature.name()
                            : (feature.width() > width ? "trunc(" : signed ? "sext(" : "zext(") + feature.name() + ")";
        }
    }

    Invariant(Features features, List<long[]> rows) {
        this.features = features;
        this.rows = new ArrayList<>(rows);
        this.columns = features.columns(rows);
    }

    void admit(long[] row) {
        rows.add(row);
        columns = features.columns(rows);
        atoms = null;
    }

    /** For a fact that the solver can neither prove nor refute. */
    void ban(Atom atom) {
        banned.add(atom.text());
        atoms = null;
    }

    List<Atom> atoms() {
        if (atoms == null) {
            List<Atom> found = new ArrayList<>(poison());
            found.addAll(equalities());
            features.all.forEach(feature -> found.addAll(about(feature)));
            atoms = found.stream().filter(atom -> !banned.contains(atom.text())).toList();
        }
        return atoms;
    }

    private long[] bits(Features.Feature feature) {
        return requireNonNull(columns.get(feature))[0];
    }

    private long[] poison(Features.Feature feature) {
        return requireNonNull(columns.get(feature))[1];
    }

    private boolean always(IntPredicate inRow) {
        return IntStream.range(0, rows.size()).allMatch(inRow);
    }

    private List<Features.Feature> having(Points.Role... roles) {
        return features.all.stream()
                .filter(each -> Arrays.asList(roles).contains(each.role()))
                .toList();
    }

    private static boolean readsMemory(Features.@Nullable Feature feature) {
        return feature != null && feature.name().contains("load(");
    }

    /** What is never poison, and what is poison in the target only where something is in the source. */
    private List<Atom> poison() {
        List<Atom> found = new ArrayList<>();
        List<Features.Feature> all =
                having(Points.Role.INPUT, Points.Role.STATE, Points.Role.SUMMARY, Points.Role.CONTENT);
        for (Features.Feature feature : all) {
            long[] own = poison(feature);
            if (always(row -> own[row] == 0)) {
                if (feature.role() == Points.Role.INPUT || feature.role() == Points.Role.STATE) {
                    found.add(new Atom(
                            "!poison(" + feature.name() + ")",
                            false,
                            view -> feature.poison(view).not()));
                }
                continue;
            }
            for (Features.Feature other : feature.ofTarget() ? all : List.<Features.Feature>of()) {
                long[] theirs = poison(other);
                boolean related = (feature.role() == Points.Role.CONTENT || other.role() == Points.Role.CONTENT)
                        ? feature.role() != other.role() && Arrays.equals(bits(feature), bits(other))
                        : (feature.role() == Points.Role.STATE || other.role() == Points.Role.STATE);
                if (!other.ofTarget() && related && always(row -> own[row] <= theirs[row])) {
                    found.add(new Atom(
                            "poison(" + feature.name() + ") -> poison(" + other.name() + ")",
                            readsMemory(feature) || readsMemory(other),
                            view -> feature.poison(view).implies(other.poison(view))));
                }
            }
        }
        return found;
    }

    List<Atom> equalities() {
        List<Atom> found = new ArrayList<>();
        having(Points.Role.STATE, Points.Role.SUMMARY).stream()
                .mapToInt(Features.Feature::width)
                .distinct()
                .forEach(width -> addEqualities(width, found));
        return found;
    }

    /** Explains each feature of a width by earlier ones. What memory holds only explains the state that would go unexplained. */
    private void addEqualities(int width, List<Atom> found) {
        Span span = new Span(width);
        List<Summand> summands = new ArrayList<>(List.of(new Summand(null, false)));
        long[] ones = new long[rows.size()];
        Arrays.fill(ones, 1);
        span.add(ones);
        List<Features.Feature> ordered =
                new ArrayList<>(having(Points.Role.INPUT, Points.Role.LIMIT, Points.Role.STATE));
        ordered.addAll(having(Points.Role.SUMMARY));
        ordered.addAll(having(Points.Role.CONTENT));
        for (Features.Feature feature : ordered) {
            boolean wanted = feature.width() == width
                    && feature.role() != Points.Role.INPUT
                    && feature.role() != Points.Role.LIMIT;
            for (boolean signed : feature.width() < width ? List.of(false, true) : List.of(false)) {
                long[] column = Arrays.stream(bits(feature))
                        .map(value -> signed ? Span.signed(value, feature.width()) : value)
                        .toArray();
                Optional<long[]> factors = span.explain(column);
                int shift = 0;
                if (factors.isEmpty()) {

                    while (wanted && width >= Integer.SIZE && factors.isEmpty() && shift < MAX_SCALE_BITS) {
                        long scale = 1L << ++shift;
                        factors = span.explain(Arrays.stream(column)
                                .map(value -> value * scale)
                                .toArray());
                    }
                    span.add(column);
                    summands.add(new Summand(feature, signed));
                }
                if (wanted && factors.isPresent()) {
                    equality(feature, 1L << shift, summands, factors.get()).ifPresent(found::add);
                }
            }
        }
    }

    private static Optional<Atom> equality(
            Features.Feature feature, long scale, List<Summand> summands, long[] factors) {
        Map<Summand, Long> sum = new LinkedHashMap<>();
        for (int i = 1; i < factors.length; i++) {
            if (factors[i] != 0) {
                sum.put(summands.get(i), factors[i]);
            }
        }
        boolean hasState = feature.role() != Points.Role.CONTENT
                || sum.keySet().stream()
                        .anyMatch(each -> requireNonNull(each.feature()).role() == Points.Role.STATE);
        if (!hasState || sum.values().stream().anyMatch(factor -> factor > MAX_FACTOR || factor < -MAX_FACTOR)) {
            return Optional.empty();
        }
        StringBuilder text = new StringBuilder();
        sum.forEach((summand, factor) -> text.append(factor < 0 ? " - " : " + ")
                .append(Math.abs(factor) == 1 ? "" : Math.abs(factor) + "*")
                .append(summand.text(feature.width())));
        if (factors[0] != 0 || sum.isEmpty()) {
            text.append((" + " + factors[0]).replace("+ -", "- "));
        }
        return Optional.of(new Atom(
                (scale == 1 ? "" : scale + "*") + feature.name() + " == " + (text.charAt(1) == '-' ? "-" : "")
                        + text.substring(" + ".length()),
                readsMemory(feature) || sum.keySet().stream().anyMatch(each -> readsMemory(each.feature())),
                view -> {
                    Term own = feature.bits(view);
                    return own.mul(own.like(scale))
                            .eq(sum.entrySet().stream()
                                    .map(each -> requireNonNull(each.getKey().feature())
                                            .bits(view)
                                            .resize(own.width(), each.getKey().signed())
                                            .mul(own.like(each.getValue())))
                                    .reduce(own.like(factors[0]), Term::add));
                }));
    }

    private List<Atom> about(Features.Feature feature) {
        long[] own = bits(feature);
        List<Atom> found = new ArrayList<>();
        if (feature.role() == Points.Role.CONDITION && always(row -> own[row] == own[0])) {
            found.add(new Atom(
                    (own[0] == 0 ? "!" : "") + feature.name(),
                    readsMemory(feature),
                    view -> own[0] == 0 ? feature.bits(view).not() : feature.bits(view)));
        }
        if (feature.role() != Points.Role.STATE || !feature.steers() || feature.width() == 1) {
            return found;
        }
        int low = Math.min(
                MAX_STRIDE_BITS,
                Long.numberOfTrailingZeros(
                        Arrays.stream(own).reduce(0, (changed, value) -> changed | (value ^ own[0]))));
        if (low > 0 && low < feature.width()) {
            long rest = own[0] & Runs.mask(low);
            found.add(new Atom(
                    feature.name() + " % " + (1 << low) + " == " + rest,
                    false,
                    view -> feature.bits(view)
                            .extract(0, low)
                            .eq(feature.bits(view).owner().constant(low, rest))));
        }
        if (!feature.isPointer()) {
            addBounds(
                    feature,
                    "0",
                    new long[rows.size()],
                    view -> feature.bits(view).like(0),
                    found);
        }
        for (Features.Feature other : having(Points.Role.INPUT, Points.Role.LIMIT, Points.Role.STATE)) {
            boolean once = other.role() != Points.Role.STATE
                    || (other.ofTarget() == feature.ofTarget()
                            && features.all.indexOf(other) < features.all.indexOf(feature));
            if (once
                    && other.steers()
                    && other.isPointer() == feature.isPointer()
                    && other.width() == feature.width()
                    && !other.name().equals("0")) {
                addBounds(feature, other.name(), bits(other), other::bits, found);
            }
        }
        return found;
    }

    private void addBounds(
            Features.Feature feature,
            String name,
            long[] limit,
            java.util.function.Function<List<Lane>, Term> term,
            List<Atom> found) {
        long[] own = bits(feature);
        for (List<Relation> relations : feature.isPointer() ? BOUNDS.subList(0, 1) : BOUNDS) {
            boolean signed = relations.getFirst().isSigned();
            int[] orders = IntStream.range(0, own.length)
                    .map(row -> Integer.signum(
                            signed
                                    ? Long.compare(
                                            Span.signed(own[row], feature.width()),
                                            Span.signed(limit[row], feature.width()))
                                    : Long.compareUnsigned(own[row], limit[row])))
                    .distinct()
                    .toArray();
            relations.stream()
                    .filter(relation -> Arrays.stream(orders)
                            .allMatch(order ->
                                    order < 0 ? relation.less() : order > 0 ? relation.greater() : relation.equal()))
                    .findFirst()
                    .ifPresent(relation -> found.add(new Atom(
                            Infix.print(Instruction.compare(
                                    relation,
                                    Variable.value(feature.name(), Type.I64),
                                    Variable.value(name, Type.I64))),
                            false,
                            view -> Piecewise.compare(relation, feature.bits(view), term.apply(view)))));
        }
    }
}
