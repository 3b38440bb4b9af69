package dev.foldsmith.rewrite;

import dev.foldsmith.ir.Attributes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A named value of a host function: a parameter, or the result of a statement. */
final class Local {
    /** The statements that name it, debug records aside. */
    final Set<Statement> users = new LinkedHashSet<>(2);

    final List<Statement> debugRecords = new ArrayList<>(0);

    /** Null for a parameter. */
    @Nullable
    Statement definition;

    Attributes promised = Attributes.NONE;

    /** Whether a named type has the same name, so that a mention in text need not be this value. */
    boolean ambiguous;
}
