package dev.foldsmith.discover;

import java.util.SplittableRandom;

/** Draws each move in proportion to how often it has lately lowered the score. No move dies out. */
public final class MoveWeights<M extends Enum<M>> {
    private static final double FLOOR = 0.01;
    private static final double RATE = 0.005;

    private final M[] moves;
    private final double[] success;

    public MoveWeights(Class<M> kind) {
        this.moves = kind.getEnumConstants();
        this.success = new double[moves.length];
    }

    public M draw(SplittableRandom random) {
        double total = FLOOR * moves.length;
        for (double each : success) {
            total += each;
        }
        double left = random.nextDouble(total);
        int index = 0;
        for (; index < moves.length - 1 && left >= FLOOR + success[index]; index++) {
            left -= FLOOR + success[index];
        }
        return moves[index];
    }

    @SuppressWarnings("EnumOrdinal") // A search calls it millions of times a second.
    public void observe(M move, boolean improved) {
        success[move.ordinal()] = (1 - RATE) * success[move.ordinal()] + (improved ? RATE : 0);
    }
}
