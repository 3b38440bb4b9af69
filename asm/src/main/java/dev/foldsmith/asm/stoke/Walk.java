package dev.foldsmith.asm.stoke;

import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.clock.Deadline;
import dev.foldsmith.discover.MoveWeights;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** One Metropolis walk. A program's score is its cost and its wrong bits, so the walk may pass through wrong programs. */
final class Walk {
    /** An instruction breaks a tie in uOps. */
    private static final double PER_INSN = 0.05;
    /** And a field one in instructions, so that no operand is shifted by zero. */
    private static final double PER_FIELD = 0.004;
    /** A variable must become a register before its program counts, which is worth less than a uOp. */
    private static final double PER_VARIABLE = 0.4;
    /** Reading the clock for each step would slow the walk. */
    private static final int CHECK_INTERVAL = 1024;

    private final Tests tests;
    private final Moves moves;
    private final Locations locations;
    private final InstructionSet isa;
    private final SplittableRandom random;
    private final long variables;
    private final MoveWeights<Moves.Move> weights = new MoveWeights<>(Moves.Move.class);
    private final long[] needed = new long[Tests.MAX_GENES + 2];
    private boolean hasVariables;

    /**
     * How one walk goes.
     *
     * @param pricePerBit what a wrong bit in every test counts against a uOp
     */
    record Climate(int steps, double temperature, double pricePerBit) {}

    /** A program that passes every test. It is real where it has no variables. */
    record Program(List<Gene> genes, double cost, boolean real) {}

    Walk(InstructionSet isa, Locations locations, Repertoire repertoire, Tests tests, SplittableRandom random) {
        this.isa = isa;
        this.locations = locations;
        this.tests = tests;
        this.random = random;
        this.moves = new Moves(repertoire, locations, tests, random);
        this.variables = locations.registers(Register::isVariable);
    }

    /** The last of the cheapest programs on the way that pass every test, a real one where there is any. */
    Optional<Program> from(List<Gene> start, Climate climate) {
        Gene[] current = start.toArray(Gene[]::new);
        double score = Double.POSITIVE_INFINITY;
        double firstScore = score;
        Program best = null;
        System.arraycopy(current, 0, moves.genes, 0, current.length);
        moves.size = current.length;
        for (int step = 0; step < climate.steps(); step++) {
            if (step % CHECK_INTERVAL == 0) {
                Deadline.check();
            }
            Moves.Move move = weights.draw(random);
            if (step > 0 && !moves.propose(move, current)) {
                continue;
            }
            double cost = prune();
            double slack = climate.temperature() * random.nextExponential();
            boolean improved = false;
            if (cost <= score + slack
                    && (step == 0 || !Arrays.equals(current, 0, current.length, moves.genes, 0, moves.size))) {
                double first = cost + climate.pricePerBit() * tests.error(moves.genes, needed, moves.size, Tests.FIRST);
                double error = first <= Math.max(firstScore, score) + slack
                        ? tests.error(moves.genes, needed, moves.size, tests.count())
                        : Double.POSITIVE_INFINITY;
                double next = cost + climate.pricePerBit() * error;
                if (next <= score + slack) {
                    improved = next < score;
                    current = Arrays.copyOf(moves.genes, moves.size);
                    score = next;
                    firstScore = first;
                    if (error == 0
                            && (best == null || (best.real() == hasVariables ? !hasVariables : cost <= best.cost()))
                            && isEncodable(current)) {
                        best = new Program(List.of(current), cost, !hasVariables);
                    }
                }
            }
            weights.observe(move, improved);
        }
        return Optional.ofNullable(best);
    }

    /** A cell's address must still be in its register, too. */
    private boolean isEncodable(Gene[] genes) {
        long written = 0;
        for (Gene gene : genes) {
            int field = gene.row.code.cellField;
            if (!isa.isEncodable(gene.insn(locations))
                    || (field >= 0
                            && (written
                                                    >>> locations.of(locations
                                                            .cells
                                                            .get((int) gene.fields[field] - Locations.FIRST_CELL)
                                                            .base())
                                            & 1)
                                    == 1)) {
                return false;
            }
            written |= gene.writes;
        }
        return true;
    }

    /** Takes the dead instructions out of the proposal, and gives its cost. */
    private double prune() {
        Gene[] genes = moves.genes;
        long live = tests.live;
        int first = moves.size;
        double cost = 0;
        hasVariables = false;
        for (int i = moves.size - 1; i >= 0; i--) {
            Gene gene = genes[i];
            if ((gene.writes & live) != 0) {
                genes[--first] = gene;
                needed[first] = live & gene.writes;
                live = (live & ~gene.writes) | gene.reads;
                boolean variable = ((gene.reads | gene.writes) & variables) != 0;
                hasVariables |= variable;
                cost += gene.row.uops + PER_INSN + PER_FIELD * gene.fields.length + (variable ? PER_VARIABLE : 0);
            }
        }
        moves.size -= first;
        System.arraycopy(genes, first, genes, 0, moves.size);
        System.arraycopy(needed, first, needed, 0, moves.size);
        return cost;
    }
}
