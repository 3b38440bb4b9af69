package dev.foldsmith.rewrite;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the ways in which a rule's source lies at one statement, such that replacing it is safe where its conditions hold. */
final class SiteFinder {
    /** How many statements a search along a block looks at. */
    static final int WINDOW = 128;

    private final Template template;
    private final Function source;
    private final HostFunction function;
    private final Statement anchor;
    private final Match match;
    private final BiPredicate<Match, Site> accept;

    private SiteFinder(Template template, Statement anchor, Match match, BiPredicate<Match, Site> accept) {
        this.template = template;
        this.source = template.source;
        this.function = match.values.function;
        this.anchor = anchor;
        this.match = match;
        this.accept = accept;
    }

    /** Offers each site until one is accepted. The match is valid only during the offer. */
    static boolean find(Template template, Statement anchor, HostValues values, BiPredicate<Match, Site> accept) {
        Instruction root = anchor.instruction();
        int lanes = template.laneWise && root != null && root.type() instanceof Type.Vector vector ? vector.lanes() : 0;
        SiteFinder finder = new SiteFinder(template, anchor, new Match(values, lanes), accept);
        return template.suits(values.function)
                && switch (template.shape) {
                    case EXPRESSION -> anchor.name != null && finder.expression();
                    case SEQUENCE -> finder.sequence();
                    case REGION -> finder.region();
                };
    }

    private boolean expression() {
        if (template.placeless) {
            return match.statement(
                    template.anchor,
                    anchor,
                    () -> accept.test(
                            match,
                            new Site(
                                    anchor,
                                    anchor,
                                    Set.of(anchor),
                                    List.of(),
                                    null,
                                    KnownConditions.at(anchor, match.values))));
        }
        return match.statement(
                template.anchor,
                anchor,
                () -> assumes(anchor, known -> loadsAreFresh() && offer(anchor, anchor, List.of(), null, known)));
    }

    /** Whether each matched load would read the same at the anchor. */
    private boolean loadsAreFresh() {
        Set<Statement> loads = new HashSet<>();
        match.hits.stream().filter(hit -> hit.pattern().op() == Op.LOAD).forEach(hit -> loads.add(hit.statement()));
        Statement each = anchor;
        for (int i = 0; !loads.isEmpty() && each != null && i < WINDOW && !each.mayWrite(); i++, each = each.previous) {
            loads.remove(each);
        }
        return loads.isEmpty();
    }

    private boolean sequence() {
        List<Instruction> wanted = Template.accesses(source.blocks().getFirst());
        List<Statement> run = accessesUpTo(anchor, wanted.size());
        return inOrder(
                wanted,
                run,
                () -> result(source.result().orElse(null), near(anchor), root -> {
                    Statement place = root != null && anchor.precedes(root) ? root : anchor;
                    return (root == null
                                    || (root.block == anchor.block
                                            && function.users(root).stream()
                                                    .allMatch(user ->
                                                            place.precedes(user) || user.isPhi() || isHit(user))))
                            && assumes(run.getFirst(), known -> offer(place, root, List.of(), null, known));
                }));
    }

    private boolean isHit(Statement statement) {
        return match.hits.stream()
                .anyMatch(hit -> hit.statement() == statement && template.tied.contains(hit.pattern()));
    }

    /** The last few statements that touch memory, up to and with the given one. */
    private static List<Statement> accessesUpTo(Statement last, int count) {
        List<Statement> run = new ArrayList<>();
        Statement each = last;
        for (int i = 0; each != null && run.size() < count && i < WINDOW; i++, each = each.previous) {
            if (each.touchesMemory()) {
                run.addFirst(each);
            }
        }
        return run;
    }

