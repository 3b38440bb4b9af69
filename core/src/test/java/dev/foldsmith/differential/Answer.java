package dev.foldsmith.differential;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What alive-tv says of a pair. */
record Answer(Kind kind, String reason) {
    static final Answer NONE = new Answer(Kind.UNDECIDED, "No answer");

    private static final Pattern SOURCE = Pattern.compile("(?m)^define .*@(src\\d*)\\(");
    private static final Pattern UNTRANSLATED = Pattern.compile("Could not translate '(?:src|tgt)(\\d*)'");
    private static final Pattern VERDICT = Pattern.compile(
            "(?m)^(?<proved>Transformation seems to be correct!)|^(?<refuted>Transformation doesn't verify!\n\n)?ERROR: (?<reason>.*)");

    /** A vacuous proof is one of a source that is always undefined. */
    enum Kind {
        PROVED,
        VACUOUS,
        REFUTED,
        UNDECIDED
    }

    /** The answers in a report on any number of pairs, by their sources' names. */
    static Map<String, Answer> read(String report) {
        Map<String, Answer> answers = new HashMap<>();
        for (String section : report.split("(?m)^-{40}$", -1)) {
            Matcher source = SOURCE.matcher(section);
            Matcher verdict = VERDICT.matcher(section);
            if (source.find() && verdict.find()) {
                answers.put(source.group(1), of(verdict, section.contains("Source function is always UB")));
            }
        }
        UNTRANSLATED
                .matcher(report)
                .results()
                .forEach(name -> answers.put("src" + name.group(1), new Answer(Kind.UNDECIDED, "Unsupported")));
        return answers;
    }

    private static Answer of(Matcher verdict, boolean vacuous) {
        return verdict.group("proved") != null
                ? new Answer(vacuous ? Kind.VACUOUS : Kind.PROVED, "")
                : new Answer(verdict.group("refuted") != null ? Kind.REFUTED : Kind.UNDECIDED, verdict.group("reason"));
    }

    boolean holds() {
        return kind == Kind.PROVED || kind == Kind.VACUOUS;
    }
}
