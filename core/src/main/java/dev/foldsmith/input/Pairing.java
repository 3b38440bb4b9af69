package dev.foldsmith.input;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.foldsmith.input.Role.Side;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.syntax.PairParser;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Decides which function is whose target. */
final class Pairing {
    private static final int LISTED = 12;
    private static final String ADVICE = "name a pair @src and @tgt, or several @src_a and @tgt_a, @src_b and @tgt_b";

    private static final String DISCOVER = "'foldsmith discover --generalize' looks for one. Or ";

    /** What people call the better of two functions. */
    private static final Pattern BETTER =
            Pattern.compile("(?i).*(fast|good|better|expected|ideal|(?<!un|not_|non_|sub)optim).*");

    private Pairing() {}

    /** The functions that belong together. Anything but one on each side is refused when it is read. */
    record Match(String suffix, List<Defined> sources, List<Defined> targets) {
        static Match of(String suffix, Defined source, Defined target) {
            return new Match(suffix, List.of(source), List.of(target));
        }

        boolean isPair() {
            return sources.size() == 1 && targets.size() == 1;
        }

        boolean hasTwoSignatures() {
            try {
                return !PairParser.signature(sources.getFirst().parse())
                        .equals(PairParser.signature(targets.getFirst().parse()));
            } catch (Refusal _) {
                return false;
            }
        }

        Instance read(String finalSuffix) {
            Defined blamed = (sources.isEmpty() ? targets : sources).getFirst();
            try {
                if (!isPair()) {
                    throw Refusal.malformed(blamed.line(), problem());
                }
                Defined first = sources.getFirst();
                Function source = first.parse();
                blamed = targets.getFirst();
                Function target = blamed.parse();
                Layout layout = first.module().dataLayout().layoutFor(source, target);
                if (!layout.equals(blamed.module().dataLayout().layoutFor(source, target))) {
                    throw Refusal.malformed(blamed.line(), "the source and the target have different data layouts");
                }
                Pair pair = PairParser.pair(source, target, layout, blamed.line());
                PairParser.requireSameAbi(first.definition(), first.module(), blamed.definition(), blamed.module());
                return new Instance.Read(first.source(), finalSuffix, Fitness.checked(pair, blamed.line()));
            } catch (Refusal refusal) {
                return new Instance.Refused(blamed.source(), finalSuffix, blamed.located(refusal));
            }
        }

        private String problem() {
            return targets.isEmpty()
                    ? noTarget(sources)
                    : sources.isEmpty()
                            ? "there is no source function for " + list(targets) + ": " + ADVICE
                            : "cannot tell which of " + list(sources) + " goes with which of " + list(targets) + ": "
                                    + ADVICE;
        }
    }

    static String noTarget(List<Defined> sources) {
        return "there is no target function for " + list(sources) + ": " + DISCOVER + ADVICE;
    }

    static boolean hasNamedPair(List<Defined> functions) {
        return byRole(functions).stream().anyMatch(Match::isPair);
    }

    /** Each function that a report shows several times, as it is first and as it is last. */
    static List<Match> firstWithLast(List<Defined> functions) {
        return byName(functions).values().stream()
                .filter(same -> same.size() > 1)
                .map(same -> Match.of("_" + same.getFirst().name(), same.getFirst(), same.getLast()))
                .toList();
    }

    static boolean hasPair(List<Defined> functions) {
        return find(functions).stream().anyMatch(Match::isPair);
    }

    /** The matches among one input's functions. Beside a named pair, a function of any other name is ignored. */
    static List<Match> within(List<Defined> functions) {
        List<Match> matches = find(functions);
        if (matches.isEmpty()) {
            throw Refusal.malformed(
                    0, "cannot tell which functions form a pair among " + list(functions) + ": " + ADVICE);
        }
        return matches;
    }

    /** As {@link #within}, but empty where nothing tells what goes together. */
    static List<Match> find(List<Defined> functions) {
        List<Match> named = byRole(functions);
        if (named.stream().anyMatch(Match::isPair)) {
            return named;
        } else if (functions.size() == 1) {
            return named.isEmpty() ? List.of(new Match("", functions, List.of())) : named;
        }
        Collection<List<Defined>> namesakes = byName(functions).values();
        if (namesakes.stream().allMatch(same -> same.size() == 2)) {
            return namesakes.stream()
                    .map(same -> Match.of("_" + same.getFirst().name(), same.getFirst(), same.getLast()))
                    .toList();
        }
        return functions.size() == 2 ? ofTwo(functions.getFirst(), functions.getLast()) : List.of();
    }

