package dev.foldsmith.differential;

import dev.foldsmith.differential.Grammar.Family;
import dev.foldsmith.differential.Grammar.Rewrite;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Makes small pairs: a rewrite that may be right or wrong, in a random context, perhaps mutated and perhaps reversed. */
final class Generator {
    private static final Pattern SYMBOL = Pattern.compile("[@!]\\w+");

    /** With these, about half of the pairs are valid. */
    private static final int PERCENT_MUTATED = 35;

    private static final int PERCENT_REVERSED = 20;

    /** Many mutations do not fit a given function, and a few functions take none. */
    private static final int MAX_MUTATION_TRIES = 20;

    private final Grammar grammar = new Grammar();
    private final int seed;

    Generator(int seed) {
        this.seed = seed;
    }

    /** Pairs that all differ. A longer run begins with the pairs of a shorter one. */
    List<Sample> samples(int count) {
        Set<String> seen = new HashSet<>();
        return IntStream.iterate(0, number -> number + 1)
                .mapToObj(this::sample)
                .flatMap(Optional::stream)
                .filter(sample -> seen.add(sample.text()))
                .limit(count)
                .toList();
    }

    /** Each number has its own random stream, so an edit of one rewrite keeps the other pairs and their cached answers. */
    private Optional<Sample> sample(int number) {
        RandomGenerator random = new SplittableRandom(((long) seed << Integer.SIZE) + number);
        Machine machine = Words.pick(Machine.WEIGHTED, random);
        Family family = Words.pick(grammar.families(), random);
        Rewrite rewrite = Words.pick(family.rewrites(), random);
        List<Draft> sides = new ArrayList<>(new Expansion(grammar, family, machine, random).expand(rewrite));
        List<String> origin = new ArrayList<>(List.of(rewrite.title()));
        boolean wanted = random.nextInt(100) < PERCENT_MUTATED;
        for (int tries = 0;
                tries < MAX_MUTATION_TRIES && (wanted || same(sides.getFirst(), sides.getLast()));
                tries++) {
            Mutation.Kind kind = Words.pick(List.of(Mutation.Kind.values()), random);
            Draft mutant = new Mutation(grammar, sides.getLast(), random).apply(kind);
            if (mutant.isWellFormed() && !same(mutant, sides.getLast())) {
                sides.set(1, mutant);
                origin.add(kind.name().toLowerCase(Locale.ROOT).replace('_', ' '));
                wanted = false;
            }
        }
        if (random.nextInt(100) < PERCENT_REVERSED) {
            sides = sides.reversed();
            origin.add("reversed");
        }
        if (same(sides.getFirst(), sides.getLast()) || !sides.stream().allMatch(Draft::isWellFormed)) {
            return Optional.empty();
        }
        String source = sides.getFirst().print("@src");
        String target = sides.getLast().print("@tgt");
        Map<String, String> declarations = new LinkedHashMap<>();
        declare(source + target, declarations, new Holes(grammar, machine, random), random);
        return Optional.of(new Sample(
                number,
                family.name(),
                String.join(", ", origin),
                machine,
                List.copyOf(declarations.values()),
                source,
                target,
                readsUndef(sides.getFirst(), sides.getLast())));
    }

    private static boolean same(Draft one, Draft other) {
        return one.print("@src").equals(other.print("@src"));
    }

    /** Declares the symbols that the text uses, and those that their initializers use. */
    private void declare(String text, Map<String, String> declared, Holes holes, RandomGenerator random) {
        for (String symbol :
                SYMBOL.matcher(text).results().map(MatchResult::group).toList()) {
            grammar.declarations(symbol)
                    .filter(_ -> !declared.containsKey(symbol))
                    .ifPresent(ways -> {
                        String declaration =
                                Line.of(holes.fill(ways.draw(random))).text();
                        declared.put(symbol, declaration);
                        declare(declaration, declared, holes, random);
                    });
        }
    }

    private static boolean readsUndef(Draft source, Draft target) {
        String header = source.lines().getFirst().text();
        return target.lines().stream()
                .flatMap(line -> line.operands().stream())
                .filter(operand ->
                        source.parameters().contains(operand) && !operand.type().equals("ptr"))
                .anyMatch(parameter -> !header.contains("noundef " + parameter.text()));
    }
}
