package dev.foldsmith.service.orchestrator.api;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Some items of a longer list.
 *
 * @param next the value of {@code after} that gives the next page, if there is one
 */
public record Page<T>(List<T> items, @Nullable String next) {
    static final int MAX_LIMIT = 500;

    /** The parameter as a number. The framework would answer one that is none with 404. */
    static int limit(String parameter) {
        return parameter.matches("\\d{1,9}") ? Integer.parseInt(parameter) : 0;
    }

    <R> Page<R> map(Function<T, R> view) {
        return new Page<>(items.stream().map(view).toList(), next);
    }

    static <T> Page<T> of(int limit, IntFunction<List<T>> fetch, Function<T, String> cursor) {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw Problem.raise(400, "limit must be from 1 to " + MAX_LIMIT);
        }
        List<T> found = fetch.apply(limit + 1);
        return found.size() > limit
                ? new Page<>(found.subList(0, limit), cursor.apply(found.get(limit - 1)))
                : new Page<>(found, null);
    }
}
