package dev.foldsmith.rewrite;

import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.verify.Verdict;
import java.util.Map;
import java.util.TreeMap;

/** The literals of an instance that a rule's symbolic constants stand for. */
public final class MatchedConstants {
    private MatchedConstants() {}

    /** From the first match at which the precondition holds, whether or not the rule is sound. Empty without one. */
    public static Map<String, Literal> of(Rule rule, Pair instance) {
        Specializer trusting = new Specializer((_, _, _) -> new Verdict.Proved(false, ""));
        Template template = new Template(rule);
        Map<String, Literal> constants = new TreeMap<>();
        String module =
                new Printer(instance.layout()).add("src", instance.source()).toString();
        new HostModule(module).edited(function -> {
            HostValues values = new HostValues(function, Map.of());
            for (Statement statement : function.backwards()) {
                SiteFinder.find(template, statement, values, (match, site) -> {
                    if (constants.isEmpty()
                            && trusting.specialize(template, match, site).isPresent()) {
                        match.bound.forEach((variable, host) -> {
                            if (variable.constant() && host instanceof Literal literal) {
                                constants.put(variable.name(), literal);
                            }
                        });
                    }
                    return !constants.isEmpty();
                });
            }
        });
        return constants;
    }
}
