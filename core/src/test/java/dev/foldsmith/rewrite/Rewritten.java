package dev.foldsmith.rewrite;

import dev.foldsmith.host.HostModule;
import java.util.List;

/** A module's text after a rewriter's pass, and the rewrites in the order of their lines. */
public record Rewritten(String module, List<Rewriter.Rewrite> rewrites) {
    public static Rewritten by(Rewriter rewriter, String module) {
        StringBuilder text = new StringBuilder();
        List<Rewriter.Rewrite> rewrites = rewriter.apply(new HostModule(module), text::append);
        return new Rewritten(text.toString(), rewrites);
    }
}
