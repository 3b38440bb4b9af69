package dev.foldsmith.differential;

import dev.foldsmith.differential.Grammar.Family;
import dev.foldsmith.differential.Grammar.Rewrite;
import dev.foldsmith.differential.Part.Fixed;
import dev.foldsmith.differential.Part.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One rewrite, with its {@link Holes} filled, as two functions. A rewrite reads as a diff:
 *
 * <pre>
 * let p = ?{ptr}                binds $p
 *   store i8 1, ptr $p          stands on both sides
 *   ...                         is a random statement, or none; with "!" there is always one
 * - %r: i8 = load i8, ptr $p    stands only before the rewrite
 * + %r: i8 is 1                 after the rewrite, 1 stands for %r
 * </pre>
 *
 * The functions return {@code %r}, if there is one.
 */
final class Expansion {
    private static final Pattern BINDING = Pattern.compile("let (\\w+) = (.*)");
    private static final Pattern DEFINITION = Pattern.compile("(%\\w+): (.+?) (=|is) (.*)");

    /** More make alive-tv slow, above all where they are pointers. */
    private static final int MAX_PARAMETERS = 4;

    private static final int PERCENT_CONSTANT = 20;
    private static final int PERCENT_STATEMENT = 40;
    private static final int PERCENT_OTHER_FAMILY = 30;

    private final Grammar grammar;
    private final Family family;
    private final Machine machine;
    private final RandomGenerator random;
    private final List<Operand> parameters = new ArrayList<>();
    private final Map<String, Operand> named = new HashMap<>();
    private final Side before = new Side();
    private final Side after = new Side();
    private int statements;

    private static final class Side {
        final List<Line> lines = new ArrayList<>();
        final Map<Part, Part> aliases = new HashMap<>();

        Part resolve(Part part) {
            return aliases.getOrDefault(part, part);
        }
    }

    Expansion(Grammar grammar, Family family, Machine machine, RandomGenerator random) {
        this.grammar = grammar;
        this.family = family;
        this.machine = machine;
        this.random = random;
    }

    /** The function before the rewrite, and after it. */
    List<Draft> expand(Rewrite rewrite) {
        expand(List.of("  entry:", "  ..."));
        expand(rewrite.lines());
        String type = named.containsKey("%r") ? named.get("%r").type() : "void";
        expand(List.of(type.equals("void") ? "  ret void" : "  ret " + type + " %r"));
        List<String> declared = parameters.stream()
                .map(each -> each.type() + " ${parameter " + each.type() + "} " + each.text())
                .toList();
        Line header = Line.of(new Holes(grammar, machine, random)
                .fill("define ${return " + type + "} " + type + " @src(" + String.join(", ", declared)
                        + ") ${function}"));
        return Stream.of(before, after)
                .map(side -> new Draft(
                        parameters,
                        Stream.concat(Stream.of(header), side.lines.stream()).toList()))
                .toList();
    }

    /** {@code $N} is a number that no other statement has, for the names of results. */
    private void expand(List<String> templates) {
        Holes holes = new Holes(grammar, machine, random);
        holes.bind("N", List.of(new Fixed(String.valueOf(statements++))));
        for (String template : templates) {
            Matcher binding = BINDING.matcher(template);
            if (binding.matches()) {
                holes.bind(binding.group(1), holes.fill(binding.group(2), named, this::operand));
                continue;
            }
            List<Side> sides = switch (template.charAt(0)) {
                case '-' -> List.of(before);
                case '+' -> List.of(after);
                default -> List.of(before, after);
            };
            String text = template.substring(2);
            if (!text.startsWith("...")) {
                add(holes.typed(text), holes, sides);
            } else if (text.endsWith("!") || chance(PERCENT_STATEMENT)) {
                Family from = chance(PERCENT_OTHER_FAMILY) ? Words.pick(grammar.families(), random) : family;
                expand(Words.pick(from.statements(), random));
            }
        }
    }

    private void add(String template, Holes holes, List<Side> sides) {
        Matcher definition = DEFINITION.matcher(template);
        Optional<Operand> result = definition.matches()
                ? Optional.of(new Operand(definition.group(2), definition.group(1)))
                : Optional.empty();
        List<Part> parts = holes.fill(result.isPresent() ? definition.group(4) : template, named, this::operand);
        for (Side side : sides) {
            Line line = new Line(result, parts.stream().map(side::resolve).toList());
            if (result.isPresent() && definition.group(3).equals("is")) {
                side.aliases.put(
                        result.get(),
                        new Operand(result.get().type(), Line.of(line.parts()).text()));
            } else {
                side.lines.add(line);
            }
        }
        result.ifPresent(value -> named.put(value.text(), value));
    }

    /** A constant, a new parameter, or a value that both sides have. The newest is the likeliest, so that few are dead. */
    private Operand operand(String type) {
        List<Operand> kept = new Scope(parameters, after.lines).values();
        List<Operand> shared = new Scope(parameters, before.lines)
                .values().stream()
                        .filter(value -> value.type().equals(type))
                        .filter(value -> kept.contains(value) || after.aliases.containsKey(value))
                        .toList();
        boolean full = parameters.size() == MAX_PARAMETERS;
        if (chance(PERCENT_CONSTANT) || (full && shared.isEmpty())) {
            return new Operand(type, grammar.words("constant " + type).draw(random));
        } else if (!shared.isEmpty() && !parameters.contains(shared.getLast()) && random.nextBoolean()) {
            return shared.getLast();
        } else if (full || random.nextInt(shared.size() + 1) > 0) {
            return Words.pick(shared, random);
        }
        parameters.add(new Operand(type, "%x" + parameters.size()));
        return parameters.getLast();
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }
}
