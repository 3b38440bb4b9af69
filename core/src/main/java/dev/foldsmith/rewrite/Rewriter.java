package dev.foldsmith.rewrite;

import dev.foldsmith.rule.Rule;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Applies rules to a module's text. It makes one pass over each function, from its end, and never matches at an
 * instruction that it wrote, so it always ends. One rewriter may serve many threads.
 */
public final class Rewriter {
    private final RuleIndex index;
    private final Specializer specializer;

    /**
     * One use of a rule, at a line of the module as it was given.
     *
     * @param likeInstance whether the match has the types and constants of the rule's own instance
     */
    public record Rewrite(Rule rule, String function, int line, boolean likeInstance) {}

    /** The module afterwards, and the rewrites in the order of their lines. */
    public record Result(String module, List<Rewrite> rewrites) {}

    /** The verifier is asked only about widths that a rule has no proof for. */
    public Rewriter(List<Rule> rules, Verifier verifier) {
        this.index = new RuleIndex(rules);
        this.specializer = new Specializer(verifier);
    }

    public Result apply(String module) {
        return run(module, true);
    }

    /** Every place where a rule would be applied if it were the first rewrite, in the order of the lines. */
    public List<Rewrite> matches(String module) {
        return run(module, false).rewrites();
    }

    private Result run(String module, boolean write) {
        List<Rewrite> rewrites = Collections.synchronizedList(new ArrayList<>());
        String text = new HostModule(module).edited(function -> visit(function, write, rewrites));
        rewrites.sort(Comparator.comparingInt(Rewrite::line));
        return new Result(text, List.copyOf(rewrites));
    }

    private void visit(HostFunction function, boolean write, List<Rewrite> rewrites) {
        HostValues values = new HostValues(function, Map.of());
        for (Statement statement : function.backwards()) {
            // To simplify what an assume tests with that same assume would only lose the fact.
            if (statement.removed || (statement.feedsAssume && !statement.live)) {
                continue;
            }
            for (Template template : index.candidates(statement, values)) {
                boolean found = SiteFinder.find(
                        template,
                        statement,
                        values,
                        (match, site) -> replace(template, match, site, write)
                                && rewrites.add(new Rewrite(
                                        template.given, function.name, statement.line, template.isInstance(match))));
                if (found && write) {
                    break;
                }
            }
        }
    }

    private boolean replace(Template template, Match match, Site site, boolean write) {
        Optional<Replacement> planned = specializer
                .specialize(template, match, site)
                .flatMap(target -> Replacement.plan(template, match, site, target));
        planned.filter(_ -> write).ifPresent(Replacement::write);
        return planned.isPresent();
    }
}
