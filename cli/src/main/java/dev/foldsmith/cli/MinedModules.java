package dev.foldsmith.cli;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.mine.Compilation;
import dev.foldsmith.mine.Pool;
import dev.foldsmith.mine.Tree;
import dev.foldsmith.rule.Digest;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Finds the modules that the paths of {@code mine} name, and compiles those of a compilation database. */
final class MinedModules {
    private final Toolchain tools;
    private final CommandLine call;
    private final Pool pool;
    private final Consumer<String> warn;

    MinedModules(Toolchain tools, CommandLine call, Pool pool, Consumer<String> warn) {
        this.tools = tools;
        this.call = call;
        this.pool = pool;
        this.warn = warn;
    }

    /** Each path is a project. Where it is the only one, each of its folders is. */
    List<Tree.Member> of(List<Path> paths, @Nullable MinedFolder folder, Consumer<Path> compiling) throws IOException {
        Map<Path, Tree.Member> members = new LinkedHashMap<>();
        for (Path path : paths) {
            if (Sources.isStandardInput(path)) {
                throw new CommandLine.ParameterException(
                        call, "mine reads each module twice, so it takes no standard input");
            }
            boolean database = path.toString().endsWith(".json") && Files.isRegularFile(path);
            List<Path> files = database ? compiled(path, folder, compiling) : ModuleText.under(path, call);
            if (files.isEmpty() && !database) {
                throw new CommandLine.ParameterException(call, path + ": the folder has no .ll or .bc files");
            }
            for (Path file : files) {
                Path inside = whole(path).relativize(whole(file));
                boolean nested = paths.size() == 1 && !database && inside.getNameCount() > 1;
                members.putIfAbsent(whole(file), new Tree.Member(file, (nested ? inside.getName(0) : path).toString()));
            }
        }
        return List.copyOf(members.values());
    }

    private static Path whole(Path path) {
        return path.toAbsolutePath().normalize();
    }

    private List<Path> compiled(Path database, @Nullable MinedFolder folder, Consumer<Path> compiling)
            throws IOException {
        if (folder == null) {
            throw new CommandLine.ParameterException(
                    call, database + ": a compilation database needs --out, where its IR is kept");
        }
        Path clang =
                tools.find(Tool.CLANG).orElseThrow(() -> new Failure(database + " needs clang, which was not found"));
        Path modules = folder.modules();
        try {
            return pool
                    .map(Compilation.read(database), entry -> {
                        compiling.accept(entry.file());
                        Path module =
                                modules.resolve(entry.file().getFileName() + "-" + Digest.of(entry.toString()) + ".ll");
                        Optional<String> failure = entry.compile(clang, module);
                        failure.ifPresent(warn);
                        return failure.isPresent() ? Optional.<Path>empty() : Optional.of(module);
                    })
                    .stream()
                    .flatMap(Optional::stream)
                    .toList();
        } catch (Refusal refusal) {
            throw new Failure(refusal.describe(database.toString()));
        }
    }
}
