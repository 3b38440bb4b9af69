package dev.foldsmith.input;

import dev.foldsmith.ir.Refusal;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of a fragment.
 *
 * @param name of the value that it defines, with its sigil, or empty
 */
record FragmentLine(String name, String body, int line) {
    static final Pattern NAME = Pattern.compile("%(?!u\\s)(?:[\\w.$]++(?:-[a-zA-Z][\\w.$]*+)*+|\"[^\"]*+\")");
    static final String TYPE = "<\\d++ x \\w++>|\\{[^{}]*+}|\\b(?:i\\d++|half|bfloat|float|double|ptr|void)\\b";

    String opcode() {
        return body.split("[ (]", -1)[0];
    }

    /** Whether it applies an operation, and does not just give a value or a constant expression. */
    boolean isInstruction() {
        return body.matches("[a-z][\\w.]*+ [^-+*/&|^=].*+|[a-z][\\w.]*+ -\\S.*+") && !opcode().matches(TYPE);
    }

    List<String> uses() {
        return NAME.matcher(body).results().map(MatchResult::group).toList();
    }

    FragmentLine renamed(String newName, Map<String, String> names) {
        return new FragmentLine(
                newName,
                NAME.matcher(body)
                        .replaceAll(use -> Matcher.quoteReplacement(names.getOrDefault(use.group(), use.group()))),
                line);
    }

    /** A refusal of a text that was written with one line for each of these, at the input's own line. */
    static Refusal located(Refusal refusal, List<FragmentLine> written, String reason) {
        return new Refusal(
                refusal.kind(),
                written.get(Math.clamp(refusal.line() - 1L, 0, written.size() - 1))
                        .line(),
                reason);
    }
}
