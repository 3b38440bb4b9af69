package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.rule.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The words for what a fold matches, such as ICmp, Of, UMax. Functions, tests and files are named by them. */
record Title(List<String> words) {
    /** With more operations than this, a name no longer fits on a line with its parameters. */
    private static final int MOST_OPERATIONS = 3;

    static Title of(Rule rule) {
        List<String> words = new ArrayList<>();
        List<Instruction> level = Fold.running(rule.source().result().stream().toList()).reversed().stream()
                .limit(1)
                .toList();
        for (int named = 0; !level.isEmpty() && named < MOST_OPERATIONS; ) {
            List<String> titles = level.stream().map(Title::word).toList();
            List<String> distinct =
                    titles.stream().distinct().limit(MOST_OPERATIONS - named).toList();
            words.addAll(words.isEmpty() ? List.of() : List.of("Of"));
            distinct.forEach(title -> words.add(title + (Collections.frequency(titles, title) > 1 ? "s" : "")));
            named += distinct.size();
            level = level.stream()
                    .flatMap(node -> node.operands().stream())
                    .filter(each -> each instanceof Instruction && !each.isConstant())
                    .map(Instruction.class::cast)
                    .distinct()
                    .toList();
        }
        return new Title(words.isEmpty() ? List.of("Rule") : words);
    }

    static String word(Instruction node) {
        return switch (node.op()) {
            case SELECT ->
                node.operand(2).equals(Literal.FALSE)
                        ? "LogicalAnd"
                        : node.operand(1).equals(Literal.TRUE) ? "LogicalOr" : "Select";
            case XOR -> Matchers.isLiteral(node.operand(1), -1) ? "Not" : "Xor";
            case SUB -> Matchers.isLiteral(node.operand(0), 0) ? "Neg" : "Sub";

            case CALL, PHI, ALLOCA -> Names.capital(node.op().keyword());
            default -> Names.title(node);
        };
    }

    /** This title, or else the first that is free of those which also name the result or have a number. */
    Title unless(Predicate<Title> taken, Rule rule) {
        Title longer = with(
                "To",
                rule.target().result().orElse(null) instanceof Instruction result && !result.isConstant()
                        ? word(result)
                        : "Value");
        return Stream.concat(
                        Stream.of(this, longer), Stream.iterate(2, n -> n + 1).map(n -> longer.with(String.valueOf(n))))
                .filter(taken.negate())
                .findFirst()
                .orElseThrow();
    }

    private Title with(String... more) {
        return new Title(Stream.concat(words.stream(), Stream.of(more)).toList());
    }

    /** A title for each rule, no two alike. */
    static List<Title> distinct(List<Rule> rules) {
        List<Title> titles = new ArrayList<>();
        rules.forEach(rule -> titles.add(of(rule).unless(titles::contains, rule)));
        return titles;
    }

    /** Within one file, the root and its operands tell enough. */
    Title brief() {
        return new Title(Stream.concat(
                        words.stream().limit(2),
                        words.stream().skip(2).takeWhile(word -> !word.equals("Of") && !word.equals("To")))
                .toList());
    }

    String camel(String verb) {
        return verb + String.join("", words);
    }

    String joined(String separator) {
        return String.join(separator, words)
                .toLowerCase(Locale.ROOT)
                .replaceAll("logical(?=and|or)", "logical" + separator);
    }

    /** A name for each member of a family: this one for the lead, and for a relative also the words in which it differs. */
    List<String> ofMembers(List<Rule> members) {
        List<String> names = new ArrayList<>();
        List<String> lead = spelling(members.getFirst());
        for (Rule member : members) {
            List<String> own = spelling(member);
            String name = IntStream.range(0, own.size())
                    .filter(i -> i >= lead.size() || !own.get(i).equals(lead.get(i)))
                    .mapToObj(own::get)
                    .distinct()
                    .map(word -> "_" + word)
                    .collect(joining("", joined("_"), ""));
            names.add(names.contains(name) ? name + "_" + (names.size() + 1) : name);
        }
        return names;
    }

    private static List<String> spelling(Rule rule) {
        return Fold.running(rule.source().result().stream().toList()).reversed().stream()
                .map(node -> (node.detail() instanceof Relation relation
                                ? relation.keyword()
                                : new Title(List.of(word(node))).joined("_"))
                        + FlagCode.of(node).stream()
                                .map(flag -> "_" + flag.keyword())
                                .collect(joining()))
                .toList();
    }
}
