package dev.foldsmith.host;

import dev.foldsmith.ir.Attributes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A parameter, which has no definition, or the result of a statement. Debug records are no users. */
final class Local {
    @Nullable
    Statement definition;

    final List<Statement> debugRecords = new ArrayList<>(0);

    /** Most parameters are never asked about, so their attributes are parsed on demand. */
    Supplier<Attributes> promised = () -> Attributes.NONE;

    private @Nullable Set<Statement> users;

    Set<Statement> users() {
        if (users == null) {
            users = new LinkedHashSet<>(2);
        }
        return users;
    }
}
