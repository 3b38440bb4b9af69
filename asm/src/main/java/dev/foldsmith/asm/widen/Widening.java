package dev.foldsmith.asm.widen;

import dev.foldsmith.asm.check.Aliasings;
import dev.foldsmith.asm.pattern.Peephole;
import dev.foldsmith.asm.pattern.PeepholePrinter;
import dev.foldsmith.asm.pattern.PeepholeReader;
import dev.foldsmith.clock.Deadline;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Verdict;
import java.util.Optional;
import java.util.function.Supplier;

/** Takes a pair to its rule. Each step keeps a proved rule, so the deadline only makes it narrower. */
public final class Widening {
    private Widening() {}

    /** The rule, which is proved where the verdict holds. */
    public record Widened(Peephole rule, Verdict verdict) {}

    /** Where the pair does not state what is live, anything but its result may turn out dead. */
    public static Widened of(Peephole given, boolean statesLiveness) {
        Peephole pair = new Peephole(given.isa(), given.source(), given.target(), given.conditions(), false);
        DeadPlaces.Learned learned = DeadPlaces.learn(
                pair, statesLiveness || given.returns() ? pair.conditions().dead() : DeadPlaces.besideResult(pair));
        if (!learned.decision().holds()) {
            return new Widened(pair, learned.decision().verdict());
        }
        Peephole general = inHalfTheTime(
                        () -> NumberVariables.introduce(learned.pair()).orElse(learned.pair()))
                .orElse(learned.pair());
        Peephole named = RegisterVariables.introduce(
                inHalfTheTime(() -> DeadPlaces.trimmed(general)).orElse(general));
        Peephole rule = inHalfTheTime(() -> RegisterVariables.separated(named))
                .orElseGet(() -> RegisterVariables.allDifferent(named));
        // What is published is the file, so that is what the last proof reads.
        Peephole reread = PeepholeReader.read(new PeepholePrinter(rule).rule());
        return new Widened(reread, Aliasings.verify(reread, Effort.INSTANCE));
    }

    private static Optional<Peephole> inHalfTheTime(Supplier<Peephole> step) {
        return Deadline.in(Deadline.current().millisLeft() / 2).run(step);
    }
}
