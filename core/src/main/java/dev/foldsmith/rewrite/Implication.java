package dev.foldsmith.rewrite;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Decides whether one rule fires wherever another does. The general source is matched onto the specific one as onto any
 * host, with the specific's symbolic constants as constants; what is left over becomes a claim for the verifier.
 */
final class Implication {
    private static final int NARROWEST = 4;
    private static final int MATCHES = 8;

    enum Kind {
        HOLDS,
        FAILS,
        UNKNOWN
    }

    record Answer(Kind kind, String reason) {}

    private final Template general;
    private final Claim specific;
    private final Function source;
    private final Verifier verifier;

    /** The specific source's value for each name in its text. */
    private final Map<String, Value> named = new HashMap<>();

    private Answer answer = new Answer(
            Kind.FAILS, "its source needs instructions, flags, attributes, literals or assumes that the other's lacks");
    private int tried;

    private Implication(Template general, Claim specific, Verifier verifier) {
        this.general = general;
        this.specific = specific;
        this.source = specific.pair().source().withoutDeadCode();
        this.verifier = verifier;
    }

    /** After a time-out, the question is asked again at halved widths. */
    static Answer decide(Rule general, Rule specific, Widths widths, Verifier verifier) {
        if (!OpenMask.in(specific.pair()).isEmpty()) {
            return OpenMask.in(general.pair()).isEmpty()
                    ? new Answer(Kind.FAILS, "it takes only one shuffle mask")
                    : new Answer(Kind.UNKNOWN, "two open masks would have to be compared");
        }
        Template template = new Template(general);
        Answer answer = new Implication(
                        template, specific.claim().substitute(Substitution.ofTypes(widths::resolve)), verifier)
                .decide();
        Widths at = widths;
        while (answer.kind() == Kind.UNKNOWN && !halved(at).equals(at)) {
            at = halved(at);
            Optional<Claim> narrow = specific.at(at);
            if (narrow.isPresent()) {
                answer = new Implication(template, narrow.get(), verifier).decide();
            }
        }
        return answer;
    }

    private static Widths halved(Widths widths) {
        return widths.map(type -> switch (type) {
            case Type.Int(int width) when width > NARROWEST -> new Type.Int(Math.max(NARROWEST, width / 2));
            case Type.Fp fp when fp.bits() > 16 -> fp.bits() > 32 ? Type.FLOAT : Type.HALF;
            default -> type;
        });
    }

    private Answer decide() {
        new HostModule(new Printer(specific.pair().layout()).add("src", source).toString()).edited(this::search);
        return answer;
    }

    private void search(HostFunction function) {
        for (int i = 0; i < source.parameters().size(); i++) {
            named.put(function.parameters.get(i), source.variables().get(i));
        }
        List<Statement> statements = function.backwards().stream()
                .sorted(Comparator.comparingInt(statement -> statement.order))
                .toList();
        for (int i = 0; i < statements.size(); i++) {
            String name = statements.get(i).name;
            if (name != null) {
                named.put(name, source.instructions().get(i));
            }
        }
        Map<String, Value> symbols = new HashMap<>(named);
        symbols.values()
                .removeIf(value ->
                        !value.isConstant() || Graph.variables(List.of(value)).isEmpty());
        HostValues values = new HostValues(function, symbols);
        for (Statement anchor : statements.reversed()) {
            if (anchor.live
                    && anchor.is(general.anchor.op())
                    && SiteFinder.find(general, anchor, values, this::isLast)) {
                return;
            }
        }
    }

    private boolean isLast(Match match, Site site) {
        Answer found = match.byLane().stream()
                .map(lane -> check(lane, site))
                .filter(each -> each.kind() != Kind.HOLDS)
                .findFirst()
                .orElse(new Answer(Kind.HOLDS, ""));
        answer = answer.kind() == Kind.UNKNOWN && found.kind() == Kind.FAILS ? answer : found;
        return found.kind() == Kind.HOLDS || ++tried == MATCHES;
    }

