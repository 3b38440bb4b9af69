package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes rules in one of the export formats. Threads may share it. */
public final class Exporter {
    private final InstalledOpt opt;
    private final Prover prover;

    /** Where the toolchain has no {@code opt}, exports lack the warning that a patch would loop. */
    public Exporter(Toolchain tools) {
        this.opt = new InstalledOpt(tools);
        this.prover = new Prover(tools);
    }

    /**
     * One text for all the rules.
     *
     * @throws Refusal where a rule has no such form, with the construct named
     */
    public String export(List<Rule> rules, Format format) {
        List<Rule> distinct = List.copyOf(rules.stream()
                .collect(Collectors.toMap(Rule::id, rule -> rule, (first, _) -> first, LinkedHashMap::new))
                .values());
        return switch (format) {
            case ALIVE2 -> Proofs.of(distinct);
            case CPP -> distinct.stream().map(this::cpp).collect(joining("\n"));
            case LIT -> LitFile.of(distinct.stream().map(this::fold).toList(), prover);
            case PLUGIN -> Plugin.of(distinct.stream().map(this::fold).toList());
            case MARKDOWN ->
                distinct.stream()
                        .map(rule -> new Comment(rule, this, opt).text())
                        .collect(joining("\n"));
        };
    }

    /** A rule that is too hard at its instance's widths still rewrites its instance, by a proof of that one rewrite. */
    private Fold fold(Rule rule) {
        Optional<Claim> open = rule.frozen()
                .at(rule.instanceWidths())
                .filter(_ -> rule.scalesIntegersOnly()
                        && !rule.evidence().proved().isEmpty()
                        && !rule.evidence().coversEveryWidth()
                        && !rule.evidence().proved().contains(rule.instanceWidths())
                        && Graph.variables(rule.source().instructions()).containsAll(rule.constants())
                        && rule.constants().stream()
                                .allMatch(constant -> rule.binding().containsKey(constant.name())));
        return new Fold(
                rule,
                open.map(claim -> claim.substitute(Substitution.of(Example.instanceConstants(rule, claim))))
                        .filter(claim ->
                                prover.verify(claim, Effort.INSTANCE, true).kind() == Verdict.Kind.VALID)
                        .isPresent());
    }

    private String cpp(Rule rule) {
        String function = CppFunction.of(fold(rule));
        return (opt.undoes(rule) ? "// WARNING: " + InstalledOpt.LOOP + "\n" : "") + function;
    }

    /** Why a rule has no C++ form, and so no plugin and no lit test. Empty where it has one. */
    public static Optional<String> obstacle(Rule rule) {
        try {
            CppFunction.of(new Fold(rule));
            return Optional.empty();
        } catch (Refusal refusal) {
            return Optional.of(refusal.reason());
        }
    }
}