    private static List<Match> ofTwo(Defined first, Defined second) {
        Side one = Role.of(first.name()).side();
        Side other = Role.of(second.name()).side();
        if (one == other && one != Side.NEITHER) {
            return List.of();
        }
        boolean betterFirst = one == other
                && BETTER.matcher(first.name()).matches()
                && !BETTER.matcher(second.name()).matches();
        return List.of(
                one == Side.TARGET || other == Side.SOURCE || betterFirst
                        ? Match.of("", second, first)
                        : Match.of("", first, second));
    }

    private static List<Match> byRole(List<Defined> functions) {
        Map<String, Match> bySuffix = new LinkedHashMap<>();
        for (Defined function : functions) {
            Role role = Role.of(function.name());
            if (role.side() != Side.NEITHER) {
                Match match = bySuffix.computeIfAbsent(
                        role.suffix(), suffix -> new Match(suffix, new ArrayList<>(), new ArrayList<>()));
                (role.side() == Side.SOURCE ? match.sources() : match.targets()).add(function);
            }
        }
        Match plain = bySuffix.get("");
        return inOrder(plain == null ? bySuffix.values() : sharing(plain, bySuffix.values()));
    }

    /** A plain {@code @src} also serves each target that has no source of its own, and a plain {@code @tgt} each such source. */
    private static List<Match> sharing(Match plain, Collection<Match> groups) {
        List<Match> shared = groups.stream()
                .map(group -> new Match(
                        group.suffix(),
                        group.sources().isEmpty() && plain.sources().size() == 1 ? plain.sources() : group.sources(),
                        group.targets().isEmpty()
                                        && plain.sources().isEmpty()
                                        && plain.targets().size() == 1
                                ? plain.targets()
                                : group.targets()))
                .toList();
        boolean served = shared.stream()
                .filter(group -> !group.suffix().isEmpty())
                .anyMatch(group -> plain.sources().isEmpty()
                        ? group.targets().equals(plain.targets())
                        : group.sources().equals(plain.sources()));
        boolean spent = served && (plain.sources().isEmpty() || plain.targets().isEmpty());
        return shared.stream()
                .filter(group -> !(spent && group.suffix().isEmpty()))
                .toList();
    }

    /** The matches between the functions of two inputs: the only ones, else those of one name, else by their roles. */
    static List<Match> across(List<Defined> before, List<Defined> after) {
        if (before.size() == 1 && after.size() == 1) {
            List<Match> only = ofTwo(before.getFirst(), after.getFirst());
            return only.isEmpty() ? List.of(new Match("", before, after)) : only;
        }
        Map<String, List<Defined>> targets = byName(after);
        List<Match> matches = new ArrayList<>();
        byName(before)
                .forEach((name, sources) ->
                        matches.add(new Match("_" + name, sources, targets.getOrDefault(name, List.of()))));
        if (matches.stream().anyMatch(Match::isPair)) {
            return matches;
        }
        List<Defined> all = new ArrayList<>(before);
        all.addAll(after);
        return within(all);
    }

    /** A report that repeats the names {@code @src} and {@code @tgt} means the first with the first, and so on. Where their numbers differ, each target goes with the last source before it. */
    private static List<Match> inOrder(Collection<Match> groups) {
        List<Match> matches = new ArrayList<>();
        for (Match group : groups) {
            List<Defined> sources = group.sources();
            if (sources.isEmpty() || group.targets().isEmpty()) {
                matches.add(group);
                continue;
            }
            for (int i = 0; i < group.targets().size(); i++) {
                Defined target = group.targets().get(i);
                Defined source = sources.size() == group.targets().size()
                        ? sources.get(i)
                        : sources.stream()
                                .filter(each -> each.line() <= target.line())
                                .reduce(sources.getFirst(), (_, later) -> later);
                matches.add(Match.of(group.suffix(), source, target));
            }
        }
        return matches;
    }

    private static Map<String, List<Defined>> byName(List<Defined> functions) {
        return functions.stream().collect(groupingBy(Defined::name, LinkedHashMap::new, toList()));
    }

    private static String list(List<Defined> functions) {
        return functions.stream().limit(LISTED).map(Defined::toString).collect(joining(", "))
                + (functions.size() > LISTED ? " and " + (functions.size() - LISTED) + " more" : "");
    }
}
