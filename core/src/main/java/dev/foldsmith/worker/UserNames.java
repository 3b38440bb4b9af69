package dev.foldsmith.worker;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives the search's rules the names of a pair that its user wrote with symbolic constants. */
final class UserNames {
    /** Any other name, such as a number or one of a width, would read as something else in a rule's infix form. */
    private static final Pattern READABLE =
            Pattern.compile("(?![WP]\\d*$|true$|false$|poison$|undef$|null$)[A-Za-z_]\\w*");

    private final Rule given;
    private final Pair concrete;

    private UserNames(Rule given, Pair concrete) {
        this.given = given;
        this.concrete = concrete;
    }

    /** Empty for an instance with literals alone, whose rule has the usual names. */
    static Optional<UserNames> of(String instance) {
        return Optional.of(Drafts.instance(instance))
                .filter(rule -> !rule.constants().isEmpty())
                .map(rule -> new UserNames(rule, Drafts.concrete(instance)));
    }

    /** A variable that the user's pair lacks gets a name that the pair does not have. */
    Rule restore(Rule rule) {
        Map<String, Value> matched =
                Coverage.place(rule, concrete).map(Coverage.Place::values).orElse(Map.of());
        List<Variable> unused = new ArrayList<>(Graph.variables(given.source().instructions()));
        Set<String> taken =
                given.source().variables().stream().map(Variable::name).collect(Collectors.toCollection(HashSet::new));
        Map<Variable, Variable> renamed = new HashMap<>();
        Map<String, Literal> binding = new TreeMap<>();
        for (Variable variable : rule.source().variables()) {
            Literal value = rule.binding().get(variable.name());
            Optional<Variable> own = unused.stream()
                    .filter(each -> each.constant() == variable.constant()
                            && READABLE.matcher(each.name()).matches())
                    .filter(each -> variable.constant()
                            ? value != null && value.equals(given.binding().get(each.name()))
                            : matched.get(variable.name()) instanceof Variable host
                                    && host.name().equals(each.name()))
                    .findFirst();
            own.ifPresent(unused::remove);
            String name = own.map(Variable::name).orElseGet(() -> fresh(variable, taken));
            renamed.put(variable, new Variable(name, variable.type(), variable.constant()));
            if (value != null) {
                binding.put(name, value);
            }
        }
        return rule.withClaim(rule.claim().substitute(Substitution.of(renamed)))
                .withInstance(rule.instanceWidths(), binding);
    }

    private static String fresh(Variable variable, Set<String> taken) {
        String name = variable.name();
        for (int number = 1; !taken.add(name); number++) {
            name = (variable.constant() ? "C" : "x") + number;
        }
        return name;
    }

    /** What learning the constants again did to a rule: the user's constants did not come from literals. */
    static String relearned(Rule before, Rule after) {
        Set<String> known = before.constants().stream().map(Variable::name).collect(Collectors.toSet());
        Stream<String> freed = after.binding().entrySet().stream()
                .filter(each -> !known.contains(each.getKey()))
                .map(each -> Infix.print(each.getValue()) + " became " + each.getKey());
        Stream<String> replaced = before.conditions().isEmpty()
                ? Stream.empty()
                : Stream.of((after.conditions().isEmpty() ? "removed" : "replaced") + " the precondition "
                        + precondition(before));
        String change = Stream.concat(replaced, freed).collect(Collectors.joining(", "));
        return change.isEmpty() ? "learned the target's constants again" : change;
    }

    static String precondition(Rule rule) {
        return rule.conditions().stream().map(Infix::print).collect(Collectors.joining(" && "));
    }
}
