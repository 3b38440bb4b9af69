package dev.foldsmith.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Builds one plugin from the integer and float rules in the folder {@code -Drules}, and holds each rule against its lit
 * test, and against {@code apply} on the functions {@code @src*} of the files with its stem in the folders {@code -Dmodules}.
 */
@EnabledIfSystemProperty(named = "rules", matches = ".+")
class PluginBenchmark {
    private static final Verifier PROVED_WIDTHS_ONLY = (_, _, _) -> new Verdict.Unknown("", "");

    private final Exporter exporter = new Exporter(Toolchain.discover());
    private final Map<String, Integer> counts = new TreeMap<>();

    @Test
    void nineInTenRulesPass(@TempDir Path folder) throws IOException {
        Map<String, Rule> rules = new TreeMap<>();
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("rules")))) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".rule")).toList()) {
                rules.put(file.getFileName().toString().replace(".rule", ""), Rule.parse(Files.readString(file)));
            }
        }
        rules.values()
                .removeIf(rule -> rule.pair().domain() != Pair.Domain.INTEGER
                        && rule.pair().domain() != Pair.Domain.FLOAT);
        List<Rule> exportable = rules.values().stream()
                .filter(rule -> Exporter.obstacle(rule).isEmpty())
                .toList();
        PluginBuild plugin = PluginBuild.of(exporter.export(exportable, Format.PLUGIN), folder);
        int passed = 0;
        for (Map.Entry<String, Rule> entry : rules.entrySet()) {
            try {
                String tests = exporter.export(List.of(entry.getValue()), Format.LIT);
                String output = plugin.rewrite(only(entry.getValue(), tests));
                plugin.fileCheck(Files.writeString(folder.resolve(entry.getKey() + ".ll"), tests), output);
                verify(tests, output);
                for (String modules : System.getProperty("modules", "").split(",", -1)) {
                    Path module = Path.of(modules, entry.getKey() + ".ll");
                    if (Files.exists(module)) {
                        compare(entry.getValue(), plugin, Files.readString(module));
                    }
                }
                passed++;
            } catch (AssertionError | Refusal failure) {
                System.out.println(entry.getKey() + ": " + failure.getMessage());
            }
        }
        System.out.println(passed + " of " + rules.size() + " rules pass; rewrites by verdict: " + counts);
        assertThat(counts).doesNotContainKey(Verdict.Kind.INVALID.name());
        assertThat(10 * passed).isGreaterThanOrEqualTo(9 * rules.size());
    }

    private static String only(Rule rule, String module) {
        return module.replaceAll("(?m)^(define .*)\\{$", "$1\"foldsmith-only\"=\"" + Fold.nameOf(rule) + "\" {");
    }

    private void compare(Rule rule, PluginBuild plugin, String module) {
        Set<String> applied = new Rewriter(List.of(rule), PROVED_WIDTHS_ONLY)
                .apply(module).rewrites().stream()
                        .map(Rewriter.Rewrite::function)
                        .filter(name -> name.startsWith("src"))
                        .collect(Collectors.toSet());
        assertThat(verify(module, plugin.rewrite(only(rule, module)))).containsExactlyInAnyOrderElementsOf(applied);
    }

    /** The names of the functions that changed. */
    private List<String> verify(String input, String output) {
        List<String> changed = new ArrayList<>();
        PluginBuild.changes(input, output).forEach((name, pair) -> {
            if (!name.startsWith("tgt")) {
                Verdict verdict = Rules.VERIFIER.verify(Claim.of(pair), Effort.of(2000), false);
                counts.merge(verdict.holds() ? "VALID" : verdict.kind().name(), 1, Integer::sum);
                assertThat(verdict.holds()).as(name + ": " + verdict.describe()).isTrue();
                changed.add(name);
            }
        });
        return changed;
    }
}
