package dev.foldsmith.asm.pattern;

import dev.foldsmith.asm.isa.Atom;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.learn.RowLearner;
import dev.foldsmith.rule.InfixReader;
import dev.foldsmith.rule.MachineRule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a pair or a rule: the instructions after the labels {@code src:} and {@code tgt:}, and conditions in comments. */
public final class PeepholeReader {
    /** Memory terms grow with the square of the accesses, and an unoptimized kernel has under half of this. */
    private static final int MAX_INSNS = 256;

    private static final Set<String> OUTSIDE_CODE =
            Set.of(".text", ".section", ".size", ".ident", ".addrsig", ".addrsig_sym", ".arch", ".att_syntax");

    private final Listing listing;
    private final InstructionSet isa;
    private final boolean isRule;

    /** One label's instructions, without the return that may end them. */
    private record Body(List<Insn> insns, boolean returns) {}

    public PeepholeReader(Listing listing) {
        this.listing = listing;
        this.isa = listing.isa();
        this.isRule = MachineRule.isRule(listing.text());
    }

    public static Peephole read(String text) {
        return new PeepholeReader(Listing.of(text)).pair();
    }

    /** Whether the text says what must agree. */
    public boolean statesLiveness() {
        return isRule
                || values("live-out").findAny().isPresent()
                || values("dead").findAny().isPresent();
    }

    public Peephole pair() {
        values(MachineRule.HEADER.replace(":", ""))
                .filter(version -> !version.getValue().equals(PeepholePrinter.VERSION))
                .forEach(version -> {
                    throw Refusal.unsupported(version.getKey(), "version " + version.getValue() + " of the rule file");
                });
        Body source = body("src");
        Body target = body("tgt");
        if (source.returns() != target.returns()) {
            throw Refusal.malformed(0, "only one side returns");
        }
        return conditioned(source, target);
    }

    /** The code after {@code src:}, or else the file's only function, paired with itself. */
    public Peephole source() {
        List<String> labels = listing.entries().stream()
                .filter(PeepholeReader::isOuterLabel)
                .map(Listing.Entry::text)
                .toList();
        Body source = body(labels.size() == 1 ? labels.getFirst() : "src");
        return conditioned(source, source);
    }

    /** The uOps at which a search may stop: those of a comment {@code goal:}, or else one. */
    public int goal() {
        return values("goal")
                .mapToInt(goal -> {
                    if (!goal.getValue().matches("\\d{1,6}")) {
                        throw Refusal.malformed(goal.getKey(), "a goal is a number of uOps");
                    }
                    return Integer.parseInt(goal.getValue());
                })
                .findFirst()
                .orElse(1);
    }

    private static boolean isOuterLabel(Listing.Entry entry) {
        return entry.kind() == Listing.Kind.LABEL && !entry.text().startsWith(".L");
    }

    private Body body(String label) {
        if (listing.entries().stream()
                        .filter(entry -> isOuterLabel(entry) && entry.text().equals(label))
                        .count()
                != 1) {
            throw Refusal.malformed(0, "there must be exactly one label '" + label + ":'");
        }
        List<Insn> insns = new ArrayList<>();
        boolean returns = false;
        String current = "";
        for (Listing.Entry entry : listing.entries()) {
            if (isOuterLabel(entry) && (entry.text().matches("src|tgt") || returns || !current.equals(label))) {
                current = entry.text();
            } else if (entry.kind() == Listing.Kind.INSTRUCTION && current.isEmpty()) {
                throw Refusal.malformed(entry.line(), "'" + entry.text() + "' comes before the first label");
            } else if (entry.kind() == Listing.Kind.INSTRUCTION && current.equals(label)) {
                if (returns) {
                    throw Refusal.malformed(entry.line(), "'" + entry.text() + "' follows a return");
                }
                returns = isa.control(entry.head(), entry.operands())
                        .filter(control -> control.transfer() == InstructionSet.Transfer.RETURN)
                        .isPresent();
                if (!returns) {
                    insns.add(insn(entry));
                }
            } else if (entry.kind() == Listing.Kind.DIRECTIVE
                    && current.equals(label)
                    && !returns
                    && !Listing.isRemark(entry.head())
                    && !OUTSIDE_CODE.contains(entry.head())) {
                throw Refusal.unsupported(entry.line(), "the directive '" + entry.head() + "' among instructions");
            }
            if (insns.size() > MAX_INSNS) {
                throw Refusal.unsupported(entry.line(), "a side of more than " + MAX_INSNS + " instructions");
            }
        }
        return new Body(insns, returns);
    }

    private Insn insn(Listing.Entry entry) {
        return isa.read(entry.text(), isRule)
                .orElseThrow(() -> isa.knows(entry.head())
                        ? Refusal.cannot(
                                entry.line(),
                                "'" + entry.head() + "' is not supported with the operands '" + entry.operands()
                                        + "' on " + isa.name())
                        : Refusal.unsupported(
                                entry.line(),
                                (isa.control(entry.head(), entry.operands()).isPresent()
                                                ? "control flow such as '"
                                                : "the instruction '")
                                        + entry.head() + "'"));
    }

