package dev.foldsmith.loop;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.semantics.Lane;
import dev.foldsmith.semantics.Piecewise;
import dev.foldsmith.solve.Samples;
import dev.foldsmith.term.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Draws inputs. Most are small, so that loops end soon, and the others are edge values, which show where they wrap. */
final class Sampling {
    /** Room for a few rounds of a loop that takes 64 elements at a time. */
    private static final int MODERATE = 200;

    private static final int SMALL = 20;

    /** One input in so many is poison, where it may be. */
    private static final int RARITY = 24;

    /** Objects start at multiples of this share of the address space, and take half of it. */
    private static final int OBJECT_BITS = 8;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Piecewise world;
    private final List<Value> roots = new ArrayList<>();
    private final Set<Value> defined = new HashSet<>();
    private final long[] constants;

    Sampling(Pair pair, Piecewise world) {
        this.world = world;
        roots.addAll(pair.source().variables());
        roots.addAll(Graph.all(Value.Global.class, pair.instructions()));
        pair.source().parameters().stream()
                .filter(each -> each.attributes().noundef())
                .forEach(each -> defined.add(each.variable()));
        constants = LongStream.concat(
                        LongStream.of(0),
                        Graph.all(Literal.class, pair.instructions()).stream()
                                .mapToLong(each -> each.value().longValue()))
                .distinct()
                .toArray();
    }

    List<Sample> brief(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> sample(i % 2 == 0, width -> switch (i % 8) {
                    case 0, 1, 2 -> random.nextInt(SMALL);
                    case 3 -> random.nextInt(4);
                    case 4 -> random.nextInt(MODERATE);
                    case 5 -> random.nextBoolean() ? random.nextInt(MODERATE / 3) : random.nextLong();
                    case 6 -> random.nextBoolean() ? random.nextInt(-SMALL, SMALL) : Samples.next(random, width);
                    default -> i < Byte.SIZE ? -1 : Samples.next(random, width);
                }))
                .toList();
    }

    /** Inputs that lead past the functions' constants, or through up to so many iterations. */
    List<Sample> lengthy(int count, int iterations) {
        return IntStream.range(0, count)
                .mapToObj(i -> sample(i % 2 == 0, _ -> switch (random.nextInt(4)) {
                    case 0 -> random.nextInt(SMALL);
                    case 1 -> constants[random.nextInt(constants.length)] + random.nextInt(-1, 4);
                    default -> random.nextInt(iterations);
                }))
                .toList();
    }

    /** Every number is this one, and pointers lie apart. */
    Sample uniform(long number) {
        return sample(true, _ -> number, false);
    }

    private Sample sample(boolean apart, IntToLongFunction numbers) {
        return sample(apart, numbers, true);
    }

    private Sample sample(boolean apart, IntToLongFunction numbers, boolean mayBePoison) {
        Map<Term, Long> values = new HashMap<>();
        BiConsumer<Term, Long> put = (term, value) -> {
            if (term.kind() == Term.Kind.VARIABLE) {
                values.put(term, value & Runs.mask(term.width()));
            }
        };
        long objects = 0;
        for (Value root : roots) {
            for (Lane lane : world.input(root)) {
                int width = lane.bits().width();
                put.accept(
                        lane.poison(), mayBePoison && !defined.contains(root) && random.nextInt(RARITY) == 0 ? 1L : 0L);
                if (!root.type().equals(Type.PTR)) {
                    put.accept(lane.bits(), numbers.applyAsLong(width));
                    continue;
                }
                boolean shares = !apart && objects > 0 && root instanceof Variable;
                objects += shares ? 0 : 1;
                long unit = 1L << Math.max(0, width - OBJECT_BITS);
                long offset = apart
                        ? 0
                        : Long.BYTES
                                * (shares
                                        ? SMALL / 4 + Math.floorMod(numbers.applyAsLong(width), MODERATE)
                                        : random.nextLong(SMALL / 3));
                put.accept(lane.bits(), objects * unit + unit / 4 + offset);
                put.accept(world.bounds(lane).getFirst(), objects * unit);
                put.accept(world.bounds(lane).getLast(), objects * unit + unit / 2);
            }
        }
        return new Sample(values, random.nextLong());
    }
}
