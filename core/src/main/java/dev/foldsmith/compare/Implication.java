package dev.foldsmith.compare;

import dev.foldsmith.analysis.Bound;
import dev.foldsmith.analysis.Forms;
import dev.foldsmith.analysis.HostValues;
import dev.foldsmith.host.GraphHost;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Assumptions;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rewrite.Binding;
import dev.foldsmith.rewrite.Match;
import dev.foldsmith.rewrite.Plan;
import dev.foldsmith.rewrite.Site;
import dev.foldsmith.rewrite.SiteFinder;
import dev.foldsmith.rewrite.Step;
import dev.foldsmith.rewrite.Trace;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Decides whether one rule fires wherever another does. The general source is matched onto the specific one as onto any
 * host, with the specific's symbolic constants as constants; what is left over becomes a claim for the verifier.
 */
final class Implication {
    /** Commuted operands give many matches, and each may take a proof. */
    private static final int MATCHES = 8;

    enum Kind {
        HOLDS,
        FAILS,
        UNKNOWN
    }

    record Answer(Kind kind, String reason) {}

    private final Plan general;
    private final Claim specific;
    private final Function source;
    private final GraphHost host;
    private final Verifier verifier;

    private Answer answer = new Answer(
            Kind.FAILS, "its source needs instructions, flags, attributes, literals or assumes that the other's lacks");
    private int tried;

    private Implication(Plan general, Claim specific, Verifier verifier) {
        this.general = general;
        this.specific = specific;
        this.source = specific.pair().source().withoutDeadCode();
        this.host = new GraphHost(source, specific.pair().layout());
        this.verifier = verifier;
    }

    /** After a time-out, the question is asked again at halved widths. */
    static Answer decide(Rule general, Rule specific, Widths widths, Verifier verifier) {
        if (!OpenMask.in(specific.pair()).isEmpty()) {
            return OpenMask.in(general.pair()).isEmpty()
                    ? new Answer(Kind.FAILS, "it takes only one shuffle mask")
                    : new Answer(Kind.UNKNOWN, "two open masks would have to be compared");
        }
        Plan plan = new Plan(general);
        Answer answer = new Implication(
                        plan, specific.claim().substitute(Substitution.ofTypes(widths::resolve)), verifier)
                .decide();
        Widths at = widths;
        while (answer.kind() == Kind.UNKNOWN && !at.halved().equals(at)) {
            at = at.halved();
            Optional<Claim> narrow = specific.at(at);
            if (narrow.isPresent()) {
                answer = new Implication(plan, narrow.get(), verifier).decide();
            }
        }
        return answer;
    }

    private Answer decide() {
        Map<String, Value> symbols = new HashMap<>(host.originals());
        symbols.values()
                .removeIf(value -> !value.isConstant() || Graph.variables(value).isEmpty());
        HostValues values = new HostValues(host.function, symbols);
        for (Statement anchor : host.function.backwards()) {
            if (anchor.isLive() && SiteFinder.find(general, anchor, values, Trace.NONE, this::isLast)) {
                break;
            }
        }
        return answer;
    }

    private boolean isLast(Match match, Site site) {
        Answer found = match.bindings().stream()
                .map(lane -> check(lane, site))
                .filter(each -> each.kind() != Kind.HOLDS)
                .findFirst()
                .orElse(new Answer(Kind.HOLDS, ""));
        answer = answer.kind() == Kind.UNKNOWN && found.kind() == Kind.FAILS ? answer : found;
        return found.kind() == Kind.HOLDS || ++tried == MATCHES;
    }

    private Answer check(Binding lane, Site site) {
        Claim claim = general.at(lane.widths()).orElse(null);
        if (claim == null) {
            return new Answer(Kind.FAILS, "it does not apply at the widths " + lane.widths());
        }
        Substitution fromHost =
                Substitution.each((original, rebuilt) -> original instanceof Variable variable && !variable.constant()
                        ? host.originals().getOrDefault(variable.name(), rebuilt)
                        : rebuilt);
        Map<Variable, Value> bound = lane.bound();
        bound.replaceAll((variable, value) -> variable.constant() ? value : fromHost.apply(value));
        List<Value> given = new ArrayList<>(specific.conditions());
        given.addAll(fromHost.apply(site.known()));
        general.steps(Step.Limit.class).forEach(limit -> bind(limit, lane, given));
        if (!bound.keySet().containsAll(Graph.variables(claim.conditions()))) {
            return new Answer(Kind.FAILS, "its precondition names a variable that no match gives a value");
        }
        Substitution onto = Substitution.of(bound);
        List<Value> goals = new ArrayList<>(onto.apply(claim.conditions()));
        lane.equalities().forEach(each -> addEquality(onto.apply(lane.at(each.pattern())), each.host(), goals));
        goals.removeIf(goal -> given.stream().anyMatch(each -> Forms.isSameTree(each, goal)));
        if (goals.isEmpty()) {
            return new Answer(Kind.HOLDS, "");
        } else if (lane.match().lanes > 0 && goals.stream().anyMatch(goal -> !goal.isConstant())) {
            return new Answer(Kind.UNKNOWN, "a fact about each lane of a vector would have to be proved");
        }
        List<Value> inputs =
                bound.values().stream().filter(value -> !value.isConstant()).toList();
        Verdict verdict = verifier.verify(
                Obligation.of(specific.pair().withSource(source), given, inputs, goals), Effort.IMPLICATION, false);
        return switch (verdict.kind()) {
            case VALID, VALID_NOUNDEF -> new Answer(Kind.HOLDS, "");
            case INVALID ->
                new Answer(
                        Kind.FAILS,
                        "its precondition or one of its literals fails" + Obligation.describe(verdict, source));
            case UNKNOWN, UNSUPPORTED -> new Answer(Kind.UNKNOWN, verdict.reason());
        };
    }

    /** A free bound takes the other rule's bound of the same kind, or else the tightest that any analysis could give. */
    private static void bind(Step.Limit limit, Binding lane, List<Value> given) {
        Bound mine = limit.bound();
        Value value = Substitution.of(lane.bound()).apply(lane.at(mine.value()));
        Value tightest = mine.kind() == Bound.Kind.ZEROS
                ? Instruction.not(value)
                : Instruction.of(Op.ADD, value, Literal.of(value.type().scalar(), mine.gap()));
        if (lane.at(limit.symbol()) instanceof Variable symbol && value.type().equals(symbol.type())) {
            Value chosen = given.stream()
                    .flatMap(condition -> Bound.of(condition).stream())
                    .filter(theirs -> theirs.kind() == mine.kind()
                            && theirs.gap() == mine.gap()
                            && Forms.isSameTree(theirs.value(), value))
                    .map(Bound::limit)
                    .findFirst()
                    .orElse(tightest);
            lane.bound().putIfAbsent(symbol, chosen);
        }
    }

    private static void addEquality(Value one, Value other, List<Value> goals) {
        if (!Forms.isSameTree(one, other)) {
            goals.add(one.type().scalar().isNumber() ? Assumptions.same(one, other) : Literal.FALSE);
        }
    }
}
