package dev.foldsmith.rewrite;

import dev.foldsmith.host.HostBlock;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Value;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The part of a host function that a match covers.
 *
 * @param place the statement in front of which the target goes
 * @param root the statement whose users take the target's result, if any
 * @param doomed the statements that must go, the root among them
 * @param inner the blocks that go whole
 * @param exit the block that loses only its first statements, if any
 * @param known the conditions that are true when the match starts to run
 */
public record Site(
        Statement place,
        @Nullable Statement root,
        Set<Statement> doomed,
        List<HostBlock> inner,
        @Nullable HostBlock exit,
        List<Value> known) {
    Site dooming(Collection<Statement> more) {
        Set<Statement> all = new LinkedHashSet<>(doomed);
        all.addAll(more);
        return new Site(place, root, all, inner, exit, known);
    }

    /** Whether the target may use the statement's result. */
    boolean offers(Statement statement) {
        return !doomed.contains(statement) && statement.block != exit && statement.precedes(place);
    }
}
