package dev.foldsmith.export;

import static dev.foldsmith.export.PluginBuild.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rewrite.Rewritten;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.worker.Examples;
import dev.foldsmith.workflow.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Generalizes each {@link Idiom}, rewrites compiled {@link RandomProgram}s with {@code apply} and with the exported
 * plugin, and runs them. No verifier judges the outcome, so a fault that the verifiers share still shows.
 */
final class CompiledPrograms {
    /** How the C becomes the IR that is rewritten. */
    enum Build {
        /** Values in registers, and every branch as it was written. */
        PLAIN("sroa", "-DRELEASES"),
        SIMPLIFIED("sroa,early-cse,simplifycfg", "-g"),
        FLUSHING("sroa,early-cse,simplifycfg", "-DFLUSHES", "-fdenormal-fp-math=ieee,preserve-sign"),
        OPTIMIZED("default<O2>");

        private final String passes;
        private final List<String> options;

        Build(String passes, String... options) {
            this.passes = passes;
            this.options = List.of(options);
        }
    }

    /** How often {@code apply} used the rule of each idiom. */
    final Map<Idiom, Integer> applied = new EnumMap<>(Idiom.class);

    int functionsShortenedByPlugin;

    private final Map<String, Idiom> origins = new HashMap<>();
    private final Map<Build, Path> runtimes = new EnumMap<>(Build.class);
    private final Path folder;
    private final Path clang;
    private final Rewriter rewriter;
    private final PluginBuild plugin;

    CompiledPrograms(Path folder) throws IOException {
        this.folder = folder;
        this.clang = PluginBuild.installed("bin/clang");
        List<Rule> rules = new ArrayList<>();
        for (Idiom idiom : Idiom.values()) {
            Outcome outcome = Examples.run(idiom.instance);
            if (outcome.rule() != null) {
                rules.add(outcome.rule());
                origins.put(outcome.rule().id(), idiom);
            }
        }
        this.rewriter = new Rewriter(rules, Rules.VERIFIER);
        List<Rule> exportable =
                rules.stream().filter(rule -> Exporter.obstacle(rule).isEmpty()).toList();
        this.plugin = PluginBuild.of(
                new Exporter(Toolchain.discover()).export(Samples.alone(exportable), Format.PLUGIN), folder);
    }

    /** Fails where a rewritten program prints anything else than the original. */
    void check(long seed, int functions, Build build) {
        String unoptimized = compile(
                RandomProgram.of(seed, functions),
                build,
                "-Xclang",
                "-disable-O0-optnone",
                "-S",
                "-emit-llvm",
                "-o",
                "-");
        String module = run(plugin.opt(), unoptimized, "-S", "-passes=" + build.passes);
        String expected = output(module, build);
        assertThat(expected).hasLineCount(functions);

        Rewritten result = Rewritten.by(rewriter, module);
        result.rewrites().forEach(each -> applied.merge(origins.get(each.rule().id()), 1, Integer::sum));
        assertThat(output(result.module(), build))
                .as("apply, on seed %d built as %s", seed, build)
                .isEqualTo(expected);

        String folded = plugin.rewrite(module);
        List<Long> before = sizes(module);
        List<Long> after = sizes(folded);
        functionsShortenedByPlugin += (int) IntStream.range(0, functions)
                .filter(i -> after.get(i) < before.get(i))
                .count();
        assertThat(output(folded, build))
                .as("the plugin, on seed %d built as %s", seed, build)
                .isEqualTo(expected);
    }

    /** The number of lines of each function. */
    private static List<Long> sizes(String module) {
        return Pattern.compile("(?ms)^define .*?^}")
                .matcher(module)
                .results()
                .map(function -> function.group().lines().count())
                .toList();
    }

    private String compile(String source, Build build, String... options) {
        List<String> arguments = new ArrayList<>(List.of("-std=gnu23", "-w", "-ffp-contract=off", "-x", "c", "-"));
        arguments.addAll(build.options);
        arguments.addAll(List.of(options));
        return run(clang, source, arguments.toArray(String[]::new));
    }

    private String output(String module, Build build) {
        Path runtime = runtimes.computeIfAbsent(build, _ -> {
            Path object = folder.resolve(build + ".o");
            compile(RandomProgram.RUNTIME, build, "-c", "-o", object.toString());
            return object;
        });
        Path program = folder.resolve("program");
        run(clang, module, "-fverify-intermediate-code", runtime.toString(), "-x", "ir", "-", "-o", program.toString());
        ChildProcess.Result result = ChildProcess.run(program, List.of(), "", Duration.ofMinutes(1));
        return result.succeeded() ? result.output() : result.failure();
    }
}
