package dev.foldsmith.family;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.proof.Witness;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.search.Candidate;
import dev.foldsmith.search.Sameness;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.verify.Prover;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Exchanges operations in a rule's source, and looks for the target that goes with each result:
 *
 * <pre>{@code (x <u y) & z ... becomes (x >=u y) | z ..., (x <s y) & z ..., (x <u y) ? z : false ...}</pre>
 *
 * Three ways are tried, the cheapest first: the rule's own target under the same exchange, a few {@link Edits} to it, and
 * {@link Relearning}. Every bound is a count, so the family does not depend on the machine's speed.
 */
public final class Relatives {
    /** More would not be read, and each costs a proof. */
    private static final int MAX_MEMBERS = 16;

    /** A report names the first few false relatives. The later ones are the less obvious. */
    private static final int MAX_FALSE = 3;

    /** Learning costs about as much as the lead's own constants did. */
    private static final int MAX_RELEARNED = 3;

    /** Several targets may fit the instance's constants by chance, and only one the symbols. */
    private static final int TARGETS_TRIED = 4;

    private final Rule lead;
    private final Prover prover;
    private final Screen screen;
    private final Polish polish;
    private final Edits edits;
    private final @Nullable Sieve sieve;
    private final List<Candidate> members = new ArrayList<>();
    private final List<Candidate> guesses = new ArrayList<>();
    private final Map<String, Candidate> naive = new LinkedHashMap<>();
    /** The exchanges whose member leaves out the instance's constants, so that a second one may serve those. */
    private final List<Exchange> halfCovered = new ArrayList<>();

    private final Set<String> seen = new HashSet<>();
    private final Set<String> ids = new HashSet<>();
    private int relearned;

    private Relatives(Rule lead, Prover prover) {
        this.lead = lead;
        this.prover = prover;
        this.screen = new Screen(lead, prover);
        this.polish = new Polish(lead, screen);
        this.edits = new Edits(lead.source().variables());
        this.sieve = Sieve.suits(lead) ? new Sieve(lead) : null;
    }

    /** The likely members, then the obvious relatives that look false. What is found by the deadline is handed in. */
    public static List<Candidate> propose(Rule lead, Prover prover, Deadline deadline) {
        Relatives relatives = new Relatives(lead, prover);
        deadline.runWhileItLasts(relatives::search);
        return Stream.concat(
                        relatives.members.stream(),
                        relatives.naive.values().stream().limit(MAX_FALSE))
                .toList();
    }

    private void search() {
        isNew(lead.source());
        Exchange.of(lead.source()).forEach(this::relate);
        relearn();
        combine(Relatives::conjugate);
        boolean logical =
                lead.source().has(node -> Logic.of(node).filter(Logic::logical).isPresent());
        combine(_ -> logical ? Exchange.BITWISE : Exchange.LOGICAL);
        halfCovered.forEach(exchange -> edited(exchanged(lead, exchange), exchange));
        relearn();
        close();
    }

    private static Exchange conjugate(Rule member) {
        return member.source().result().flatMap(Logic::of).isPresent() ? Exchange.DUAL : Exchange.INVERSE;
    }

    /** Fills the gaps that two exchanges leave: with a maximum of each shift and a minimum of one, the other's minimum is due. */
    private void close() {
        int before = members.size();
        combine(_ -> Exchange.MIRRORED);
        combine(_ -> Exchange.SIGNED);
        if (members.size() > before) {
            combine(Relatives::conjugate);
        }
    }

    /** The guesses that would mend a false relative go first. */
    private void relearn() {
        guesses.sort(Comparator.comparing(guess -> !naive.containsKey(guess.change())));
        for (Candidate guess : guesses) {
            if (hasRoom() && relearned < MAX_RELEARNED && !screen.isCovered(guess.rule())) {
                relearned++;
                Relearning.of(guess.rule(), prover)
                        .filter(screen::passes)
                        .flatMap(polish::of)
                        .ifPresent(rule -> add(rule, guess.change()));
            }
        }
        guesses.clear();
    }

    /** Takes each member so far through a second exchange, which needs no search. */
    private void combine(java.util.function.Function<Rule, Exchange> second) {
        for (Candidate member : List.copyOf(members)) {
            Exchange exchange = second.apply(member.rule());
            Function source = exchanged(member.rule(), exchange);
            if (hasRoom()
                    && !member.change().contains(exchange.label())
                    && !Canonical.isIdler(source, lead.source())
                    && !screen.isCovered(rule(
                            member.rule(),
                            source,
                            member.rule().target(),
                            member.rule().conditions()))) {
                derived(member.rule(), source, exchange)
                        .ifPresent(rule -> add(rule, member.change() + ", " + exchange.label()));
            }
        }
    }

