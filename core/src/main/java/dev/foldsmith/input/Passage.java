package dev.foldsmith.input;

import dev.foldsmith.compile.Language;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.syntax.Lexer;
import dev.foldsmith.syntax.Token;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A stretch of code, and the line of the input at which it starts.
 *
 * @param tag the language that its fence names, in lower case, or empty
 */
record Passage(String text, int line, String tag) {
    private static final Pattern DEFINITION = Pattern.compile("(?m)^\\h*+define\\h");
    private static final Pattern HEADER = Pattern.compile("\\h*+(\\w++)\\h[^@=;/]*+@[\\w.\"$]++\\(.*\\{\\h*+");
    private static final Pattern RETURN = Pattern.compile("\\bret\\h");
    private static final Pattern DEFINE = Pattern.compile("\\bdefine\\b");
    private static final Pattern CHANGED = Pattern.compile("(?m)^[-+]\\h*+(?:%[\\w.]++ = |ret\\h)");

    Passage(String text, int line) {
        this(text, line, "");
    }

    boolean hasDefinition() {
        return DEFINITION.matcher(text).find();
    }

    Optional<Language> language() {
        return hasDefinition() ? Optional.empty() : Language.of(text, tag);
    }

    /** A diff of IR as the code before and the code after, line for line. Anything else is itself. */
    List<Passage> sides() {
        return CHANGED.matcher(text).find()
                ? List.of(
                        new Passage(text.replaceAll("(?m)^(\\+.*|---.*|@@.*|-)", ""), line),
                        new Passage(text.replaceAll("(?m)^(-.*|\\+\\+\\+.*|@@.*|\\+)", ""), line))
                : List.of(this);
    }

    /** Refuses a function's first line that does not start as one must. */
    void checkHeaders() {
        List<String> lines = RETURN.matcher(text).find() ? text.lines().toList() : List.of();
        for (int i = 0; i < lines.size(); i++) {
            Matcher header = HEADER.matcher(lines.get(i));
            boolean continued = i > 0
                    && DEFINE.matcher(lines.get(i - 1)).find()
                    && !lines.get(i - 1).contains("@");
            if (!continued && header.matches() && !DEFINE.matcher(lines.get(i)).find()) {
                throw Refusal.malformed(line + i, "expected 'define', found '" + header.group(1) + "'");
            }
        }
    }

    /** The code as tokens of LLVM IR. */
    List<Token> tokens() {
        return Lexer.tokens(Printout.isPrintout(text) ? Printout.translate(this) : text, line);
    }
}
