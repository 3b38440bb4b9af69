package dev.foldsmith.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginTest {
    private final Exporter exporter = new Exporter(Toolchain.discover());

    @Test
    void thePluginPassesItsTestsAndTheVerifierAcceptsEachRewrite(@TempDir Path folder) throws IOException {
        String tests = exporter.export(Samples.ALL, Format.LIT);
        Optional<PluginBuild> plugin = PluginBuild.of(exporter.export(Samples.ALL, Format.PLUGIN), folder);
        assumeTrue(plugin.isPresent(), "needs clang++, FileCheck and LLVM's headers");
        String output = plugin.get().rewrite(tests);
        plugin.get().fileCheck(Files.writeString(folder.resolve("folds.ll"), tests), output);

        Map<String, Pair> changes = PluginBuild.changes(tests, output);
        assertThat(changes.keySet())
                .hasSizeGreaterThan(3 * Samples.ALL.size())
                .containsExactlyInAnyOrderElementsOf(Declarations.of(tests).definitions().stream()
                        .map(Declarations.Definition::name)
                        .filter(name -> !name.contains("negative"))
                        .toList());
        changes.forEach((name, pair) -> {
            Verdict verdict = Rules.VERIFIER.verify(Claim.of(pair), Effort.of(50), false);
            assertThat(verdict.kind()).as(name + ": " + verdict.describe()).isNotEqualTo(Verdict.Kind.INVALID);
        });
    }
}
