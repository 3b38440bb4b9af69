package dev.foldsmith.rewrite;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Decides whether a rule holds at a match: its widths, its conditions, and a proof where the rule has none. */
final class Specializer {

    private final Verifier verifier;
    private final Map<Rewrite, Boolean> proofs = new ConcurrentHashMap<>();

    private final Map<List<@Nullable Value>, Optional<Value>> folded = new ConcurrentHashMap<>();

    private record Rewrite(
            Template template, Widths widths, Map<Variable, Value> constants, Map<OpenMask, List<Integer>> masks) {}

    /**
     * A rule's target at a match's widths.
     *
     * @param bindings one, or one for each lane where the match's constants differ between lanes
     */
    record Target(Function function, List<Binding> bindings) {
        Map<Variable, Value> inputs() {
            return bindings.getFirst().inputs();
        }
    }

    Specializer(Verifier verifier) {
        this.verifier = verifier;
    }

    Optional<Target> specialize(Template template, Match match, Site site) {
        Widths widths = template.widths(match.types);
        Claim general = template.at(widths).orElse(null);
        if (general == null) {
            return Optional.empty();
        }
        Claim claim = template.hasOpenMask
                ? general.substitute(OpenMask.closing(mask -> match.masks.getOrDefault(mask, mask.own())))
                : general;
        Analysis analysis = new Analysis(match.values, site.known());
        List<Binding> bindings = new ArrayList<>();
        for (Match lane : match.byLane()) {
            bindings.add(bind(claim, widths, lane, analysis));
            if (!holds(template, claim, widths, lane, bindings.getLast(), analysis)) {
                return Optional.empty();
            }
        }
        boolean proved = template.isProvedAt(widths);
        if (!proved
                && !bindings.stream()
                        .allMatch(binding -> proofs.computeIfAbsent(
                                new Rewrite(template, widths, binding.constants(), Map.copyOf(match.masks)),
                                _ -> verifier.verify(
                                                claim.substitute(Substitution.of(binding.constants())),
                                                Effort.REWRITE,
                                                false)
                                        .holds()))) {
            return Optional.empty();
        }
        boolean freeze = !proved || template.rule.evidence().freeze();
        Function target = freeze
                ? frozen(claim.pair(), bindings.getFirst().inputs(), new Promises(match.values, analysis))
                : claim.pair().target();
        return Optional.of(new Target(target.withoutAssumes(), bindings));
    }

    private Binding bind(Claim claim, Widths widths, Match match, Analysis analysis) {
        Map<Variable, Value> constants = new HashMap<>();
        Map<Variable, Value> inputs = new HashMap<>();
        match.bound.forEach((variable, host) -> (variable.constant() ? constants : inputs)
                .put(variable.withType(variable.type().map(widths::resolve)), host));
        Binding binding = new Binding(match.values, constants, inputs, folded);
        if (constants.size() + inputs.size()
                < claim.pair().source().parameters().size()) {
            bindLimits(claim, binding, analysis);
        }
        return binding;
    }

    private static boolean holds(
            Template template, Claim claim, Widths widths, Match match, Binding binding, Analysis analysis) {
        return match.equalities.stream()
                        .allMatch(equality ->
                                equality.host().equals(binding.apply(template.at(widths, equality.pattern()))))
                && claim.conditions().stream()
                        .map(binding::apply)
                        .allMatch(host -> host != null
                                && (host instanceof Literal ? host.equals(Literal.TRUE) : analysis.holds(host)));
    }

    /** Gives each symbolic constant that the source lacks the tightest bound that is known. */
    private static void bindLimits(Claim claim, Binding binding, Analysis analysis) {
        for (Value condition : claim.conditions()) {
            for (Bound bound : Bound.of(condition)) {
                if (bound.limit() instanceof Variable symbol
                        && !binding.constants().containsKey(symbol)) {
                    Value host = binding.apply(bound.value());
                    if (host != null) {
                        binding.constants().put(symbol, Literal.of(symbol.type(), bound.tightest(analysis.bits(host))));
                    }
                }
            }
        }
    }

    /** The target with a freeze on each exposed input that may be undef here. */
    private static Function frozen(Pair pair, Map<Variable, Value> inputs, Promises promises) {
        List<Parameter> parameters = pair.source().variables().stream()
                .map(input -> new Parameter(
                        input,
                        Attributes.NONE.withNoundef(
                                promises.isNeverUndef(inputs.getOrDefault(input, new Value.Undef(input.type()))))))
                .toList();
        return Freezes.insert(pair.withSource(pair.source().withParameters(parameters)));
    }
}
