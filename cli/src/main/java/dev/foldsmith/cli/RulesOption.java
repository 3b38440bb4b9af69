package dev.foldsmith.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The option that names the rules to match. */
final class RulesOption {
    @Option(
            names = "--rules",
            required = true,
            paramLabel = "FILE_OR_DIR",
            description = "A rule file, or a folder of .rule files. It may be given several times.")
    private List<Path> paths = List.of();

    RuleSet read(Foldsmith app, CommandLine call) throws IOException {
        return of(files(app, call), app);
    }

    Map<Path, byte[]> files(Foldsmith app, CommandLine call) throws IOException {
        return RuleFolder.everyFile(paths, app.in(), call);
    }

    RuleSet of(Map<Path, byte[]> files, Foldsmith app) {
        return new RuleSet(RuleFolder.parse(RuleFolder.ofIr(files, paths)), app);
    }
}
