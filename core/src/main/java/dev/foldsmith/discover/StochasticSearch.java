package dev.foldsmith.discover;

import dev.foldsmith.ir.Value;
import dev.foldsmith.learn.Operator;
import java.util.SplittableRandom;

/**
 * A Metropolis walk over programs of any size. A program's score is its wrong bits on the working examples plus its
 * estimated cost, so the walk may pass through wrong programs. It returns to the best program now and then, each time
 * with another price for being wrong.
 */
final class StochasticSearch {
    private static final int STEPS_PER_WALK = 400;
    private static final double TEMPERATURE = 0.6;
    private static final int MAX_GROWTH = 4;

    private final SplittableRandom random = new SplittableRandom(1);
    private final MoveWeights<Mutations.Move> weights = new MoveWeights<>(Mutations.Move.class);
    private final Specification specification;
    private final Finalists finalists;

    StochasticSearch(Specification specification, Finalists finalists) {
        this.specification = specification;
        this.finalists = finalists;
    }

    void run(long steps) {
        Mutations mutations = new Mutations(new ProgramGrammar(specification, finalists.best()), random);
        for (long done = 0; done < steps && !finalists.isSettled(); done += STEPS_PER_WALK) {
            walk(mutations, 2 << random.nextInt(5));
        }
    }

    private void walk(Mutations mutations, double priceOfError) {
        Value current = finalists.best();
        double score = finalists.bestCost();
        for (int step = 0; step < STEPS_PER_WALK; step++) {
            Mutations.Move move = weights.draw(random);
            Value next = mutations.apply(move, current);
            int cost = specification.estimate().of(next);
            double limit = score - TEMPERATURE * Math.log(random.nextDouble());
            double nextScore = Double.POSITIVE_INFINITY;
            if (!next.equals(current) && cost <= Math.min(limit, finalists.bestCost() + MAX_GROWTH)) {
                double error = error(next);
                if (error == 0 && cost <= finalists.bestCost()) {
                    finalists.offer(next, Method.STOCHASTIC);
                    error = error(next);
                }
                nextScore = cost + priceOfError * error;
            }
            weights.observe(move, nextScore < score);
            if (nextScore <= limit) {
                current = next;
                score = nextScore;
            }
        }
    }

    /** From 0 to 2: the share of wrong bits, and that of wrong rows, so that one wrong bit of 64 still counts. */
    private double error(Value program) {
        Examples working = finalists.working();
        long[] column = working.column(program);
        int width = program.type().bits();
        double error = 0;
        for (int row = 0; row < column.length; row++) {
            int wrong = column[row] == Operator.POISON ? width : Long.bitCount(column[row] ^ working.wanted[row]);
            error += wrong == 0 ? 0 : 1 + (double) wrong / width;
        }
        return error / column.length;
    }
}
