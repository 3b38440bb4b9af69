package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.verify.Prover;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes the tests of a plugin, with the CHECK lines that FileCheck holds its output against. */
final class LitFile {
    private static final String HEADER = """
      ; Written by Foldsmith. %plugin is the plugin that is exported from the same rules.
      ; RUN: opt -load-pass-plugin=%plugin -passes=foldsmith -S %s | FileCheck %s

      """;

    private LitFile() {}

    static String of(List<List<Fold>> families, InstalledOpt opt, Prover prover) {
        if (families.stream()
                        .map(family -> family.getFirst().rule.pair().layout())
                        .distinct()
                        .count()
                > 1) {
            throw Refusal.cannot(0, "rules with different data layouts cannot share one test file");
        }
        List<Title> titles = Plugin.titles(families);
        Set<String> shared = new HashSet<>();
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < families.size(); i++) {
            String attribute = families.size() > 1
                    ? "\"foldsmith-only\"=\"" + titles.get(i).camel("fold") + "\""
                    : "";
            out.append(tests(families.get(i), titles.get(i), opt, prover).rewritesAlone(attribute))
                    .append('\n');
        }
        return HEADER
                + out.toString()
                        .lines()
                        .filter(line -> !line.matches("(declare|target) .*") || shared.add(line))
                        .collect(joining("\n"))
                        .stripTrailing()
                + "\n";
    }

    private static TestFile tests(List<Fold> family, Title title, InstalledOpt opt, Prover prover) {
        TestFile file = new TestFile(family.getFirst().rule.pair().layout(), false, opt);
        List<Fold> printed = new CppFunction(family, Home.PLUGIN).folds;
        List<String> prefixes =
                title.ofMembers(family.stream().map(fold -> fold.rule).toList());
        for (int i = 0; i < family.size(); i++) {
            Fold fold = family.get(i);
            List<Points.Point> points = Points.of(fold);
            if (points.isEmpty() && i == 0) {
                throw Refusal.cannot(0, "no constants were found for which the rule fires at a proved width");
            }
            Rewriter others =
                    Fold.rewriter(family.stream().filter(each -> each != fold).toList());
            for (TestCase each : points.isEmpty() || !printed.contains(fold)
                    ? List.<TestCase>of()
                    : TestCases.of(
                            fold,
                            family.subList(0, i).stream()
                                    .filter(printed::contains)
                                    .toList(),
                            Home.PLUGIN,
                            points,
                            Fold.rewriter(family),
                            prover)) {
                String name = TestFile.nameOf(prefixes.get(i), each);
                // Where two members fire, the result depends on which the code tries first.
                if (!file.has(name)
                        && !each.weighted()
                        && (i == 0
                                || others.count(each.before(), fold.rule.pair().layout()) == 0)) {
                    file.add(name, each, each.before());
                }
            }
        }
        return file;
    }
}
