package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Prover;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes families of rules in one of the export formats. Threads may share it. */
public final class Exporter {
    private static final Duration FORMATTING = Duration.ofMinutes(2);

    private final Toolchain tools;
    private final InstalledOpt opt;
    private final Prover prover;

    /** Without {@code opt} and {@code clang-format} there are no patches, no warning of a loop, and C++ is not laid out. */
    public Exporter(Toolchain tools) {
        this.tools = tools;
        this.opt = new InstalledOpt(tools);
        this.prover = new Prover(tools);
    }

    /**
     * One text for all the families.
     *
     * @throws Refusal where a rule has no such form, with the construct named
     */
    public String export(List<Family> families, Format format) {
        List<Family> distinct = List.copyOf(families.stream()
                .collect(Collectors.toMap(
                        each -> each.members().stream().map(Rule::id).toList(),
                        each -> each,
                        (first, _) -> first,
                        LinkedHashMap::new))
                .values());
        return switch (format) {
            case ALIVE2 ->
                Proofs.of(distinct.stream()
                        .flatMap(family -> family.members().stream())
                        .toList());
            case CPP -> formatted(cpp(folds(distinct)));
            case LIT -> LitFile.of(folds(distinct), opt, prover);
            case PLUGIN -> formatted(Plugin.of(folds(distinct)));
            case MARKDOWN ->
                distinct.stream()
                        .map(family -> new Comment(family, this, opt).text())
                        .collect(joining("\n"));
            case DESCRIPTION ->
                distinct.stream()
                        .map(family -> describe(pullRequest(family), Optional.empty()))
                        .collect(joining("\n"));
            case PATCH ->
                throw Refusal.cannot(0, "a patch needs LLVM's sources: run 'foldsmith export --as patch --llvm DIR'");
        };
    }

    /** What LLVM lacks of a family. It is refused where LLVM already has the fold, or would undo it. */
    public PullRequest pullRequest(Family family) {
        require(Tool.OPT);
        return new PullRequest(folds(List.of(family)).getFirst(), opt, prover);
    }

    /** A diff that {@code git apply} takes in the root of LLVM's sources. */
    public String patch(List<PullRequest> requests, Path llvm, Patch.Part part) throws IOException {
        require(Tool.CLANG_FORMAT);
        try {
            return new Patch(llvm).diff(requests, part, opt, prover, this::formatted);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** The text of a pull request, with the places where it fires in real code if anybody looked. */
    public String describe(PullRequest request, Optional<List<String>> sites) {
        return Description.of(request, sites);
    }

    private void require(Tool tool) {
        if (tools.find(tool).isEmpty()) {
            throw Refusal.cannot(0, "a patch needs " + tool.command() + ", which 'foldsmith doctor' tells how to get");
        }
    }

    private List<List<Fold>> folds(List<Family> families) {
        return families.stream()
                .map(family -> Fold.family(family.members(), prover))
                .toList();
    }

    private String cpp(List<List<Fold>> families) {
        List<Title> titles = Plugin.titles(families);
        return IntStream.range(0, families.size())
                .mapToObj(i -> families.get(i).stream()
                                .flatMap(fold -> loop(fold).stream())
                                .findFirst()
                                .map(why -> "// WARNING: " + why + ".\n")
                                .orElse("")
                        + new CppFunction(families.get(i), Home.PLUGIN)
                                .standalone(titles.get(i).camel("fold")))
                .collect(joining("\n"));
    }

    /** Why a patch for a rule with a C++ form would loop, if it would. */
    public Optional<String> loop(Rule rule) {
        return loop(new Fold(rule));
    }

    private Optional<String> loop(Fold fold) {
        return tools.find(Tool.OPT)
                .map(_ -> Trial.of(fold, opt))
                .filter(trial -> trial.loop().isPresent())
                .flatMap(Trial::objection);
    }

    private String formatted(String code) {
        return tools.find(Tool.CLANG_FORMAT)
                .map(program -> {
                    ChildProcess.Result result = ChildProcess.run(program, List.of("--style=LLVM"), code, FORMATTING);
                    if (!result.succeeded()) {
                        throw Refusal.cannot(0, "clang-format: " + result.failure());
                    }
                    return result.output();
                })
                .orElse(code);
    }

    /** Why a rule has no C++ form, and so no patch, plugin or lit test. Empty where it has one. */
    public static Optional<String> obstacle(Rule rule) {
        try {
            new MemberCode(new Fold(rule), Home.PLUGIN);
            return Optional.empty();
        } catch (Refusal refusal) {
            return Optional.of(refusal.reason());
        }
    }
}
