package dev.foldsmith.asm.job;

import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.worker.LocalRun;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Codec;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Files of cases. Each begins with a line of {@code ===} and what is expected. */
final class Cases {
    private Cases() {}

    static Stream<DynamicTest> in(String name, BiConsumer<String, String> check) throws IOException {
        return Pattern.compile("(?m)^=== ")
                .splitAsStream(Files.readString(Path.of("src/test/resources", name + ".txt")))
                .skip(1)
                .map(each -> each.split("\n", 2))
                .map(parts -> DynamicTest.dynamicTest(
                        parts[0] + ": " + parts[1].replace('\n', ' '), () -> check.accept(parts[0], parts[1])));
    }

    /** The outcome of the workflow, which must come through its JSON whole. */
    static Outcome generalize(String pair) {
        Outcome outcome = new LocalRun(new Workers(Toolchain.discover()))
                .run(
                        pair,
                        new Options(
                                600_000,
                                Options.Prover.BUILTIN,
                                Options.Proposing.SEARCH,
                                new CostOptions(CostOptions.Policy.OFF, "x86_64", ""),
                                false),
                        _ -> {});
        return Codec.mapper().convertValue(Codec.mapper().valueToTree(outcome), Outcome.class);
    }
}