    /** Each comment's line and value under a key. */
    private Stream<Map.Entry<Integer, String>> values(String key) {
        return listing.entries().stream()
                .flatMap(entry -> entry.value(key).map(value -> Map.entry(entry.line(), value)).stream());
    }

    private Peephole conditioned(Body source, Body target) {
        if (source.insns().isEmpty()) {
            throw Refusal.malformed(0, "the source has no instruction");
        }
        Peephole pair = new Peephole(isa, source.insns(), target.insns(), SideConditions.NONE, source.returns());
        Places live = values("live-out")
                .map(list -> PlaceNames.read(isa, list.getValue(), list.getKey()))
                .reduce(Places::or)
                .orElse(source.returns() ? isa.convention().results() : Places.ALL);
        Places dead =
                Places.ALL.without(source.returns() ? live.or(isa.convention().preserved()) : live);
        Set<Integer> slots = new HashSet<>();
        for (Map.Entry<Integer, String> list : values("dead").toList()) {
            for (String item : PlaceNames.items(list.getValue())) {
                Optional<Places> places = PlaceNames.one(isa, item);
                dead = dead.or(places.orElse(Places.NONE));
                slots.addAll(places.isPresent() ? Set.of() : accesses(pair, item, list.getKey()));
            }
        }
        Set<List<Integer>> apart = new HashSet<>();
        values("apart").forEach(list -> {
            List<Set<Integer>> sides = two(list).stream()
                    .map(item -> accesses(pair, item, list.getKey()))
                    .toList();
            apart.addAll(Peephole.pairs(sides.getFirst(), sides.getLast()));
        });
        SideConditions conditions =
                SideConditions.NONE.withDead(dead).withDeadSlots(slots).withApart(apart);
        return isRule ? rule(pair.with(conditions)) : pair.with(conditions);
    }

    private static List<String> two(Map.Entry<Integer, String> list) {
        List<String> items = PlaceNames.items(list.getValue());
        if (items.size() != 2 || items.getFirst().equals(items.getLast())) {
            throw Refusal.malformed(list.getKey(), "two different operands must follow");
        }
        return items;
    }

    private static Set<Integer> accesses(Peephole pair, String operand, int line) {
        Set<Integer> found = pair.naming(operand);
        if (found.isEmpty()) {
            throw Refusal.malformed(
                    line, "'" + operand + "' is no register, no flag and no memory operand of the source");
        }
        return found;
    }

    private Peephole rule(Peephole rule) {
        Set<List<Register>> differ = new HashSet<>();
        values("differ").forEach(list -> {
            List<Register> all = PlaceNames.items(list.getValue().replace(" from ", ",")).stream()
                    .map(name -> isa.register(name)
                            .orElseThrow(() -> Refusal.malformed(list.getKey(), "'" + name + "' is no register"))
                            .register())
                    .toList();
            all.stream().skip(1).forEach(other -> differ.add(SideConditions.pair(all.getFirst(), other)));
        });
        Set<String> matched = unknowns(rule.source().stream());
        Map<String, Value> lets = new TreeMap<>();
        List<Map.Entry<Integer, String>> definitions = values("let").toList();
        definitions.forEach(definition ->
                matched.remove(definition.getValue().split("=", 2)[0].strip()));
        for (Map.Entry<Integer, String> definition : definitions) {
            String[] sides = definition.getValue().split("=", 2);
            lets.put(
                    sides[0].strip(), constant(definition.getKey(), sides[sides.length - 1], RowLearner.TYPE, matched));
        }
        for (String name : unknowns(rule.target().stream())) {
            if (!matched.contains(name) && !lets.containsKey(name)) {
                throw Refusal.malformed(0, name + " is in the target alone, and no 'let:' defines it");
            }
        }
        List<Value> tests = values("if")
                .map(test -> constant(test.getKey(), test.getValue(), Type.BOOL, matched))
                .toList();
        return rule.with(rule.conditions().withDiffer(differ).withConstants(lets, tests));
    }

    private static Set<String> unknowns(Stream<Insn> insns) {
        return insns.flatMap(insn -> insn.atoms().stream())
                .flatMap(atom -> atom instanceof Atom.Unknown(String name) ? Stream.of(name) : Stream.empty())
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static Value constant(int line, String text, Type type, Set<String> matched) {
        Value value;
        try {
            value = InfixReader.constant(text, RowLearner.TYPE);
        } catch (Refusal refusal) {
            throw new Refusal(refusal.kind(), line, refusal.reason());
        }
        if (!value.type().equals(type)
                || !value.isConstant()
                || !Graph.variables(value).stream()
                        .allMatch(each -> matched.contains(each.name()) && each.isNamedAsConstant())) {
            throw Refusal.malformed(
                    line, "'" + text.strip() + "' must be an " + type + " over the constants that the source matches");
        }
        return value;
    }
}
