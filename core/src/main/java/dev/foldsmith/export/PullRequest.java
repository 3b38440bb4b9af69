package dev.foldsmith.export;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.verify.Prover;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a pull request would hold of a family: the members that InstCombine lacks and would keep, and the pass that they go in. */
public final class PullRequest {
    final Map<Fold, Trial> trials = new LinkedHashMap<>();
    final Home home;
    final Title title;

    /** Each member that is left out, with the reason. */
    final List<String> omissions = new ArrayList<>();

    /** @throws Refusal where no member is left, or InstCombine would undo the lead */
    PullRequest(List<Fold> family, InstalledOpt opt, Prover prover) {
        Optional<String> first = Optional.empty();
        for (Fold fold : family) {
            Trial trial = Trial.of(fold, opt);
            if (fold == family.getFirst()) {
                first = trial.objection();
                if (trial.loop().isPresent()) {
                    break;
                }
            }
            trial.objection()
                    .or(() -> Degeneracy.of(fold, family.getFirst(), prover))
                    .ifPresentOrElse(
                            why -> omissions.add("`" + fold.summary() + "`: " + why), () -> trials.put(fold, trial));
        }
        if (trials.isEmpty()) {
            throw Refusal.cannot(0, first.orElseThrow());
        }
        dropUnwanted(Home.INSTCOMBINE);
        List<Fold> respelled = folds().stream()
                .filter(fold -> lead().root.op() == Op.ADD && fold.root.has(Flag.DISJOINT))
                .toList();
        boolean simplifies = folds().stream()
                .allMatch(fold -> respelled.contains(fold)
                        || (fold.root.op() == lead().root.op() && fitsInstSimplify(fold)));
        for (Fold fold : simplifies ? respelled : List.<Fold>of()) {
            trials.remove(fold);
            omissions.add("`" + fold.summary() + "`: InstSimplify is not told that an `or` is disjoint");
        }
        this.home = simplifies ? Home.INSTSIMPLIFY : Home.INSTCOMBINE;
        if (simplifies) {
            dropUnwanted(home);
        }
        this.title = Title.of(lead().rule);
    }

    /** A reviewer takes no list of widths beside a fold that needs none, and no copy of a fold for another spelling of its sums. */
    private void dropUnwanted(Home pass) {
        Fold lead = lead();
        int before = trials.size();
        for (Fold fold : new CppFunction(folds(), pass).folds) {
            boolean listed = lead.proved().everyWidth() && !fold.proved().everyWidth();
            if (listed
                    || (fold.source.has(node -> node.has(Flag.DISJOINT))
                            && !lead.source.has(node -> node.has(Flag.DISJOINT)))) {
                trials.remove(fold);
                omissions.add("`" + fold.summary() + "`: "
                        + (listed
                                ? "it is proved only at some widths"
                                : "its `or disjoint` would need a match of its own"));
            }
        }
        if (trials.size() < before) {
            // The members that a dropped one stood for are now printed.
            dropUnwanted(pass);
        }
    }

    List<Fold> folds() {
        return List.copyOf(trials.keySet());
    }

    Fold lead() {
        return folds().getFirst();
    }

    /** The members that the patch has. */
    public List<Rule> rules() {
        return folds().stream().map(fold -> fold.given).toList();
    }

    /** A sentence for each member that it lacks. */
    public List<String> omissions() {
        return List.copyOf(omissions);
    }

    /** It must make and change nothing, and need neither the root itself, nor its function, nor another round of simplifying. */
    private static boolean fitsInstSimplify(Fold fold) {
        if (!fold.created().isEmpty()
                || !fold.frozen.isEmpty()
                || !fold.isLenient()
                || fold.root.has(Flag.DISJOINT)
                || !fold.source.assumes().isEmpty()
                || fold.rule.pair().domain() != Pair.Domain.INTEGER
                || fold.source.has(Op.FREEZE)
                || Visitor.inInstSimplify(fold.root.op()).isEmpty()) {
            return false;
        }
        CppFunction function = new CppFunction(List.of(fold), Home.INSTSIMPLIFY);
        return !function.mentions("I") && !function.mentions("simplifyCmpInst");
    }

    String pass() {
        return home == Home.INSTSIMPLIFY ? "InstSimplify" : "InstCombine";
    }

    /** @param others the rest of the patch, which might fire first on a case and so make its CHECK lines wrong */
    TestFile tests(Title name, Rewriter others, InstalledOpt opt, Prover prover) {
        List<Fold> folds = folds();
        TestFile file = new TestFile(
                lead().rule.pair().layout(),
                folds.stream().anyMatch(fold -> fold.changeOfType().isPresent()),
                opt);
        List<Fold> printed = new CppFunction(folds, home).folds;
        List<String> prefixes =
                name.brief().ofMembers(folds.stream().map(fold -> fold.rule).toList());
        Rewriter family = Fold.rewriter(folds, home);
        trials.forEach((fold, trial) -> {
            if (printed.contains(fold)) {
                file.addSurvivors(
                        prefixes.get(folds.indexOf(fold)),
                        TestCases.of(
                                        fold,
                                        printed.subList(0, printed.indexOf(fold)),
                                        home,
                                        trial.left(),
                                        family,
                                        prover)
                                .stream()
                                .filter(each -> each.name().isEmpty()
                                        || others.count(
                                                        each.before(),
                                                        lead().rule.pair().layout())
                                                == 0)
                                .toList(),
                        family);
            }
        });
        return file;
    }
}
