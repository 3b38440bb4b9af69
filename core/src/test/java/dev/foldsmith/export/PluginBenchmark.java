package dev.foldsmith.export;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rewrite.Rewritten;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.verify.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Builds one plugin from the loop-free, single-block families in the folder {@code -Drules}, and holds each against its lit test,
 * and against {@code apply} on the functions {@code @src*} of the files with its stem in the folders {@code -Dmodules}.
 */
@EnabledIfSystemProperty(named = "rules", matches = ".+")
class PluginBenchmark {
    private static final Verifier PROVED_WIDTHS_ONLY = (_, _, _) -> new Verdict.Unknown("", "");

    private final Exporter exporter = new Exporter(Toolchain.discover());
    private final Map<String, Integer> counts = new TreeMap<>();

    @Test
    void fourInFiveFamiliesPass(@TempDir Path folder) throws IOException {
        Map<String, Family> families = new TreeMap<>();
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("rules")))) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".rule")).toList()) {
                families.put(file.getFileName().toString().replace(".rule", ""), Family.parse(Files.readString(file)));
            }
        }
        families.values().removeIf(family -> family.lead().pair().domain() == Pair.Domain.BRANCH);
        int given = families.size();
        families.entrySet()
                .removeIf(each -> each.getValue().members().stream()
                        .flatMap(rule -> Exporter.obstacle(rule).stream())
                        .peek(why -> System.out.println(each.getKey() + ": " + why))
                        .findFirst()
                        .isPresent());
        Map<List<String>, Family> byId = new LinkedHashMap<>();
        families.values().forEach(family -> byId.putIfAbsent(ids(family), family));
        List<List<String>> order = List.copyOf(byId.keySet());
        List<Title> titles = Title.distinct(byId.values().stream()
                .map(family -> Names.canonical(family.lead()))
                .toList());
        PluginBuild plugin = PluginBuild.of(exporter.export(List.copyOf(byId.values()), Format.PLUGIN), folder);
        int passed = 0;
        for (Map.Entry<String, Family> entry : families.entrySet()) {
            try {
                Family family = requireNonNull(byId.get(ids(entry.getValue())));
                String only = "$1\"foldsmith-only\"=\""
                        + titles.get(order.indexOf(ids(family))).camel("fold") + "\" {";
                UnaryOperator<String> marked = module -> module.replaceAll("(?m)^(define .*)\\{$", only);
                for (String modules : System.getProperty("modules", "").split(",", -1)) {
                    Path module = Path.of(modules, entry.getKey() + ".ll");
                    if (Files.exists(module)) {
                        compare(family, plugin, marked.apply(Files.readString(module)));
                    }
                }
                String tests = exporter.export(List.of(family), Format.LIT);
                String output = plugin.rewrite(marked.apply(tests));
                verify(marked.apply(tests), output);
                plugin.fileCheck(
                        Files.writeString(folder.resolve(entry.getKey() + ".ll"), tests),
                        output.replaceAll("(?m)^(define .*) #\\d+ \\{$", "$1 {"));
                passed++;
            } catch (AssertionError | RuntimeException failure) {
                System.out.println(entry.getKey() + ": " + failure);
            }
        }
        System.out.println(passed + " of " + given + " families pass; rewrites by verdict: " + counts);
        assertThat(counts).doesNotContainKey(Verdict.Kind.INVALID.name());
        assertThat(5 * passed).isGreaterThanOrEqualTo(4 * given);
    }

    private static List<String> ids(Family family) {
        return family.members().stream().map(Rule::id).toList();
    }

    /** Its matchers take more spellings than the rule has, so the plugin may rewrite more. */
    private void compare(Family family, PluginBuild plugin, String module) {
        List<String> applied =
                Rewritten.by(new Rewriter(family.members(), PROVED_WIDTHS_ONLY), module).rewrites().stream()
                        .map(Rewriter.Rewrite::function)
                        .filter(name -> name.startsWith("src"))
                        .distinct()
                        .toList();
        List<String> changed = verify(module, plugin.rewrite(module));
        assertThat(applied.stream().filter(name -> !changed.contains(name)))
                .as("rewritten by apply alone")
                .isEmpty();
    }

    /** The names of the functions that changed. */
    private List<String> verify(String input, String output) {
        List<String> changed = new ArrayList<>();
        PluginBuild.changes(input, output).forEach((name, pair) -> {
            if (!name.startsWith("tgt")) {
                Verdict verdict = Rules.VERIFIER.verify(Claim.of(pair), Effort.of(Long.getLong("effort", 2000)), false);
                counts.merge(verdict.holds() ? "VALID" : verdict.kind().name(), 1, Integer::sum);
                assertThat(verdict.holds()).as(name + ": " + verdict.describe()).isTrue();
                changed.add(name);
            }
        });
        return changed;
    }
}
