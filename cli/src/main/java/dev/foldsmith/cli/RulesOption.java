package dev.foldsmith.cli;

import dev.foldsmith.rule.Rule;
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

    Map<Path, Rule> read(Foldsmith app, CommandLine call) throws IOException {
        return RuleFolder.read(paths, app.in(), call);
    }
}