    private boolean hasRoom() {
        return members.size() + 1 < MAX_MEMBERS;
    }

    private static Function exchanged(Rule rule, Exchange exchange) {
        return Substitution.constantsRight().apply(exchange.running(rule.source()));
    }

    private boolean isNew(Function source) {
        return seen.add(new Printer(lead.pair().layout()).add("src", source).toString());
    }

    private void relate(Exchange exchange) {
        Function source = exchanged(lead, exchange);
        if (!hasRoom() || !isNew(source) || Canonical.isIdler(source, lead.source())) {
            return;
        }
        Rule bare = rule(lead, source, lead.target(), facts());
        if (screen.isCovered(bare)) {
            return;
        }
        Optional<Rule> derived = derived(lead, source, exchange)
                .or(() -> reordered(source, exchange))
                .or(() -> guarded(source, exchange));
        derived.ifPresent(rule -> add(rule, exchange.label()));
        if (derived.isEmpty()) {
            exchange.obvious(lead, source)
                    .filter(guess -> guess.at(guess.instanceWidths())
                            .filter(Prover::looksWrong)
                            .isPresent())
                    .ifPresent(guess -> naive.put(exchange.label(), new Candidate(guess, exchange.label())));
        }
        if (derived.isEmpty()) {
            edited(source, exchange);
        } else if (!screen.isCovered(bare)) {
            halfCovered.add(exchange);
        }
    }

    /** A signed twin may fail for one constant alone, since {@code SMIN / -1} and {@code -SMIN} overflow. */
    private Optional<Rule> guarded(Function source, Exchange exchange) {
        return exchange.obvious(lead, source).filter(_ -> exchange == Exchange.SIGNED).stream()
                .flatMap(twin -> twin.constants().stream()
                        .filter(constant -> constant.type().isInteger())
                        .flatMap(constant -> Stream.<Value>of(
                                        Literal.of(constant.type(), -1),
                                        new Value.Sized(Value.Sized.Kind.SMIN, constant.type(), constant.type()))
                                .map(edge -> twin.withClaim(twin.claim()
                                        .given(List.of(Instruction.compare(Relation.NE, constant, edge)))))))
                .filter(Witness::keepsInstance)
                .flatMap(rule -> settled(rule).stream())
                .findFirst();
    }

    /** A mirrored source often means what the lead's does once two constants trade places, as the bounds of a clamp do. */
    private Optional<Rule> reordered(Function source, Exchange exchange) {
        List<Variable> bounds =
                source.instructions(node -> Opcodes.isExtremum(node.op()) && !node.isConstant()).stream()
                        .map(node -> node.operand(1))
                        .filter(lead.constants()::contains)
                        .map(Variable.class::cast)
                        .distinct()
                        .toList();
        if (exchange != Exchange.MIRRORED
                || bounds.size() != 2
                || !bounds.getFirst().type().equals(bounds.getLast().type())) {
            return Optional.empty();
        }
        Function traded = Substitution.of(
                        Map.of(bounds.getFirst(), bounds.getLast(), bounds.getLast(), bounds.getFirst()))
                .apply(source)
                .withParameters(source.parameters());
        return settled(rule(lead, traded, lead.target(), lead.conditions()));
    }

    /** The parent's target and conditions, as they are or under the same exchange. */
    private Optional<Rule> derived(Rule parent, Function source, Exchange exchange) {
        List<List<Value>> preconditions = preconditions(parent, List.of(exchange));
        return distinct(targets(parent, exchange))
                .flatMap(target -> preconditions.stream().map(conditions -> rule(parent, source, target, conditions)))
                .flatMap(rule -> settled(rule).stream())
                .findFirst();
    }

    private static List<Function> targets(Rule parent, Exchange exchange) {
        Function target = parent.target();
        List<Function> plain = exchange.respells()
                ? List.of(exchange.running(target), target)
                : exchange.rootOnly()
                        ? List.of(target)
                        : List.of(exchange.everywhere().apply(target), exchange.running(target), target);
        List<Function> negated = plain.stream()
                .filter(each -> !each.has(node -> !node.op().isPure() && node.op() != Op.RET && node.op() != Op.LOAD))
                .flatMap(each -> each.result().flatMap(Logic::negation).map(result -> returning(each, result)).stream())
                .toList();
        return exchange.rootOnly()
                ? (negated.isEmpty() ? List.of(exchange.running(target)) : negated)
                : Stream.concat(plain.stream(), negated.reversed().stream()).toList();
    }

    private Stream<Function> distinct(List<Function> targets) {
        Set<String> texts = new HashSet<>();
        return targets.stream()
                .map(Function::withoutDeadCode)
                .filter(target -> texts.add(
                        new Printer(lead.pair().layout()).add("tgt", target).toString()));
    }

