package dev.foldsmith.cli;

import dev.foldsmith.mine.Fold;
import dev.foldsmith.mine.Ranked;
import dev.foldsmith.mine.ReportPage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The folder that {@code mine} writes to. The back end's rules lie apart, so that {@code apply} takes either list. */
final class MinedFolder {
    private static final String BACK_END = "backend";
    private static final String REPORT = "report.html";
    private static final String RANKED_RULE = "[1-9][0-9]*\\.rule";

    private final Path folder;

    /** Creates the folder. It is refused where files that no earlier run wrote would be replaced. */
    MinedFolder(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        if (!Files.exists(journal())) {
            if (!rankedRules().isEmpty() || Files.exists(folder.resolve(REPORT))) {
                throw new Failure(folder + " has a " + REPORT
                        + " or rules named like 1.rule, which mine would replace: name another folder");
            }
            Files.createFile(journal());
        }
    }

    Path journal() {
        return folder.resolve("journal.jsonl");
    }

    /** For what is compiled from a compilation database. */
    Path modules() throws IOException {
        return Files.createDirectories(folder.resolve("ir"));
    }

    Path ruleFile(Ranked finding) {
        return (finding.fold().gain() == Fold.Gain.UOPS ? folder.resolve(BACK_END) : folder)
                .resolve(finding.rank() + ".rule");
    }

    /** Ranks change from run to run, so the last run's rules go first. */
    void write(List<Ranked> findings, String summary) {
        try {
            for (Path old : rankedRules()) {
                Files.delete(old);
            }
            for (Ranked finding : findings) {
                Files.createDirectories(ruleFile(finding).getParent());
                Files.writeString(ruleFile(finding), finding.fold().family().toString());
            }
            Files.writeString(folder.resolve(REPORT), ReportPage.of(findings, summary));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<Path> rankedRules() throws IOException {
        return Stream.concat(Sources.files(folder).stream(), Sources.files(folder.resolve(BACK_END)).stream())
                .filter(file -> file.getFileName().toString().matches(RANKED_RULE))
                .toList();
    }
}
