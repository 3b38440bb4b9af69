package dev.foldsmith.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.FunctionParser;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** An exported plugin, compiled against the LLVM of the installed {@code opt}. */
record PluginBuild(Path opt, Path library) {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    /**
     * A file of the LLVM that {@code opt} belongs to. Where it is missing the test is skipped, or fails if the property
     * {@code foldsmith.requireTools} is true.
     */
    static Path installed(String file) throws IOException {
        Path opt = Toolchain.discover().find(Tool.OPT).orElseThrow().toRealPath();
        Path path = opt.getParent().resolveSibling(file);
        if (Boolean.getBoolean("foldsmith.requireTools")) {
            assertThat(path).exists();
        }
        assumeTrue(Files.exists(path), "needs " + path);
        return path;
    }

    static PluginBuild of(String source, Path folder) throws IOException {
        Path compiler = installed("bin/clang++");
        installed("bin/FileCheck");
        installed("include/llvm/Plugins/PassPlugin.h");
        Path include = installed("include");
        Path library = folder.resolve("plugin.so");
        run(
                compiler,
                source,
                "-std=c++17",
                "-O0",
                "-shared",
                "-fPIC",
                "-fno-rtti",
                "-Wall",
                "-Werror",
                "-isystem",
                include.toString(),
                "-x",
                "c++",
                "-",
                "-o",
                library.toString());
        return new PluginBuild(installed("bin/opt"), library);
    }

    static String run(Path program, String input, String... arguments) {
        ChildProcess.Result result = ChildProcess.run(program, List.of(arguments), input, LIMIT);
        assertThat(result.succeeded()).as("%s: %s", program, result.errors()).isTrue();
        return result.output();
    }

    String rewrite(String module) {
        return run(opt, module, "-load-pass-plugin=" + library, "-passes=foldsmith", "-S");
    }

    /** Each function that differs between two modules, before and after. */
    static Map<String, Pair> changes(String input, String output) {
        Declarations before = Declarations.of(unmarked(input));
        Declarations after = Declarations.of(unmarked(output));
        Map<String, Pair> changes = new TreeMap<>();
        for (Declarations.Definition each : before.definitions()) {
            Pair pair = PairParser.pair(
                    FunctionParser.parse(each, before),
                    FunctionParser.parse(PairParser.named(after, each.name()), after),
                    Layout.DEFAULT,
                    0);
            if (!Printer.print(pair.withTarget(pair.source())).equals(Printer.print(pair))) {
                changes.put(each.name(), pair);
            }
        }
        return changes;
    }

    /** To the verifier the mark would be a promise that it doesn't know. */
    private static String unmarked(String module) {
        return module.replaceAll("\"foldsmith-only\"=\"\\w+\"", "noinline");
    }

    void fileCheck(Path test, String output) {
        run(opt.resolveSibling("FileCheck"), output, test.toString());
    }
}
