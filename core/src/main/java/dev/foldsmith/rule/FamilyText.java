package dev.foldsmith.rule;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Prints a family compactly. Members that are written alike but for some words share one line, with a table of those words:
 *
 * <pre>
 * $1(x, x, z) $2 $1(y, y, z) => x $2 y
 *   $1    $2
 *   fshl  ==
 *   fshr  !=
 * </pre>
 */
final class FamilyText {
    /** A word, with its flags, or else one mark of the notation. */
    private static final Pattern TOKEN = Pattern.compile("(?<word>[^\\s(){},;\\[]+(?:\\[[^]]*])?)|[\\s\\S]");

    /** A wider table is harder to read than its rules are. */
    private static final int MAX_COLUMNS = 6;

    private static final String INDENT = "  ";

    private final List<List<String>> rows = new ArrayList<>();
    private final List<String> labels = new ArrayList<>();

    private FamilyText() {}

    /** Each member has a label, which may be empty. */
    static String print(List<Rule> members, List<String> labels) {
        List<FamilyText> tables = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            List<String> row = TOKEN.matcher(members.get(i).text())
                    .results()
                    .map(MatchResult::group)
                    .toList();
            FamilyText table =
                    tables.stream().filter(each -> each.takes(row)).findFirst().orElseGet(FamilyText::new);
            if (table.rows.isEmpty()) {
                tables.add(table);
            }
            table.rows.add(row);
            table.labels.add(labels.get(i));
        }
        return tables.stream()
                .flatMap(FamilyText::lines)
                .map(String::stripTrailing)
                .collect(joining("\n"));
    }

    /** Marks and arrows must stand alike, and only words differ. */
    private boolean takes(List<String> row) {
        List<String> first = rows.getFirst();
        return row.size() == first.size()
                && IntStream.range(0, row.size())
                        .allMatch(i -> row.get(i).equals(first.get(i)) || (isWord(row.get(i)) && isWord(first.get(i))))
                && columns(Stream.concat(rows.stream(), Stream.of(row)).toList())
                                .size()
                        <= MAX_COLUMNS;
    }

    /** A width counts as a mark, so that a condition on it is not tabled with one on constants. */
    private static boolean isWord(String token) {
        return !token.isBlank()
                && !token.matches("[WP]\\d?")
                && !Set.of("(", ")", "{", "}", ",", ";", "=>", "|=").contains(token);
    }

    private static List<String> column(List<List<String>> rows, int place) {
        return rows.stream().map(row -> row.get(place)).toList();
    }

    /** The words at each place where the rows differ. Places that change together are one column. */
    private static List<List<String>> columns(List<List<String>> rows) {
        return IntStream.range(0, rows.getFirst().size())
                .mapToObj(place -> column(rows, place))
                .filter(column -> Set.copyOf(column).size() > 1)
                .distinct()
                .toList();
    }

    private Stream<String> lines() {
        List<List<String>> columns = columns(rows);
        String pattern = IntStream.range(0, rows.getFirst().size())
                .mapToObj(place -> columns.contains(column(rows, place))
                        ? name(columns.indexOf(column(rows, place)))
                        : rows.getFirst().get(place))
                .collect(joining());
        if (columns.isEmpty()) {
            return Stream.concat(
                    Stream.of(pattern),
                    labels.stream().filter(label -> !label.isEmpty()).map(label -> INDENT + label));
        }
        return Stream.concat(
                Stream.of(pattern, cells(columns, FamilyText::name)),
                IntStream.range(0, rows.size())
                        .mapToObj(row ->
                                cells(columns, index -> columns.get(index).get(row)) + labels.get(row)));
    }

    private static String name(int column) {
        return "$" + (column + 1);
    }

    private static String cells(List<List<String>> columns, IntFunction<String> cell) {
        StringBuilder line = new StringBuilder(INDENT);
        for (int i = 0; i < columns.size(); i++) {
            int width = columns.get(i).stream().mapToInt(String::length).reduce(name(i).length(), Math::max);
            line.append(cell.apply(i))
                    .append(" ".repeat(width - cell.apply(i).length()))
                    .append(INDENT);
        }
        return line.toString();
    }
}
