package dev.foldsmith.rewrite;

import dev.foldsmith.analysis.Analysis;
import dev.foldsmith.analysis.Promises;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Interprets the steps on a match's values: its widths, its conditions, a proof where the rule has none, and its target. */
final class Specializer {
    private final Verifier verifier;
    private final Map<Rewrite, Boolean> proofs = new ConcurrentHashMap<>();

    private record Rewrite(
            Plan plan, Widths widths, Map<Variable, Value> constants, Map<OpenMask, List<Integer>> masks) {}

    Specializer(Verifier verifier) {
        this.verifier = verifier;
    }

    /** Empty where a step fails. */
    Optional<Replacement> specialize(Match match, Site site) {
        Plan plan = match.plan;
        List<Binding> lanes = match.bindings();
        Widths widths = lanes.getFirst().widths();
        Optional<Claim> claim = plan.at(widths)
                .map(open -> plan.hasOpenMask
                        ? open.substitute(OpenMask.closing(mask -> match.masks.getOrDefault(mask, mask.own())))
                        : open);
        Analysis analysis = new Analysis(match.values, site.known());
        Optional<Replacement> replacement = Optional.empty();
        for (int index = 0; index < plan.steps.size(); index++) {
            if (!(plan.steps.get(index) instanceof Step.OfValues step)) {
                continue;
            }
            match.trace.step(match, index);
            boolean passes = switch (step) {
                case Step.Typed _ -> claim.isPresent();
                case Step.Limit limit -> {
                    lanes.forEach(lane -> bind(limit, lane, analysis));
                    yield true;
                }
                case Step.SameAs _ -> lanes.stream().allMatch(Specializer::hasSameConstants);
                case Step.Fact fact -> holds(claim.orElseThrow().conditions().get(fact.index()), lanes, analysis);
                case Step.Proved _ -> lanes.stream().allMatch(lane -> isProved(claim.orElseThrow(), lane));
                case Step.Build(Reuse reuse) -> {
                    Pair pair = claim.orElseThrow().pair();
                    Function target = reuse.freezes() || !plan.isProvedAt(widths)
                            ? frozen(pair, lanes.getFirst(), analysis)
                            : pair.target();
                    replacement = Replacement.draft(site, lanes, target.withoutAssumes(), reuse.reusable());
                    yield replacement.isPresent();
                }
                case Step.Pays pays -> replacement.orElseThrow().pays(pays);
            };
            if (!passes) {
                return Optional.empty();
            }
        }
        return replacement;
    }

    static void bind(Step.Limit limit, Binding lane, Analysis analysis) {
        Value host = lane.apply(lane.at(limit.bound().value()));
        if (host != null) {
            lane.bound()
                    .computeIfAbsent(
                            (Variable) lane.at(limit.symbol()),
                            symbol -> Literal.of(symbol.type(), limit.bound().tightest(host, analysis)));
        }
    }

    private static boolean hasSameConstants(Binding lane) {
        return lane.equalities().stream().allMatch(each -> each.host().equals(lane.apply(lane.at(each.pattern()))));
    }

    private static boolean holds(Value condition, List<Binding> lanes, Analysis analysis) {
        return lanes.stream()
                .map(lane -> lane.apply(condition))
                .allMatch(host ->
                        host != null && (host instanceof Literal ? host.equals(Literal.TRUE) : analysis.holds(host)));
    }

    private boolean isProved(Claim claim, Binding lane) {
        Match match = lane.match();
        return match.plan.isProvedAt(lane.widths())
                || proofs.computeIfAbsent(
                        new Rewrite(match.plan, lane.widths(), lane.constants(), Map.copyOf(match.masks)),
                        rewrite -> verifier.verify(
                                        claim.substitute(Substitution.of(rewrite.constants())), Effort.REWRITE, false)
                                .holds());
    }

    /** The target with a freeze on each exposed input that may be undef here. */
    private static Function frozen(Pair pair, Binding lane, Analysis analysis) {
        Promises promises = new Promises(analysis);
        List<Parameter> parameters = pair.source().variables().stream()
                .map(input -> new Parameter(
                        input,
                        Attributes.NONE.withNoundef(promises.isNeverUndef(
                                lane.bound().getOrDefault(input, new Value.Undef(input.type()))))))
                .toList();
        return Freezes.insert(pair.withSource(pair.source().withParameters(parameters)));
    }
}
