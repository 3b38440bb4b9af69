package dev.foldsmith.mine;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.rule.Rule;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The findings as one HTML page that needs no other file and runs no script. */
public final class ReportPage {
    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <title>Folds that LLVM misses</title>
            <style>
            :root { color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif; }
            body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
            code, pre { font: 0.875rem/1.45 ui-monospace, monospace; overflow-wrap: anywhere; }
            pre { white-space: pre-wrap; background: #8881; padding: 0.75rem; margin: 0; }
            details.finding { border-top: 1px solid #8885; padding: 0.6rem 0; }
            summary { cursor: pointer; }
            summary code { display: block; margin: 0.2rem 0 0 1.1rem; }
            details.finding > div { margin-left: 1.1rem; }
            h3 { font-size: 1rem; margin: 1rem 0 0.3rem; }
            ul { margin: 0 0 1rem; }
            </style>
            <h1>Folds that LLVM misses</h1>
            <p>%s</p>
            <h2>For InstCombine</h2>
            <p>Ranked by the instructions that are saved after InstCombine has run again, times the number of projects.</p>
            %s
            <h2>For the back end</h2>
            <p>These save uOps, and no instruction. Ranked by sites, times the number of projects.</p>
            %s
            </html>
            """;

    private static final String FINDING = """
            <details class="finding" id="rank-%d">
            <summary><b>%1$d.</b> %s<code>%s</code></summary>
            <div>
            <p>Proved for %s. Alive2: %s.</p>
            <h3>One site, and its rewrite</h3>
            <pre>%s</pre>
            <h3>Sites</h3>
            %s%s
            <details><summary>The proof, for alive-tv</summary><pre>%s</pre></details>
            </div>
            </details>
            """;

    private ReportPage() {}

    public static String of(List<Ranked> findings, String summary) {
        return PAGE.formatted(
                escape(summary), section(findings, Fold.Gain.INSTRUCTIONS), section(findings, Fold.Gain.UOPS));
    }

    private static String section(List<Ranked> findings, Fold.Gain gain) {
        String section = findings.stream()
                .filter(finding -> finding.fold().gain() == gain)
                .map(ReportPage::finding)
                .collect(joining());
        return section.isEmpty() ? "<p>None was found.</p>" : section;
    }

    private static String finding(Ranked finding) {
        Rule lead = finding.fold().family().lead();
        Stream<String> relatives = Stream.concat(
                finding.fold().family().relatives().stream().map(Rule::text),
                finding.inLlvm().stream().map(rule -> "in LLVM: " + rule.text()));
        return FINDING.formatted(
                finding.rank(),
                escape(finding.evidence()),
                escape(lead.text()),
                escape(lead.describeProvedWidths()),
                lead.evidence().confirmation().name().toLowerCase(Locale.ROOT),
                escape(finding.fold().pair()),
                list(finding.places().stream().map(Place::toString)),
                finding.family()
                        .map(family -> "<h3>Family</h3><p>" + escape(family) + "</p>" + list(relatives))
                        .orElse(""),
                escape(finding.fold().proof()));
    }

    private static String list(Stream<String> items) {
        return items.map(item -> "<li><code>" + escape(item) + "</code></li>").collect(joining("\n", "<ul>", "</ul>"));
    }

    /** For the content of an element. No attribute holds a user's text. */
    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
