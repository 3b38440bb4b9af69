package dev.foldsmith.cli;

import dev.foldsmith.input.Instance;
import dev.foldsmith.input.Together;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The option that asks for one rule for all pairs. */
public final class TogetherOption {
    @Option(
            names = "--together",
            description = "Take all pairs as instances of one fold, and find one rule that covers them.")
    private boolean together;

    /** The instances that get a result each, and the fold that the one which could be read stands for, if any. */
    public record Work(Stream<Instance> instances, Optional<Together> fold) {}

    public Work of(Stream<Instance> instances) {
        if (!together) {
            return new Work(instances, Optional.empty());
        }
        List<Instance> all = instances.toList();
        Optional<Together> fold = Together.among(all);
        return new Work(fold.map(found -> found.inPlaceOf(all)).orElse(all).stream(), fold);
    }
}
