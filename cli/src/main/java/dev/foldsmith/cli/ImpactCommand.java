package dev.foldsmith.cli;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.verify.Prover;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "impact",
        description = "Counts where rules match in real modules, and how many of the matches their instances miss.",
        footer = {"  foldsmith impact --rules rules build/", "  foldsmith impact --rules rules --format json a.ll b.bc"
        })
final class ImpactCommand implements Callable<Integer> {
    private static final int PLACES = 5;

    @ParentCommand
    private Foldsmith app;

    @Spec
    private CommandSpec spec;

    @Mixin
    private RulesOption rulesOption = new RulesOption();

    @Mixin
    private Format format = new Format();

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A module, or a folder whose .ll and .bc files are read at any depth.")
    private List<Path> paths = List.of();

    private record Place(Path module, Rewriter.Rewrite match) {}

    /** The matches in one module, or why it could not be read. */
    private record Scan(List<Place> places, String problem) {}

    /** The scans of all modules, and the rules that they were made with. */
    private record Survey(Map<Path, Rule> rules, List<Scan> scans) {
        Stream<Rule> matched() {
            return scans.stream()
                    .flatMap(scan -> scan.places().stream())
                    .map(place -> place.match().rule());
        }
    }

    @Override
    public Integer call() throws IOException {
        RuleSet given = rulesOption.read(app, spec.commandLine());
        List<Path> modules = modules();
        byte[] piped =
                modules.stream().anyMatch(Sources::isStandardInput) ? ModuleText.bytes(Path.of("-"), app) : new byte[0];
        Survey survey = given.using(current -> survey(current, modules, piped), Survey::matched);
        Map<Path, Rule> rules = survey.rules();
        List<Scan> scans = survey.scans();
        IdentityHashMap<Rule, List<Place>> places = new IdentityHashMap<>();
        scans.forEach(scan -> scan.places()
                .forEach(place -> places.computeIfAbsent(place.match().rule(), _ -> new ArrayList<>())
                        .add(place)));
        List<String> problems = scans.stream()
                .map(Scan::problem)
                .filter(problem -> !problem.isEmpty())
                .toList();
        problems.forEach(problem -> app.err().println(OutcomeText.printable("foldsmith: " + problem)));
        rules.entrySet().stream()
                .sorted(Comparator.comparingInt(entry ->
                        -places.getOrDefault(entry.getValue(), List.of()).size()))
                .forEach(entry -> {
                    List<Place> found = places.getOrDefault(entry.getValue(), List.of());
                    app.print(
                            format.isJson()
                                    ? json(entry.getKey(), entry.getValue(), found)
                                    : text(entry.getKey(), entry.getValue(), found));
                });
        if (!format.isJson()) {
            List<Place> all = places.values().stream().flatMap(List::stream).toList();
            app.print("%d of %d rules match in %d modules: %s\n"
                    .formatted(places.size(), given.given(), scans.size() - problems.size(), counts(all)));
        }
        return problems.isEmpty() ? 0 : 1;
    }

    private List<Path> modules() throws IOException {
        List<Path> modules = new ArrayList<>();
        for (Path path : paths) {
            if (Files.isDirectory(Sources.existing(path, spec.commandLine()))) {
                try (Stream<Path> tree = Files.walk(path.resolve("."))) {
                    tree.filter(file -> file.toString().matches("(?s).*\\.(ll|bc)") && Files.isRegularFile(file))
                            .map(Path::normalize)
                            .sorted()
                            .forEach(modules::add);
                }
            } else {
                modules.add(path);
            }
        }
        if (modules.isEmpty()) {
            throw new ParameterException(spec.commandLine(), paths.getFirst() + ": the folder has no .ll or .bc files");
        }
        return modules;
    }

    private Survey survey(Map<Path, Rule> rules, List<Path> modules, byte[] piped) {
        Rewriter rewriter = new Rewriter(List.copyOf(rules.values()), new Prover(app.tools()));
        return new Survey(
                rules,
                modules.parallelStream()
                        .map(module -> scan(module, piped, rewriter))
                        .toList());
    }

    /** Standard input can be read only once, and a module may be scanned again. */
    private Scan scan(Path module, byte[] piped, Rewriter rewriter) {
        try {
            byte[] bytes = Sources.isStandardInput(module) ? piped : ModuleText.bytes(module, app);
            return new Scan(
                    rewriter.matches(ModuleText.of(bytes, app)).stream()
                            .map(match -> new Place(module, match))
                            .toList(),
                    "");
        } catch (Refusal refusal) {
            return new Scan(List.of(), refusal.describe(module.toString()));
        } catch (IOException problem) {
            return new Scan(List.of(), Failure.describe(problem));
        }
    }

    private static long beyondInstance(List<Place> places) {
        return places.stream().filter(place -> !place.match().likeInstance()).count();
    }

    private static String counts(List<Place> places) {
        return places.size() + (places.size() == 1 ? " match, " : " matches, ") + beyondInstance(places)
                + " beyond the instance";
    }

    private static String text(Path file, Rule rule, List<Place> places) {
        if (places.isEmpty()) {
            return "";
        }
        StringBuilder text = new StringBuilder(file + ": " + counts(places) + "\n    " + rule.text() + "\n");
        places.stream()
                .limit(PLACES)
                .forEach(place -> text.append("  %s:%d in @%s\n"
                        .formatted(
                                place.module(),
                                place.match().line(),
                                place.match().function())));
        if (places.size() > PLACES) {
            text.append("  and %d more, which --format json lists\n".formatted(places.size() - PLACES));
        }
        return OutcomeText.printable(text + "\n");
    }

    private static String json(Path file, Rule rule, List<Place> places) {
        return JsonLine.of(json -> {
            json.writeStringField("source", file.toString());
            json.writeStringField("rule", rule.text());
            json.writeNumberField("matches", places.size());
            json.writeNumberField("beyondInstance", beyondInstance(places));
            json.writeArrayFieldStart("places");
            for (Place place : places) {
                json.writeStartObject();
                json.writeStringField("module", place.module().toString());
                json.writeNumberField("line", place.match().line());
                json.writeStringField("function", place.match().function());
                json.writeBooleanField("beyondInstance", !place.match().likeInstance());
                json.writeEndObject();
            }
            json.writeEndArray();
        });
    }
}
