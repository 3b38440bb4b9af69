package dev.foldsmith.rewrite;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.analysis.Analysis;
import dev.foldsmith.analysis.HostValues;
import dev.foldsmith.host.HostBlock;
import dev.foldsmith.host.HostFunction;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Interprets the steps that find where a rule's source lies, such that replacing it is safe where its conditions hold. */
public final class SiteFinder {
    /** How many statements a search along a block looks at. */
    static final int WINDOW = 128;

    private final Plan plan;
    private final Function source;
    private final HostFunction function;
    private final Statement anchor;
    private final Match match;
    private final BiPredicate<Match, Site> accept;

    private SiteFinder(Statement anchor, Match match, BiPredicate<Match, Site> accept) {
        this.plan = match.plan;
        this.source = plan.source;
        this.function = match.values.function;
        this.anchor = anchor;
        this.match = match;
        this.accept = accept;
    }

    /** Offers each site until one is accepted. The match is valid only during the offer. */
    public static boolean find(
            Plan plan, Statement anchor, HostValues values, Trace trace, BiPredicate<Match, Site> accept) {
        Instruction root = plan.laneWise ? anchor.instruction() : null;
        int lanes = root != null && root.type() instanceof Type.Vector vector ? vector.lanes() : 0;
        return anchor.apparentOp() == plan.anchor.op()
                && new SiteFinder(anchor, new Match(plan, values, lanes, trace), accept)
                        .from(0, new Site(anchor, anchor, Set.of(), List.of(), null, List.of()));
    }

    private boolean from(int index, Site site) {
        if (!(plan.steps.get(index) instanceof Step.OfSite step)) {
            return accept.test(match, site);
        }
        match.trace.step(match, index);
        Predicate<Site> then = changed -> from(index + 1, changed);
        BooleanSupplier next = () -> from(index + 1, site);
        return switch (step) {
            case Step.Bind _ ->
                anchor.is(plan.anchor.op())
                        && switch (plan.shape) {
                            case EXPRESSION -> expression(then);
                            case SEQUENCE -> sequence(then);
                            case REGION -> region(then);
                        };
            case Step.Lacks(String attribute) -> !function.has(attribute) && next.getAsBoolean();
            case Step.DefaultFloats _ -> function.defaultFloats && next.getAsBoolean();
            case Step.SameLayout(boolean ofStack) ->
                (ofStack
                                ? function.module.hasDefaultStack()
                                : plan.rule.pair().layout().equals(function.module.layout))
                        && next.getAsBoolean();
            case Step.Assume(Value condition) ->
                site.known().stream().anyMatch(known -> match.value(condition, known, next));
            case Step.NoWriteBetween(Instruction load) ->
                match.hits(load::equals).stream().allMatch(this::isFresh) && next.getAsBoolean();
            case Step.Distinct(Instruction one, Instruction other) ->
                Collections.disjoint(match.hits(one::equals), match.hits(other::equals)) && next.getAsBoolean();
            case Step.Choice choice -> choose(choice, site, then);
            case Step.OneUse(Set<Instruction> nodes) -> doom(nodes, site, then);
            case Step.AtHand(Variable input) -> isAtHand(input, site) && next.getAsBoolean();
            case Step.InOrder _ -> keepsOrder(site) && keepsExitOrder(site) && next.getAsBoolean();
            case Step.Promise(Parameter parameter) ->
                new Signature(match, site).keeps(parameter) && next.getAsBoolean();
            case Step.MayRead(Value.Global global) -> function.mayRead(global) && next.getAsBoolean();
            case Step.Returned _ -> new Signature(match, site).isReturned() && next.getAsBoolean();
        };
    }

    /** The site of a match that starts to run at a statement. */
    private Site site(
            Statement start,
            Statement place,
            @Nullable Statement root,
            List<HostBlock> inner,
            @Nullable HostBlock exit) {
        Set<Statement> doomed = root == null ? Set.of() : Set.of(root);
        return new Site(place, root, doomed, inner, exit, match.values.knownAt(start));
    }

    private boolean expression(Predicate<Site> next) {
        return anchor.name != null
                && match.statement(plan.anchor, anchor, () -> next.test(site(anchor, anchor, anchor, List.of(), null)));
    }

    private boolean isFresh(Statement load) {
        return anchor.backwards()
                .limit(WINDOW)
                .takeWhile(each -> !each.mayWrite())
                .anyMatch(load::equals);
    }

