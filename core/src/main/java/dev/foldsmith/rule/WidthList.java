package dev.foldsmith.rule;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A set of widths as short text. One integer variable has runs, as in {@code W=i2..i42 W=i64}. Several have products, so
 * {@code W1=i8|i16,W2=i32|i64} is four combinations.
 */
final class WidthList {
    private static final Pattern RUN = Pattern.compile("([^\\s.]+)(?:\\.\\.i(\\d{1,4}))?");

    /** More combinations than any job tries, which a few bytes of a product could name. */
    private static final int MAX_COMBINATIONS = 1 << 16;

    private WidthList() {}

    /** The widths are in order. */
    static String print(List<Widths> all) {
        return String.join(" ", !all.isEmpty() && all.getFirst().types().size() > 1 ? products(all) : runs(all));
    }

    private static List<String> runs(List<Widths> all) {
        List<String> runs = new ArrayList<>();
        for (int start = 0, end = 1; start < all.size(); start = end++) {
            while (end < all.size() && follows(all.get(end - 1), all.get(end))) {
                end++;
            }
            runs.add(
                    all.get(start) + (end - start > 1 ? "..i" + all.get(end - 1).largest() : ""));
        }
        return runs;
    }

    private static boolean follows(Widths before, Widths after) {
        return before.types().size() == 1
                && before.types().firstEntry().getValue().isInteger()
                && after.largest() == before.largest() + 1;
    }

    /** Joins the rows that differ in one variable alone, from the last variable to the first. */
    private static List<String> products(List<Widths> all) {
        List<Map<String, String>> rows = new ArrayList<>();
        for (Widths widths : all) {
            rows.add(new TreeMap<>());
            widths.types().forEach((name, type) -> rows.getLast().put(name, type.toString()));
        }
        for (String name : all.getFirst().types().reversed().keySet()) {
            Map<Map<String, String>, String> choices = new LinkedHashMap<>();
            for (Map<String, String> row : rows) {
                String own = row.remove(name);
                choices.merge(Map.copyOf(row), own, (some, more) -> some + "|" + more);
            }
            rows.clear();
            choices.forEach((rest, types) -> {
                rows.add(new TreeMap<>(rest));
                rows.getLast().put(name, types);
            });
        }
        return rows.stream()
                .map(row -> row.entrySet().stream().map(Object::toString).collect(joining(",")))
                .toList();
    }

    /** The inverse of {@link #print}. */
    static List<Widths> parse(String text) {
        List<Widths> all = new ArrayList<>();
        Matcher run = RUN.matcher(text);
        while (run.find()) {
            Widths first = Widths.parse(run.group(1));
            all.addAll(run.group(1).contains("|") ? product(run.group(1)) : List.of(first));
            if (run.group(2) != null) {
                IntStream.rangeClosed(first.largest() + 1, Integer.parseInt(run.group(2)))
                        .forEach(width -> all.add(first.all(width)));
            }
        }
        return all;
    }

    private static List<Widths> product(String text) {
        List<String> rows = List.of("");
        for (String entry : text.split(",", -1)) {
            String name = entry.substring(0, entry.indexOf('=') + 1);
            List<String> types = List.of(entry.substring(name.length()).split("\\|", -1));
            rows = rows.stream()
                    .flatMap(row -> types.stream().map(type -> row + "," + name + type))
                    .limit(MAX_COMBINATIONS)
                    .toList();
        }
        return rows.stream().map(Widths::parse).toList();
    }
}