    /** The statements around one, with no other memory access in between. */
    private static List<Statement> near(Statement access) {
        List<Statement> near = new ArrayList<>();
        for (Statement each = access.next;
                each != null && near.size() < WINDOW && !each.touchesMemory();
                each = each.next) {
            near.add(each);
        }
        for (Statement each = access.previous; each != null && near.size() < 2 * WINDOW; each = each.previous) {
            near.add(each);
        }
        return near;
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

    private boolean region() {
        Block entry = source.blocks().getFirst();
        List<Instruction> wanted = Template.accesses(entry);
        List<Statement> run = accessesUpTo(anchor, wanted.size());
        match.blocks.put(entry.label(), anchor.block);
        return !function.module.takesBlockAddresses
                && (anchor.previous == null || !anchor.previous.isTerminalCall())
                && match.statement(
                        template.anchor,
                        anchor,
                        () -> inOrder(
                                wanted, run, () -> blocks(1, run.isEmpty() ? anchor : run.getFirst(), null, null)));
    }

    /** Matches the source's blocks from an index on. A branch has already bound each when its turn comes. */
    private boolean blocks(int index, Statement start, @Nullable HostBlock exit, @Nullable Statement root) {
        if (index == source.blocks().size()) {
            List<HostBlock> inner = source.blocks().stream()
                    .skip(1)
                    .map(this::hostOf)
                    .filter(block -> block != exit)
                    .toList();
            return isClosedRegion(exit) && assumes(start, known -> offer(anchor, root, inner, exit, known));
        }
        Block block = source.blocks().get(index);
        List<Statement> statements = new ArrayList<>();
        for (Statement each = hostOf(block).first; each != null && statements.size() < WINDOW; each = each.next) {
            statements.add(each);
        }
        List<Instruction> wanted = block.instructions().stream()
                .filter(each -> each.op() == Op.LOAD || each.op().hasEffect())
                .toList();
        List<Statement> effects = statements.stream()
                .filter(each -> each.touchesMemory() || !each.isRemovable())
                .toList();
        if (inOrder(wanted, effects, () -> blocks(index + 1, start, exit, root))) {
            return true;
        }
        int count = wanted.size() - 1;
        Value result = block.terminator().operands().stream().findFirst().orElse(null);
        return block.terminator().op() == Op.RET
                && source.instructions().stream()
                                .filter(each -> each.op() == Op.RET)
                                .count()
                        == 1
                && template.rule.target().has(Op.RET)
                && effects.size() >= count
                && inOrder(
                        wanted.subList(0, count),
                        effects.subList(0, count),
                        () -> result(
                                result,
                                statements,
                                found -> (found == null || found.block == hostOf(block))
                                        && blocks(index + 1, start, hostOf(block), found)));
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
                boolean placed = found == host || (pattern.op().isPure() && (above || !Template.mayTrap(pattern)));
                if (!placed && block.instructions().contains(pattern)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Matches each assume of the source's first block against a condition that is known at the start. */
    private boolean assumes(Statement start, Predicate<List<Value>> next) {
        List<Value> known = KnownConditions.at(start, match.values);
        List<Instruction> assumes = template.assumes;
        return Match.each(
                assumes.size(),
                (i, rest) -> known.stream()
                        .anyMatch(condition -> match.value(assumes.get(i).operand(0), condition, rest)),
                () -> next.test(known));
    }

    private boolean offer(
            Statement place,
            @Nullable Statement root,
            List<HostBlock> inner,
            @Nullable HostBlock exit,
            List<Value> known) {
        Set<Instruction> tied = tied(root);
        Set<Statement> doomed = new LinkedHashSet<>();
        for (Match.Hit hit : match.hits) {
            if (tied.contains(hit.pattern()) || hit.statement() == root || hit.statement().block == exit) {
                doomed.add(hit.statement());
            }
        }
        inner.forEach(block -> doomed.addAll(block.statements()));
        Site site = new Site(place, root, doomed, inner, exit, known);
        return hasNoOutsideUsers(site)
                && inputsAreAtHand(site)
                && choicesAreLocal()
                && keepsOrder(site)
                && new Signature(template, match, site).isKept()
                && accept.test(match, site);
    }

    /** The source's instructions whose matches must go: also those that depend on a choice that the host makes. */
    private Set<Instruction> tied(@Nullable Statement root) {
        Set<Instruction> tied = new HashSet<>(template.tied);
        match.hits.stream()
                .filter(hit -> hit.statement() != root && chooses(hit))
                .forEach(hit -> tied.add(hit.pattern()));
        for (Instruction each : source.instructions()) {
            if (each.operands().stream().anyMatch(tied::contains)) {
                tied.add(each);
            }
        }
        return tied;
    }

    private boolean chooses(Match.Hit hit) {
        return hit.statement().is(host -> template.choices.matter(hit.pattern(), host));
    }

    /** Dead code that uses a doomed value is doomed with it. */
    private boolean hasNoOutsideUsers(Site site) {
        Deque<Statement> open = new ArrayDeque<>(site.doomed());
        while (!open.isEmpty()) {
            Statement statement = open.pop();
            for (Statement user : statement == site.root() ? Set.<Statement>of() : function.users(statement)) {
                if (site.doomed().add(user)) {
                    if (user.live || user.feedsAssume) {
                        return false;
                    }
                    open.push(user);
                }
            }
        }
        return true;
    }

    private boolean inputsAreAtHand(Site site) {
        return match.bound.entrySet().stream()
                .filter(binding -> !binding.getKey().constant())
                .flatMap(binding -> Graph.inputs(binding.getValue()).stream())
                .map(function::statement)
                .allMatch(statement -> statement == null || site.offers(statement));
    }

    /** A choice or a stack slot above a loop keeps its value from one round to the next, which the target's would not. */
    private boolean choicesAreLocal() {
        return match.hits.stream().allMatch(hit -> {
            HostBlock block = hit.statement().block;
            Op op = hit.pattern().op();
            return (op != Op.FREEZE && op != Op.ALLOCA && !chooses(hit))
                    || block == anchor.block
                    || match.blocks.containsValue(block)
                    || isOverwritten(hit.pattern());
        });
    }

    /** Whether the source starts by storing a scalar over the whole of a stack slot. */
    private boolean isOverwritten(Instruction slot) {
        Instruction first = Template.accesses(source.blocks().getFirst()).stream()
                .findFirst()
                .orElse(slot);
        Statement store = match.hit(first);
        if (slot.op() != Op.ALLOCA || first.op() != Op.STORE || first.operand(1) != slot || store == null) {
            return false;
        }
        Type stored = requireNonNull(store.instruction()).operand(0).type();
        return stored.leaves().equals(List.of(stored))
                && slot.operand(0) instanceof Literal size
                && size.is(template.rule.pair().layout().bits(stored) / 8);
    }

    /**
     * The target runs at one place. A call may not return, so nothing that can trap may get ahead of one, and all that
     * the match takes from an exit block must be sure to run.
     */
    private boolean keepsOrder(Site site) {
        for (Block block : source.blocks()) {
            List<Instruction> trapping = new ArrayList<>();
            for (Instruction pattern : block.instructions()) {
                Statement call = pattern.op() == Op.CALL ? match.hit(pattern) : null;
                if (call != null) {
                    boolean late =
                            trapping.stream().map(match::hit).anyMatch(host -> host != null && !host.precedes(call));
                    if (late || (call.block == anchor.block && !isHarmless(call, site.place(), site))) {
                        return false;
                    }
                }
                if (Template.mayTrap(pattern) && pattern.op() != Op.ASSUME) {
                    trapping.add(pattern);
                }
            }
        }
        HostBlock exit = site.exit();
        return exit == null || keepsExitOrder(exit, site);
    }

    private boolean keepsExitOrder(HostBlock exit, Site site) {
        for (Statement each = exit.first; each != null && each.isPhi(); each = each.next) {
            if (!site.doomed().contains(each)) {
                return false;
            }
        }
        return match.hits.stream()
                .map(Match.Hit::statement)
                .filter(each -> each.block == exit)
                .allMatch(each -> isHarmless(exit.first, each, site));
    }

    /** Whether nothing that stays between two statements of a block can trap or has an effect. */
    private static boolean isHarmless(@Nullable Statement from, Statement to, Site site) {
        for (Statement each = from; each != null && each != to; each = each.next) {
            if (!site.doomed().contains(each) && !each.is(known -> !Template.mayTrap(known))) {
                return false;
            }
        }
        return true;
    }
}