    private boolean sequence(Predicate<Site> next) {
        List<Instruction> wanted = Plan.accesses(source.blocks().getFirst());
        List<Statement> run = accesses(wanted.size());
        return inOrder(
                wanted,
                run,
                () -> result(source.result().orElse(null), near(), root -> {
                    Statement place = root != null && anchor.precedes(root) ? root : anchor;
                    return (root == null || (root.block == anchor.block && isUsedOnlyAfter(root, place)))
                            && next.test(site(run.getFirst(), place, root, List.of(), null));
                }));
    }

    /** Users that go with the match don't count. */
    private boolean isUsedOnlyAfter(Statement root, Statement place) {
        List<Statement> going =
                match.hits(plan.steps(Step.OneUse.class).getFirst().nodes()::contains);
        return function.users(root).stream()
                .allMatch(user -> place.precedes(user) || user.isPhi() || going.contains(user));
    }

    /** The last few statements that touch memory, up to and with the anchor. */
    private List<Statement> accesses(int count) {
        return anchor.backwards()
                .limit(WINDOW)
                .filter(Statement::touchesMemory)
                .limit(count)
                .toList()
                .reversed();
    }

    /** The statements after the anchor up to the next memory access, then those before it. */
    private List<Statement> near() {
        Stream<Statement> after = anchor.onwards().skip(1).limit(WINDOW).takeWhile(each -> !each.touchesMemory());
        return Stream.concat(after, anchor.backwards().skip(1))
                .limit(2 * WINDOW)
                .toList();
    }

    private boolean inOrder(List<Instruction> wanted, List<Statement> run, BooleanSupplier next) {
        return wanted.size() == run.size()
                && Match.each(wanted.size(), (i, rest) -> match.statement(wanted.get(i), run.get(i), rest), next);
    }

    /** Continues with the statement that gives the source's result, or with none where no instruction gives it. */
    private boolean result(@Nullable Value result, List<Statement> candidates, Predicate<@Nullable Statement> next) {
        if (!(result instanceof Instruction wanted) || wanted.isConstant()) {
            return next.test(null);
        }
        Statement matched = match.hit(wanted);
        if (matched != null) {
            return matched.name != null && next.test(matched);
        }
        return candidates.stream()
                .anyMatch(root -> root.name != null && match.statement(wanted, root, () -> next.test(root)));
    }

    /** Where only the target returns, no match shows that the host returns the same type. */
    private boolean region(Predicate<Site> next) {
        Block entry = source.blocks().getFirst();
        List<Instruction> wanted = Plan.accesses(entry);
        List<Statement> run = accesses(wanted.size());
        Statement start = run.isEmpty() ? anchor : run.getFirst();
        match.blocks.put(entry.label(), anchor.block);
        return (source.has(Op.RET) || !plan.rule.target().has(Op.RET))
                && anchor.backwards().skip(1).limit(1).noneMatch(Statement::isTerminalCall)
                && match.statement(
                        plan.anchor, anchor, () -> inOrder(wanted, run, () -> blocks(1, start, null, null, next)));
    }

    /** Matches the source's blocks from an index on. A branch has already bound each when its turn comes. */
    private boolean blocks(
            int index, Statement start, @Nullable HostBlock exit, @Nullable Statement root, Predicate<Site> next) {
        if (index == source.blocks().size()) {
            List<HostBlock> inner = source.blocks().stream()
                    .skip(1)
                    .map(this::hostOf)
                    .filter(block -> block != exit)
                    .toList();
            return isClosedRegion(exit) && next.test(site(start, anchor, root, inner, exit));
        }
        Block block = source.blocks().get(index);
        List<Statement> statements = hostOf(block).statements().limit(WINDOW).toList();
        List<Instruction> wanted = block.instructions().stream()
                .filter(each -> each.op() == Op.LOAD || each.op().hasEffect())
                .toList();
        List<Statement> effects = statements.stream()
                .filter(each -> each.touchesMemory() || !each.isRemovable())
                .toList();
        if (inOrder(wanted, effects, () -> blocks(index + 1, start, exit, root, next))) {
            return true;
        }
        int count = wanted.size() - 1;
        Value result = block.terminator().operands().stream().findFirst().orElse(null);
        Predicate<@Nullable Statement> leaving = found ->
                (found == null || found.block == hostOf(block)) && blocks(index + 1, start, hostOf(block), found, next);
        return block.terminator().op() == Op.RET
                && source.blocks().stream()
                        .allMatch(each -> each == block || each.terminator().op() != Op.RET)
                && plan.rule.target().has(Op.RET)
                && effects.size() >= count
                && inOrder(
                        wanted.subList(0, count), effects.subList(0, count), () -> result(result, statements, leaving));
    }

    private HostBlock hostOf(Block block) {
        return requireNonNull(match.blocks.get(block.label()));
    }

