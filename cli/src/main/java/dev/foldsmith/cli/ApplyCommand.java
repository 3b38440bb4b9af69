package dev.foldsmith.cli;

import dev.foldsmith.host.HostModule;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.verify.Prover;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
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

    @Parameters(
            paramLabel = "MODULE",
            description = "A file of LLVM IR as text or bitcode, a .s file of assembly, or - for standard input.")
    private Path module;

    @Override
    public Integer call() throws IOException {
        Map<Path, byte[]> files = rulesOption.files(app, spec.commandLine());
        if (Files.isDirectory(Sources.existing(module, spec.commandLine()))) {
            throw new ParameterException(spec.commandLine(), module + ": apply takes one module, not a folder");
        }
        if (AssemblyFiles.isMeant(module, files)) {
            app.print(AssemblyFiles.rewritten(module, files, app));
            return 0;
        }
        RuleSet rules = rulesOption.of(files, app);
        try {
            ByteBuffer text = ModuleText.open(module, app);
            Prover prover = app.prover();
            if (rules.hasStale()) {
                // What is printed cannot be taken back, so a silent run first finds the rules that need a new proof.
                rules.using(
                        current -> new Rewriter(RuleSet.members(current), prover).apply(new HostModule(text), _ -> {}),
                        rewrites -> rewrites.stream().map(Rewriter.Rewrite::rule));
            }
            new Rewriter(rules.current(), prover).apply(new HostModule(text), app::print);
        } catch (Refusal refusal) {
            throw new Failure(refusal.describe(module.toString()));
        }
        return 0;
    }
}
