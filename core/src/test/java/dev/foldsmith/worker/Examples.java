package dev.foldsmith.worker;

import dev.foldsmith.IrFile;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Runs the project's examples through the whole workflow, with the built-in verifier. */
public final class Examples {
    public static final Workers WORKERS = new Workers(Toolchain.discover().without(Tool.ALIVE_TV));
    private static final Map<String, Outcome> OUTCOMES = new ConcurrentHashMap<>();

    /** The defaults, with an hour's budget: the search then ends by its own limits, which are counted in steps. */
    private static final Options UNHURRIED =
            new Options(3_600_000, Options.Prover.AUTO, Options.Proposing.AUTO, CostOptions.DEFAULT, false);

    private Examples() {}

    public static String instance(String name) {
        try {
            return Printer.print(PairParser.parse(Files.readString(Path.of("../examples", name + ".ll"))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Outcome outcome(String name) {
        return OUTCOMES.computeIfAbsent(name, _ -> run(instance(name)));
    }

    public static Outcome run(String instance) {
        return new LocalRun(WORKERS).run(instance, UNHURRIED, _ -> {});
    }

    /** The outcome for the file's {@code @src} and {@code @tgt}. */
    public static Outcome outcome(IrFile file) {
        return OUTCOMES.computeIfAbsent(file.name(), _ -> run(Printer.print(file.pair())));
    }

    /** A pair from bodies whose lines are separated by bars. */
    public static String pair(String signature, String source, String target) {
        return Rules.function("src", signature, source) + Rules.function("tgt", signature, target);
    }
}