    /** Whether control enters only through the first block, and each instruction that depends on its place is in it. */
    private boolean isClosedRegion(@Nullable HostBlock exit) {
        Collection<HostBlock> region = match.blocks.values();
        for (Block block : source.blocks()) {
            HostBlock host = hostOf(block);
            if (host != anchor.block
                    && (!region.containsAll(host.predecessors) || (exit != null && host.predecessors.contains(exit)))) {
                return false;
            }
            for (Match.Hit hit : match.hits) {
                Instruction pattern = hit.pattern();
                HostBlock found = hit.statement().block;
                boolean above = found == anchor.block || !region.contains(found);
                boolean placed = found == host || (pattern.op().isPure() && (above || !Analysis.mayTrap(pattern)));
                if (!placed && block.instructions().contains(pattern)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean choose(Step.Choice choice, Site site, Predicate<Site> next) {
        List<Statement> choosing = match.hits(choice.node()::equals).stream()
                .filter(host -> host.is(choice::isMadeBy))
                .toList();
        boolean shows = choosing.stream().anyMatch(host -> host != site.root());
        return choosing.stream()
                        .allMatch(host -> host.block == anchor.block
                                || match.blocks.containsValue(host.block)
                                || isOverwritten(choice.node()))
                && next.test(shows ? site.dooming(match.hits(choice.readers()::contains)) : site);
    }

    /** Dead code that uses a doomed value is doomed with it. */
    private boolean doom(Set<Instruction> nodes, Site before, Predicate<Site> next) {
        Site site = before.dooming(match.hits(nodes::contains));
        match.hits(_ -> true).stream().filter(each -> each.block == site.exit()).forEach(site.doomed()::add);
        site.inner().forEach(block -> block.statements().forEach(site.doomed()::add));
        Deque<Statement> open = new ArrayDeque<>(site.doomed());
        while (!open.isEmpty()) {
            Statement statement = open.pop();
            for (Statement user : statement == site.root() ? Set.<Statement>of() : function.users(statement)) {
                if (site.doomed().add(user)) {
                    if (user.isLive() || user.feedsAssume()) {
                        return false;
                    }
                    open.push(user);
                }
            }
        }
        return next.test(site);
    }

    private boolean isAtHand(Variable input, Site site) {
        Value host = match.bound.get(input);
        return host == null
                || Graph.inputs(host).stream()
                        .map(function::statement)
                        .allMatch(each -> each == null || site.offers(each));
    }

    /** Whether the source starts by storing a scalar over the whole of a stack slot. */
    private boolean isOverwritten(Instruction slot) {
        Instruction first =
                Plan.accesses(source.blocks().getFirst()).stream().findFirst().orElse(slot);
        Statement store = match.hit(first);
        if (slot.op() != Op.ALLOCA || first.op() != Op.STORE || first.operand(1) != slot || store == null) {
            return false;
        }
        Type stored = requireNonNull(store.instruction()).operand(0).type();
        return stored.leaves().equals(List.of(stored))
                && slot.operand(0) instanceof Literal size
                && size.is(plan.rule.pair().layout().bits(stored) / 8);
    }

    /** A call may not return, so nothing that can trap may get ahead of one. */
    private boolean keepsOrder(Site site) {
        for (Block block : source.blocks()) {
            List<Instruction> trapping = new ArrayList<>();
            for (Instruction pattern : block.instructions()) {
                Statement call = pattern.op() == Op.CALL ? match.hit(pattern) : null;
                if (call != null) {
                    boolean late =
                            trapping.stream().map(match::hit).anyMatch(host -> host != null && !host.precedes(call));
                    if (late || (call.block == anchor.block && !isHarmless(call.onwards(), site.place(), site))) {
                        return false;
                    }
                }
                if (Analysis.mayTrap(pattern) && pattern.op() != Op.ASSUME) {
                    trapping.add(pattern);
                }
            }
        }
        return true;
    }

    /** All that the match takes from an exit block must be sure to run, and no phi may stay there. */
    private boolean keepsExitOrder(Site site) {
        HostBlock exit = site.exit();
        return exit == null
                || (exit.statements().takeWhile(Statement::isPhi).allMatch(site.doomed()::contains)
                        && match.hits(_ -> true).stream()
                                .allMatch(each -> each.block != exit || isHarmless(exit.statements(), each, site)));
    }

    /** Whether none of the statements that stay before one of them can trap or has an effect. */
    private static boolean isHarmless(Stream<Statement> statements, Statement end, Site site) {
        return statements
                .takeWhile(each -> each != end)
                .allMatch(each -> site.doomed().contains(each) || each.is(known -> !Analysis.mayTrap(known)));
    }
}
