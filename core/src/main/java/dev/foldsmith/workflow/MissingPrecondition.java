package dev.foldsmith.workflow;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.syntax.PairParser;

/** The way on for a refuted pair that has symbolic constants, and says nothing of them. */
final class MissingPrecondition {
    private MissingPrecondition() {}

    /** Whether this complete round has refuted such a pair. One with a precondition of its own is simply wrong. */
    static boolean shows(Job job) {
        if (job.stage() != Stage.INSTANCE
                || job.all(Event.Rejected.class).stream()
                        .noneMatch(each -> each.cause() == Event.Rejected.Cause.INVALID)) {
            return false;
        }
        Function source = PairParser.parse(job.opening().brief().instance()).source();
        return !PairParser.parse(job.opening().brief().instance()).hasLoop()
                && source.variables().stream().anyMatch(Variable::isNamedAsConstant)
                && source.assumes().stream()
                        .noneMatch(assume ->
                                Graph.variables(assume.operands()).stream().allMatch(Variable::isNamedAsConstant));
    }

    /** The refutation of the pair as it was given, which the round that seeks its precondition has as feedback. */
    static Event.Rejected refutation(Job job) {
        return ((Request.Propose) job.opening()).feedback().getFirst();
    }

    /** Why that round gave no rule: the pair does not pay under its precondition, or else it stays invalid. */
    static Event.Rejected obstacle(Job job) {
        return job.all(Event.Rejected.class).stream()
                .filter(each -> each.cause() == Event.Rejected.Cause.UNPROFITABLE)
                .findFirst()
                .orElseGet(() -> refutation(job));
    }
}
