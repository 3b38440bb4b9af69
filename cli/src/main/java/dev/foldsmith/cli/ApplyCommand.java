package dev.foldsmith.cli;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.verify.Prover;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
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
    @ParentCommand
    private Foldsmith app;

    @Spec
    private CommandSpec spec;

    @Mixin
    private RulesOption rulesOption = new RulesOption();

    @Parameters(paramLabel = "MODULE", description = "A file of LLVM IR as text or bitcode, or - for standard input.")
    private Path module;

    @Override
    public Integer call() throws IOException {
        RuleSet rules = rulesOption.read(app, spec.commandLine());
        if (Files.isDirectory(Sources.existing(module, spec.commandLine()))) {
            throw new ParameterException(spec.commandLine(), module + ": apply takes one module, not a folder");
        }
        try {
            String text = ModuleText.read(module, app);
            Rewriter.Result result = rules.using(
                    current -> new Rewriter(RuleSet.members(current), new Prover(app.tools())).apply(text),
                    applied -> applied.rewrites().stream().map(Rewriter.Rewrite::rule));
            app.print(result.module());
        } catch (Refusal refusal) {
            throw new Failure(refusal.describe(module.toString()));
        }
        return 0;
    }
}
