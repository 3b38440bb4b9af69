package dev.foldsmith.differential;

import dev.foldsmith.differential.Part.Choice;
import dev.foldsmith.differential.Part.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** One blind change to a function. The result may be the same function, or one with a use before its definition. */
final class Mutation {
    private final Grammar grammar;
    private final Draft draft;
    private final RandomGenerator random;
    private final List<Line> lines;

    /** A move reorders, hoists or sinks. A spread copies a flag or an attribute to another place, or moves it there. */
    enum Kind {
        CHANGE_WORD,
        DROP_WORD,
        SPREAD_WORD,
        CHANGE_OPERAND,
        MOVE_INSTRUCTION,
        DROP_INSTRUCTION,
        REPEAT_INSTRUCTION
    }

    private record Place(int line, int index, Part part) {}

    Mutation(Grammar grammar, Draft draft, RandomGenerator random) {
        this.grammar = grammar;
        this.draft = draft;
        this.random = random;
        lines = new ArrayList<>(draft.lines());
    }

    Draft apply(Kind kind) {
        switch (kind) {
            case CHANGE_WORD -> place(Choice.class::isInstance).ifPresent(this::change);
            case DROP_WORD -> place(Mutation::isOptionalWord).ifPresent(this::drop);
            case SPREAD_WORD -> place(Mutation::isOptionalWord).ifPresent(this::spread);
            case CHANGE_OPERAND -> place(Operand.class::isInstance).ifPresent(this::change);
            case MOVE_INSTRUCTION -> instruction().ifPresent(line -> insert(lines.remove((int) line)));
            case DROP_INSTRUCTION -> instruction().ifPresent(line -> lines.remove((int) line));
            case REPEAT_INSTRUCTION ->
                instruction()
                        .map(lines::get)
                        .filter(line -> line.result().isEmpty())
                        .ifPresent(this::insert);
        }
        return new Draft(draft.parameters(), lines);
    }

    private static boolean isOptionalWord(Part part) {
        return part instanceof Choice(Words words, String text) && words.percentEmpty() > 0 && !text.isEmpty();
    }

    private void change(Place place) {
        put(
                place,
                switch (place.part()) {
                    case Choice(Words words, String text) -> new Choice(words, words.drawInsteadOf(text, random));
                    case Operand operand -> another(operand.type(), place.line());
                    case Part.Fixed fixed -> fixed;
                });
    }

    private Operand another(String type, int line) {
        List<Operand> options = new ArrayList<>(draft.scopeBefore(line).values());
        options.removeIf(value -> !value.type().equals(type));
        options.add(new Operand(type, grammar.words("constant " + type).draw(random)));
        return Words.pick(options, random);
    }

    private void drop(Place place) {
        put(place, new Choice(((Choice) place.part()).words(), ""));
    }

    private void spread(Place from) {
        Choice word = (Choice) from.part();
        place(new Choice(word.words(), "")::equals).ifPresent(to -> {
            put(to, word);
            if (random.nextBoolean()) {
                drop(from);
            }
        });
    }

    private void put(Place place, Part part) {
        lines.set(place.line(), lines.get(place.line()).with(place.index(), part));
    }

    private void insert(Line instruction) {
        line(next -> !next.isLabel() && !next.isPhi()).ifPresent(line -> lines.add(line, instruction));
    }

    private Optional<Integer> instruction() {
        return line(line -> !line.isLabel() && !line.isPhi() && !line.isTerminator());
    }

    private Optional<Integer> line(Predicate<Line> wanted) {
        return any(IntStream.range(1, lines.size())
                .filter(line -> wanted.test(lines.get(line)))
                .boxed()
                .toList());
    }

    /** A lifetime marker is left alone, since LLVM takes only an alloca as its operand. */
    private Optional<Place> place(Predicate<Part> wanted) {
        List<Place> places = new ArrayList<>();
        for (int line = 0; line < lines.size(); line++) {
            List<Part> parts = lines.get(line).parts();
            for (int index = 0; index < parts.size(); index++) {
                if (wanted.test(parts.get(index)) && !parts.getFirst().text().contains("@llvm.lifetime")) {
                    places.add(new Place(line, index, parts.get(index)));
                }
            }
        }
        return any(places);
    }

    private <T> Optional<T> any(List<T> options) {
        return options.isEmpty() ? Optional.empty() : Optional.of(Words.pick(options, random));
    }
}
