package dev.foldsmith.mine;

import java.util.List;

/** Works on items side by side, and gives their results in order. */
public interface Pool {
    <T, R> List<R> map(List<T> items, java.util.function.Function<T, R> work);
}
