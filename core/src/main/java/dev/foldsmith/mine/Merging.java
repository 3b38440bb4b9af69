package dev.foldsmith.mine;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.compare.Generality;
import dev.foldsmith.host.GraphHost;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes one finding of folds that a reviewer would take for one. */
final class Merging {
    private Merging() {}

    /** A fold that another implies goes, and those that differ only in constants, widths and facts become one family. */
    static List<Fold> merged(List<Fold> folds, Verifier verifier) {
        Map<String, Fold> byShape = new LinkedHashMap<>();
        for (Fold fold : withoutImplied(folds, verifier)) {
            byShape.merge(Shape.of(PairParser.parse(fold.pair()), fold.gain()), fold, Merging::joined);
        }
        return List.copyOf(byShape.values());
    }

    /** The rule with fewer conditions leads. */
    private static Fold joined(Fold one, Fold other) {
        boolean keeps = one.family().lead().conditions().size()
                <= other.family().lead().conditions().size();
        Fold first = keeps ? one : other;
        Map<String, Rule> members = new LinkedHashMap<>();
        Fold.members(List.of(first, keeps ? other : one)).forEach(rule -> members.putIfAbsent(rule.id(), rule));
        return new Fold(first.pair(), new Family(List.copyOf(members.values())), first.proof(), first.gain());
    }

    /** Of two folds that imply each other, the earlier stays. Only a rule that rewrites a fold's own pair can imply it. */
    private static List<Fold> withoutImplied(List<Fold> folds, Verifier verifier) {
        IdentityHashMap<Rule, Integer> owners = new IdentityHashMap<>();
        IntStream.range(0, folds.size())
                .forEach(index -> folds.get(index).family().members().forEach(rule -> owners.put(rule, index)));
        Rewriter rewriter = new Rewriter(Fold.members(folds), verifier);
        BitSet implied = new BitSet();
        for (int index = folds.size() - 1; index >= 0; index--) {
            Fold fold = folds.get(index);
            Rule lead = fold.family().lead();
            List<Rule> firing = new ArrayList<>();
            rewriter.matches(
                    new GraphHost(PairParser.parse(fold.pair()).source(), Layout.DEFAULT).function,
                    (rule, _) -> firing.add(rule));
            for (Rule rule : firing) {
                int other = requireNonNull(owners.get(rule));
                if (other != index
                        && folds.get(other).gain() == fold.gain()
                        && !implied.get(other)
                        && !implied.get(index)) {
                    implied.set(index, Generality.covers(rule, lead, lead.instanceWidths(), verifier));
                }
            }
        }
        return IntStream.range(0, folds.size())
                .filter(index -> !implied.get(index))
                .mapToObj(folds::get)
                .toList();
    }
}
