package dev.foldsmith.export;

import static org.assertj.core.api.Assertions.assertThat;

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
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** An exported plugin, compiled against the LLVM of the installed {@code opt}. */
record PluginBuild(Path opt, Path library) {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    /** Empty where LLVM's headers, FileCheck or a C++ compiler are missing. */
    static Optional<PluginBuild> of(String source, Path folder) throws IOException {
        Path opt = Toolchain.discover().find(Tool.OPT).orElseThrow().toRealPath();
        Path include = opt.getParent().resolveSibling("include");
        Path compiler = opt.resolveSibling("clang++");
        if (!Stream.of(include.resolve("llvm/Plugins/PassPlugin.h"), compiler, opt.resolveSibling("FileCheck"))
                .allMatch(Files::exists)) {
            return Optional.empty();
        }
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
        return Optional.of(new PluginBuild(opt, library));
    }

    private static String run(Path program, String input, String... arguments) {
        ChildProcess.Result result = ChildProcess.run(program, List.of(arguments), input, LIMIT);
        assertThat(result.succeeded()).as(result.errors()).isTrue();
        return result.output();
    }

    String rewrite(String module) {
        return run(opt, module, "-load-pass-plugin=" + library, "-passes=foldsmith", "-S");
    }

    /** Each function that differs between two modules, before and after. */
    static Map<String, Pair> changes(String input, String output) {
        Declarations before = Declarations.of(input);
        Declarations after = Declarations.of(output);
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

    void fileCheck(Path test, String output) {
        run(opt.resolveSibling("FileCheck"), output, test.toString());
    }
}