    /** No conditions at all come first, since the relative may need none. */
    private static List<List<Value>> preconditions(Rule parent, List<Exchange> exchanges) {
        List<List<Value>> all = new ArrayList<>(List.of(List.of(), parent.conditions()));
        exchanges.forEach(exchange -> all.add(exchange.conditions(parent)));
        return all.stream().distinct().toList();
    }

    private List<Value> facts() {
        return lead.conditions().stream()
                .filter(condition -> !condition.isConstant())
                .toList();
    }

    /** Looks for a target with the instance's constants. One that holds only for those is kept for the learner. */
    private void edited(Function source, Exchange exchange) {
        if (sieve == null || !hasRoom() || !exchange.isSearched() || sieve.isIdler(source)) {
            return;
        }
        Value result = source.result().orElseThrow();
        List<Value> models = distinct(Stream.concat(targets(lead, exchange).stream(), Stream.of(lead.target()))
                        .toList())
                .map(target -> target.result().orElseThrow())
                .toList();
        List<Value> near = new ArrayList<>(plain(result));
        near.addAll(models);
        models.forEach(model -> near.addAll(edits.of(model, 1)));
        List<Value> fitting = sieve.pass(result, near, TARGETS_TRIED);
        if (!fitting.isEmpty() && fitting.getFirst().isConstant()) {
            fitting = fitting.stream().filter(Value::isConstant).toList();
        } else if (fitting.isEmpty()) {
            fitting = sieve.pass(result, edits.of(lead.target().result().orElseThrow(), 2), TARGETS_TRIED);
        }
        List<Rule> shapes = fitting.stream()
                .map(target -> rule(
                        lead, source, Substitution.constantsRight().apply(returning(lead.target(), target)), facts()))
                .filter(rule -> screen.isAlike(rule)
                        && Sameness.of(rule.atInstance().pair()).isEmpty())
                .sorted(Comparator.comparingInt(rule -> rule.target().size()))
                .toList();
        List<List<Value>> preconditions = preconditions(lead, List.of(exchange, Exchange.MIRRORED, Exchange.SIGNED));
        Optional<Rule> found = preconditions.stream()
                .flatMap(conditions -> shapes.stream()
                        .filter(shape -> shape.target().size()
                                == shapes.getFirst().target().size())
                        .map(shape -> shape.withClaim(new Claim(shape.pair(), conditions))))
                .filter(Witness::keepsInstance)
                .flatMap(rule -> settled(rule).stream())
                .findFirst();
        found.ifPresent(rule -> add(rule, exchange.label()));
        if (found.isEmpty() && !shapes.isEmpty() && Relearning.suits(shapes.getFirst())) {
            guesses.add(new Candidate(Canonical.forLearning(shapes.getFirst()), exchange.label()));
        }
    }

    /** The targets that need no new instruction: a small number, an input, or a part of the source. */
    private static List<Value> plain(Value source) {
        Stream<Value> numbers = source.type().isInteger()
                ? Stream.of(0, -1, 1).map(number -> Logic.number(source.type(), number))
                : Stream.empty();
        return Stream.concat(
                        numbers,
                        Graph.values(List.of(source)).stream()
                                .filter(part -> part.type().equals(source.type()) && !part.equals(source)))
                .distinct()
                .toList();
    }

    /** The guess in canonical form, with its target's flags if they hold, unless it fails or adds nothing. */
    private Optional<Rule> settled(Rule guess) {
        Function bare = Substitution.ofInstructions(node -> node.isConstant() ? node : node.withFlags(Set.of()))
                .apply(guess.target());
        Rule unflagged = guess.withPair(guess.pair().withTarget(bare));
        boolean flagged =
                guess.target().has(node -> !node.isConstant() && !node.flags().isEmpty());
        if (!screen.passes(flagged ? unflagged : guess)) {
            return Optional.empty();
        }
        return Screen.withWitness(flagged && !screen.passes(guess) ? unflagged : guess)
                .filter(rule -> !screen.isCovered(rule))
                .flatMap(rule -> Canonical.forms(rule).stream()
                        .filter(form -> Canonical.holds(form.source(), lead.source())
                                && Witness.keepsInstance(form)
                                && screen.passes(form))
                        .findFirst())
                .flatMap(polish::of);
    }

    private void add(Rule member, String relation) {
        if (!ids.add(member.id())) {
            return;
        }
        members.add(new Candidate(member, relation));
        naive.remove(relation);
        screen.admit(member);
    }

    private static Function returning(Function model, Value result) {
        return Function.returning(model.parameters(), List.of(), result);
    }

    private static Rule rule(Rule parent, Function source, Function target, List<Value> conditions) {
        return parent.withClaim(new Claim(new Pair(source, target, parent.pair().layout()), conditions));
    }
}
