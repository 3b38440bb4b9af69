package dev.foldsmith.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A titled Markdown table, padded so that it also reads well on a terminal. */
final class Table {
    private final String title;
    private final List<List<String>> rows = new ArrayList<>();

    Table(String title, String... headings) {
        this.title = title;
        rows.add(List.of(headings));
    }

    void add(Object... cells) {
        rows.add(Stream.of(cells).map(String::valueOf).toList());
    }

    @Override
    public String toString() {
        int[] widths = IntStream.range(0, rows.getFirst().size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        List<List<String>> ruled = new ArrayList<>(rows);
        ruled.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
        StringBuilder text = new StringBuilder(title + "\n\n");
        for (List<String> row : ruled) {
            for (int column = 0; column < widths.length; column++) {
                text.append("| ")
                        .append(row.get(column))
                        .repeat(' ', widths[column] - row.get(column).length() + 1);
            }
            text.append("|\n");
        }
        return text + "\n";
    }
}
