package dev.foldsmith.cost;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The uOps of the texts that were used last. Threads may share it. */
final class Memo {
    private static final int CAPACITY = 8192;

    private final LinkedHashMap<Key, Integer> uops = new LinkedHashMap<>(64, 0.75f, true);

    private record Key(Machine machine, String text) {}

    /** Measures several texts at once, and gives their uOps in order. */
    @FunctionalInterface
    interface Batch {
        List<Integer> measure(List<String> texts) throws Unmeasurable;
    }

    /** The uOps of each text. Those that are not remembered are measured in one batch. */
    Map<String, Integer> get(Machine machine, Collection<String> texts, Batch batch) throws Unmeasurable {
        Map<String, Integer> known = new HashMap<>();
        synchronized (uops) {
            texts.forEach(text -> known.compute(text, (_, _) -> uops.get(new Key(machine, text))));
        }
        List<String> missing = texts.stream()
                .filter(text -> !known.containsKey(text))
                .distinct()
                .toList();
        List<Integer> measured = missing.isEmpty() ? List.of() : batch.measure(missing);
        synchronized (uops) {
            for (int i = 0; i < missing.size(); i++) {
                known.put(missing.get(i), measured.get(i));
                uops.put(new Key(machine, missing.get(i)), measured.get(i));
                if (uops.size() > CAPACITY) {
                    uops.pollFirstEntry();
                }
            }
        }
        return known;
    }
}
