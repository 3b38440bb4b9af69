package dev.foldsmith.input;

import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.syntax.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A source and a target as bare instructions. The last value of each is its result, and what is not defined is an input. */
record Fragment(List<FragmentLine> conditions, List<FragmentLine> source, List<FragmentLine> target) {
    private static final Pattern TYPE = Pattern.compile("(?<![%\\w.])(?:" + FragmentLine.TYPE + ")");
    private static final Pattern CONSTANT = Pattern.compile("(?<![%@\\w.])C\\d*+\\b");
    private static final Pattern SYMBOLIC = Pattern.compile(CONSTANT + "|(?<![%@\\w.])width\\(");

    Instance.Read read(String input, String suffix) {
        int line = source.getFirst().line();
        Limits.check(
                Math.max(source.size(), target.size()),
                Limits.INSTRUCTIONS,
                "the number of instructions in a fragment",
                line);
        Fragment whole = new Fragment(conditions, source, closedTarget());
        Pair pair = Fitness.checked(isTyped() ? TypedFragment.read(whole) : AliveFragment.read(whole), line);
        String inputs = pair.source().variables().stream()
                .map(variable -> variable.type() + " %" + variable.name())
                .collect(Collectors.joining(", "));
        return new Instance.Read(
                input,
                suffix,
                pair,
                List.of("read as a function from (" + inputs + ") to "
                        + pair.source().returnType()));
    }

    /** A note on the first of these lines that lies in the fragment or touches it. */
    List<String> noteOn(NavigableSet<Integer> skipped) {
        int first = (conditions.isEmpty() ? source : conditions).getFirst().line();
        return skipped.tailSet(first - 1).stream()
                .limit(1)
                .filter(line -> line <= target.getLast().line() + 1)
                .map(line -> "line " + line + " is no instruction and no 'Pre:', and was left out")
                .toList();
    }

    private boolean isTyped() {
        return conditions.isEmpty() && source.getLast().isInstruction() && isTyped(source) && isTyped(target);
    }

    private static boolean isTyped(List<FragmentLine> side) {
        return side.stream()
                .allMatch(step -> !SYMBOLIC.matcher(step.body()).find()
                        && (step.isInstruction()
                                ? TYPE.matcher(step.body().split(" to |, ", -1)[0])
                                        .find()
                                : step.equals(side.getLast())));
    }

    /** The target under names of its own, after the source's lines that it leans on. */
    private List<FragmentLine> closedTarget() {
        Set<String> known = new HashSet<>();
        Stream.concat(conditions.stream(), source.stream()).forEach(step -> {
            known.add(step.name());
            known.addAll(step.uses());
        });
        Map<String, String> own = new HashMap<>();
        Set<String> needed = new HashSet<>();
        List<FragmentLine> closed = new ArrayList<>();
        for (FragmentLine written : target) {
            // Alive defines a constant, and uses it, without a sigil.
            FragmentLine step = new FragmentLine(
                    written.name(),
                    CONSTANT.matcher(written.body())
                            .replaceAll(use -> own.containsKey("%" + use.group()) ? "%$0" : "$0"),
                    written.line());
            for (String use : step.uses()) {
                if (!own.containsKey(use) && !known.contains(use)) {
                    throw Refusal.malformed(step.line(), use + " is in the target, but not in the source");
                }
            }
            String name = step.name().isEmpty() ? "" : "%target.value." + closed.size();
            closed.add(step.renamed(name, own));
            needed.addAll(closed.getLast().uses());
            own.put(step.name(), name);
        }
        for (FragmentLine step : source.reversed()) {
            if (needed.contains(step.name())) {
                needed.addAll(step.uses());
                closed.addFirst(step);
            }
        }
        return closed;
    }
}
