package dev.foldsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.verify.BuiltinVerifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "apply",
        description = "Prints a module with every match of the rules rewritten, and all else kept.",
        footer = {
            "  foldsmith apply --rules rules/clamp.rule module.ll",
            "  clang -O2 -S -emit-llvm -o - codec.c | foldsmith apply --rules rules -"
        })
final class ApplyCommand implements Callable<Integer> {
    private static final int MAX_MODULE_BYTES = 512 << 20;

    @ParentCommand
    private Foldsmith app;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--rules",
            required = true,
            paramLabel = "FILE_OR_DIR",
            description = "A rule file, or a folder of .rule files. It may be given several times.")
    private List<Path> rulePaths = List.of();

    @Parameters(paramLabel = "MODULE", description = "A file of LLVM IR as text, or - for standard input.")
    private Path module;

    @Override
    public Integer call() throws IOException {
        List<Rule> rules = new ArrayList<>();
        for (Path path : rulePaths) {
            rules.addAll(RuleFolder.read(existing(path), app.in()));
        }
        try {
            app.print(new Rewriter(rules, new BuiltinVerifier()).apply(text()).module());
        } catch (Refusal refusal) {
            throw new Failure(refusal.describe(module.toString()));
        }
        return 0;
    }

    private String text() throws IOException {
        if (Files.isDirectory(existing(module))) {
            throw new ParameterException(spec.commandLine(), module + ": apply takes one module, not a folder");
        }
        byte[] bytes = Sources.read(module, app.in(), MAX_MODULE_BYTES);
        if (bytes.length > MAX_MODULE_BYTES) {
            throw new Failure(module + ": the size of a module is past the limit of " + MAX_MODULE_BYTES + " bytes");
        }
        String text = new String(bytes, UTF_8);
        if (text.indexOf('\0') >= 0) {
            throw new Failure(module + ": the module is not UTF-8 text. If it is bitcode, llvm-dis prints it as text");
        }
        return text;
    }

    private Path existing(Path path) {
        if (!Sources.isStandardInput(path) && !Files.exists(path)) {
            throw new ParameterException(spec.commandLine(), path + ": no such file or folder");
        }
        return path;
    }
}
