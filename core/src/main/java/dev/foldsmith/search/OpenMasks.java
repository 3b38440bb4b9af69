package dev.foldsmith.search;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.MaskProof;
import dev.foldsmith.verify.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Lets a shuffle of the source have other masks: any mask that the target passes on, or in each lane the picks that give
 * the same result.
 *
 * <pre>{@code shufflevector(x, y, [0, 5]) + shufflevector(z, u, [0, 5]) => shufflevector(x + z, y + u, [0, 5])}</pre>
 *
 * holds for any mask in the place of {@code [0, 5]}.
 */
public final class OpenMasks {
    /** Each pick of each lane may take a proof. */
    private static final int MAX_PICKS = 2048;

    private final Rule rule;
    private final Instruction shuffle;
    private final boolean passedOn;
    private final Search search;
    private final int inputLanes;
    private boolean stuck;

    private OpenMasks(Rule rule, Instruction shuffle, boolean passedOn, Search search) {
        this.rule = rule;
        this.shuffle = shuffle;
        this.passedOn = passedOn;
        this.search = search;
        this.inputLanes = 2 * shuffle.operand(0).type().leaves().size();
    }

    /** The one opening that admits most. */
    public static List<Candidate> propose(Rule rule, Search search) {
        List<Instruction> shuffles = new ArrayList<>();
        for (Instruction each : rule.source().instructions().reversed()) {
            if (each.op() == Op.SHUFFLEVECTOR && shuffles.stream().noneMatch(other -> hasMaskOf(each, other))) {
                shuffles.add(each);
            }
        }
        return shuffles.stream()
                .flatMap(shuffle -> Stream.of(true, false)
                        .filter(passedOn -> !passedOn || rule.target().has(each -> hasMaskOf(each, shuffle)))
                        .flatMap(passedOn -> new OpenMasks(rule, shuffle, passedOn, search).open().stream()))
                .max(Comparator.comparingInt(open -> OpenMask.in(open.pair()).getFirst().picks().stream()
                        .mapToInt(List::size)
                        .sum()))
                .map(open -> new Candidate(open, "a shuffle's mask became M"))
                .stream()
                .toList();
    }

    private static boolean hasMaskOf(Instruction one, Instruction shuffle) {
        return one.op() == Op.SHUFFLEVECTOR
                && one.detail().equals(shuffle.detail())
                && one.operand(0).type().leaves().size()
                        == shuffle.operand(0).type().leaves().size();
    }

    private Optional<Rule> open() {
        List<Integer> own = shuffle.numbers();
        List<List<Integer>> picks =
                Stream.<List<Integer>>generate(ArrayList::new).limit(own.size()).toList();
        if (own.size() * inputLanes > MAX_PICKS || !MaskProof.suits(with(rule.pair(), new OpenMask(own, picks)))) {
            return Optional.empty();
        }
        Widths widths = rule.evidence().proved().stream().findFirst().orElse(rule.instanceWidths());
        Claim claim = rule.at(widths).orElseThrow();
        for (int pick = 0; pick < inputLanes && !stuck; pick++) {
            boolean everywhere = holds(claim, Collections.nCopies(own.size(), pick));
            for (int lane = 0; lane < own.size() && !stuck; lane++) {
                List<Integer> mask = new ArrayList<>(own);
                if (mask.set(lane, pick) == pick || everywhere || holds(claim, mask)) {
                    picks.get(lane).add(pick);
                }
            }
        }
        return Optional.of(rule.changed(new Claim(with(rule.pair(), new OpenMask(own, picks)), rule.conditions())))
                .filter(open -> !stuck && search.provesInPlaceOf(open, rule));
    }

    private boolean holds(Claim claim, List<Integer> mask) {
        Claim closed = claim.withPair(with(claim.pair(), new Detail.Numbers(mask)));
        Verdict verdict = search.prover().verify(closed, Effort.GLANCE, false);
        stuck |= !search.hasTime() || (!verdict.holds() && verdict.kind() != Verdict.Kind.INVALID);
        return verdict.holds();
    }

    private Pair with(Pair pair, Detail mask) {
        return new Pair(with(pair.source(), mask), passedOn ? with(pair.target(), mask) : pair.target(), pair.layout());
    }

    private Function with(Function function, Detail mask) {
        return Substitution.ofInstructions(each -> hasMaskOf(each, shuffle) ? each.withDetail(mask) : each)
                .apply(function);
    }
}
