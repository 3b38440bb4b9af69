package dev.foldsmith.discover;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Draws each move in proportion to how often it has lately lowered the score. No move dies out. */
final class MoveWeights {
    private static final List<Mutations.Move> MOVES = List.of(Mutations.Move.values());
    private static final double FLOOR = 0.01;
    private static final double RATE = 0.005;

    private final Map<Mutations.Move, Double> success = new EnumMap<>(Mutations.Move.class);

    Mutations.Move draw(SplittableRandom random) {
        double left = random.nextDouble(MOVES.stream().mapToDouble(this::weight).sum());
        for (Mutations.Move move : MOVES) {
            left -= weight(move);
            if (left < 0) {
                return move;
            }
        }
        return MOVES.getLast();
    }

    void observe(Mutations.Move move, boolean improved) {
        success.put(move, (1 - RATE) * success.getOrDefault(move, 0.0) + (improved ? RATE : 0));
    }

    private double weight(Mutations.Move move) {
        return FLOOR + success.getOrDefault(move, 0.0);
    }
}