    private Answer check(Match match, Site site) {
        Widths widths = general.widths(match.types);
        Claim claim = general.at(widths).orElse(null);
        if (claim == null) {
            return new Answer(Kind.FAILS, "it does not apply at the widths " + widths);
        }
        Substitution fromHost =
                Substitution.each((original, rebuilt) -> original instanceof Variable variable && !variable.constant()
                        ? named.getOrDefault(variable.name(), rebuilt)
                        : rebuilt);
        Map<Variable, Value> bound = new HashMap<>();
        match.bound.forEach((variable, host) -> bound.put(
                variable.withType(variable.type().map(widths::resolve)),
                variable.constant() ? host : fromHost.apply(host)));
        List<Value> given = new ArrayList<>(specific.conditions());
        given.addAll(fromHost.apply(site.known()));
        bindLimits(claim, bound, given);
        if (!bound.keySet().containsAll(Graph.variables(claim.conditions()))) {
            return new Answer(Kind.FAILS, "its precondition names a variable that no match gives a value");
        }
        Substitution onto = Substitution.of(bound);
        List<Value> goals = new ArrayList<>(onto.apply(claim.conditions()));

        match.equalities.forEach(
                equality -> addEquality(onto.apply(general.at(widths, equality.pattern())), equality.host(), goals));
        goals.removeIf(goal -> given.stream().anyMatch(each -> Forms.isSameTree(each, goal)));
        if (goals.isEmpty()) {
            return new Answer(Kind.HOLDS, "");
        } else if (match.lanes > 0 && goals.stream().anyMatch(goal -> !goal.isConstant())) {
            return new Answer(Kind.UNKNOWN, "a fact about each lane of a vector would have to be proved");
        }
        List<Value> inputs =
                bound.values().stream().filter(value -> !value.isConstant()).toList();
        Verdict verdict = verifier.verify(
                Obligation.of(specific.pair().withSource(source), given, inputs, goals), Effort.IMPLICATION, false);
        return switch (verdict.kind()) {
            case VALID, VALID_NOUNDEF -> new Answer(Kind.HOLDS, "");
            case INVALID ->
                new Answer(Kind.FAILS, "its precondition or one of its literals fails" + Obligation.describe(verdict));
            case UNKNOWN, UNSUPPORTED -> new Answer(Kind.UNKNOWN, verdict.reason());
        };
    }

    /** A free bound takes the other rule's bound of the same kind, or else the tightest that any analysis could give. */
    private static void bindLimits(Claim claim, Map<Variable, Value> bound, List<Value> given) {
        List<Bound> theirs = given.stream()
                .flatMap(condition -> Bound.of(condition).stream())
                .toList();
        for (Bound mine : claim.conditions().stream()
                .flatMap(condition -> Bound.of(condition).stream())
                .toList()) {
            if (mine.limit() instanceof Variable symbol && !bound.containsKey(symbol)) {
                Value value = Substitution.of(bound).apply(mine.value());
                Value tightest = mine.kind() == Bound.Kind.ZEROS
                        ? Instruction.not(value)
                        : Instruction.of(Op.ADD, value, Literal.of(symbol.type(), mine.gap()));
                if (value.type().equals(symbol.type())) {
                    bound.put(
                            symbol,
                            theirs.stream()
                                    .filter(each -> each.kind() == mine.kind() && Forms.isSameTree(each.value(), value))
                                    .map(Bound::limit)
                                    .findFirst()
                                    .orElse(tightest));
                }
            }
        }
    }

    private static void addEquality(Value one, Value other, List<Value> goals) {
        if (Forms.isSameTree(one, other)) {
            return;
        }
        Type type = one.type();
        if (type.isInteger()) {
            goals.add(Instruction.compare(Relation.EQ, one, other));
        } else if (type.scalar().isInteger() || type.scalar().isFloat()) {
            Type bits = new Type.Int(type.bits());
            goals.add(Instruction.compare(
                    Relation.EQ, Instruction.cast(Op.BITCAST, one, bits), Instruction.cast(Op.BITCAST, other, bits)));
        } else {
            goals.add(Literal.FALSE);
        }
    }
}
