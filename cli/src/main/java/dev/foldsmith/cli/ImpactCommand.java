package dev.foldsmith.cli;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.export.Exporter;
import dev.foldsmith.export.PatchReach;
import dev.foldsmith.host.HostModule;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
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

    private record Place(Path module, Rewriter.Rewrite match) {
        /** No instance was ever given for a relative. */
        boolean isBeyondInstanceOf(Family family) {
            return !match.likeInstance() || match.rule() != family.lead();
        }
    }

    /** The matches in one module, or why it could not be read. */
    private record Scan(List<Place> places, String problem) {}

    /** The scans of all modules, and the rules that they were made with. */
    private record Survey(Map<Path, Family> rules, List<Scan> scans) {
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
        ByteBuffer piped =
                modules.stream().anyMatch(Sources::isStandardInput) ? standardInput() : ByteBuffer.allocate(0);
        Survey survey = given.using(current -> survey(current, modules, piped), Survey::matched);
        Map<Path, Family> rules = survey.rules();
        List<Scan> scans = survey.scans();
        IdentityHashMap<Rule, Path> files = new IdentityHashMap<>();
        rules.forEach((file, family) -> family.members().forEach(member -> files.put(member, file)));
        Set<Rule> undone = undone(survey, files);
        Map<Path, List<Place>> places = scans.stream()
                .flatMap(scan -> scan.places().stream())
                .filter(place -> !undone.contains(place.match().rule()))
                .collect(Collectors.groupingBy(
                        place -> requireNonNull(files.get(place.match().rule()))));
        List<String> problems = scans.stream()
                .map(Scan::problem)
                .filter(problem -> !problem.isEmpty())
                .toList();
        problems.forEach(problem -> app.err().println(OutcomeText.printable("foldsmith: " + problem)));
        rules.entrySet().stream()
                .sorted(Comparator.comparingInt(
                        entry -> -places.getOrDefault(entry.getKey(), List.of()).size()))
                .forEach(entry -> {
                    List<Place> found = places.getOrDefault(entry.getKey(), List.of());
                    app.print(
                            format.isJson()
                                    ? json(entry.getKey(), entry.getValue(), found)
                                    : text(entry.getKey(), entry.getValue(), found));
                });
        if (!format.isJson()) {
            int all = places.values().stream().mapToInt(List::size).sum();
            long beyond = rules.entrySet().stream()
                    .mapToLong(
                            entry -> beyondInstance(entry.getValue(), places.getOrDefault(entry.getKey(), List.of())))
                    .sum();
            app.print("%d of %d rules match in %d modules: %s\n"
                    .formatted(places.size(), given.given(), scans.size() - problems.size(), counts(all, beyond)));
        }
        return problems.isEmpty() ? 0 : 1;
    }

    /** The matched rules that can be in no patch, since InstCombine would undo them. Each is named on standard error. */
    private Set<Rule> undone(Survey survey, IdentityHashMap<Rule, Path> files) {
        Exporter exporter = new Exporter(app.tools());
        Set<Rule> matched = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<Rule> undone = Collections.newSetFromMap(new IdentityHashMap<>());
        survey.matched().filter(matched::add).toList().parallelStream()
                .filter(rule -> Exporter.obstacle(rule).isEmpty())
                .flatMap(rule -> exporter.loop(rule).map(why -> Map.entry(rule, why)).stream())
                .toList()
                .forEach(each -> {
                    undone.add(each.getKey());
                    app.err()
                            .println(OutcomeText.printable(
                                    "foldsmith: " + files.get(each.getKey()) + ": not counted: " + each.getValue()));
                });
        return undone;
    }

    private ByteBuffer standardInput() throws IOException {
        try {
            return ModuleText.open(Path.of("-"), app);
        } catch (Refusal refusal) {
            throw new Failure(refusal.describe("-"));
        }
    }

    private List<Path> modules() throws IOException {
        List<Path> modules = new ArrayList<>();
        for (Path path : paths) {
            modules.addAll(ModuleText.under(path, spec.commandLine()));
        }
        if (modules.isEmpty()) {
            throw new ParameterException(spec.commandLine(), paths.getFirst() + ": the folder has no .ll or .bc files");
        }
        return modules;
    }

    private Survey survey(Map<Path, Family> rules, List<Path> modules, ByteBuffer piped) {
        Rewriter rewriter = PatchReach.rewriter(RuleSet.members(rules), app.prover());
        return new Survey(
                rules,
                modules.parallelStream()
                        .map(module -> scan(module, piped, rewriter))
                        .toList());
    }

    /** Standard input can be read only once, and a module may be scanned again. */
    private Scan scan(Path module, ByteBuffer piped, Rewriter rewriter) {
        try {
            ByteBuffer text = Sources.isStandardInput(module) ? piped : ModuleText.open(module, app);
            return new Scan(
                    rewriter.matches(new HostModule(text)).stream()
                            .map(match -> new Place(module, match))
                            .toList(),
                    "");
        } catch (Refusal refusal) {
            return new Scan(List.of(), refusal.describe(module.toString()));
        } catch (IOException problem) {
            return new Scan(List.of(), Failure.describe(problem));
        }
    }

    private static long beyondInstance(Family family, List<Place> places) {
        return places.stream().filter(place -> place.isBeyondInstanceOf(family)).count();
    }

    private static String counts(int matches, long beyond) {
        return matches + (matches == 1 ? " match, " : " matches, ") + beyond + " beyond the instance";
    }

    private static String text(Path file, Family family, List<Place> places) {
        if (places.isEmpty()) {
            return "";
        }
        StringBuilder text =
                new StringBuilder(file + ": " + counts(places.size(), beyondInstance(family, places)) + "\n");
        family.members().stream()
                .filter(member ->
                        places.stream().anyMatch(place -> place.match().rule() == member))
                .forEach(member -> text.append("    ").append(member.text()).append('\n'));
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

    private static String json(Path file, Family family, List<Place> places) {
        IdentityHashMap<Rule, Integer> numbers = new IdentityHashMap<>();
        family.members().forEach(member -> numbers.put(member, numbers.size() + 1));
        return JsonLine.of(json -> {
            json.writeStringField("source", file.toString());
            json.writeStringField("rule", family.lead().text());
            json.writeNumberField("matches", places.size());
            json.writeNumberField("beyondInstance", beyondInstance(family, places));
            json.writeArrayFieldStart("places");
            for (Place place : places) {
                json.writeStartObject();
                json.writeStringField("module", place.module().toString());
                json.writeNumberField("line", place.match().line());
                json.writeStringField("function", place.match().function());
                json.writeBooleanField("beyondInstance", place.isBeyondInstanceOf(family));
                json.writeNumberField(
                        "member", numbers.getOrDefault(place.match().rule(), 1));
                json.writeEndObject();
            }
            json.writeEndArray();
        });
    }
}
