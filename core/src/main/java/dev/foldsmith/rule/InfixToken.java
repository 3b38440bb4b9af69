package dev.foldsmith.rule;

import dev.foldsmith.ir.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A word, number or symbol of the infix notation, and where it stands. */
record InfixToken(Kind kind, String text, int line, int column) {
    /** The kinds of token. Each but the last is a group of the pattern. */
    enum Kind {
        REAL,
        INTEGER,
        WORD,
        SYMBOL,
        END
    }

    /** Reading recurses as deep as an expression nests, and rules are far shorter than this. */
    private static final int MAX_TOKENS = 2000;

    private static final Pattern TOKEN = Pattern.compile("""
            (?<REAL> \\d+\\.\\d+(?:[eE][-+]?\\d+)? | \\d+[eE][-+]?\\d+ | (?:Infinity|NaN)\\b )
            | (?<INTEGER> 0x\\p{XDigit}+ | \\d+ )
            | (?<WORD> [A-Za-z_]\\w*(?:\\.[A-Za-z]\\w*)* )
            | (?<SYMBOL> \\|= | => | && | \\|\\| | == | != | << | (?:>>|[<>]=?|[/%])(?:[us]\\b)? | \\X )
            """, Pattern.COMMENTS);
    private static final Pattern BLANKS = Pattern.compile("[\\h\\f\\uFEFF]*");

    /** A comment runs from {@code //}, {@code #} or, outside braces, {@code ;} to the end of its line. */
    static List<InfixToken> all(String text) {
        List<InfixToken> tokens = new ArrayList<>();
        int number = 0;
        int braces = 0;
        for (String line : text.replace("\uFEFF", "").lines().toList()) {
            number++;
            Matcher token = TOKEN.matcher(line);
            Matcher blanks = BLANKS.matcher(line);
            for (int at = 0; blanks.find(at) && token.find(blanks.end()); at = token.end()) {
                String found = token.group();
                if (found.equals("#") || line.startsWith("//", token.start()) || (found.equals(";") && braces == 0)) {
                    break;
                }
                braces += found.equals("{") ? 1 : found.equals("}") ? -1 : 0;
                tokens.add(new InfixToken(kindOf(token), found, number, token.start() + 1));
                if (tokens.size() > MAX_TOKENS) {
                    throw tokens.getLast().unsupported("a rule of more than " + MAX_TOKENS + " tokens");
                }
            }
        }
        InfixToken last = tokens.isEmpty() ? new InfixToken(Kind.END, "", 1, 1) : tokens.getLast();
        tokens.add(new InfixToken(Kind.END, "", last.line, last.column + last.text.length()));
        return tokens;
    }

    private static Kind kindOf(Matcher token) {
        for (Kind kind : List.of(Kind.REAL, Kind.INTEGER, Kind.WORD)) {
            if (token.group(kind.name()) != null) {
                return kind;
            }
        }
        return Kind.SYMBOL;
    }

    boolean is(String other) {
        return text.equals(other);
    }

    Refusal malformed(String cause) {
        return Refusal.malformed(line, "column " + column + ": " + cause);
    }

    Refusal unsupported(String construct) {
        return Refusal.unsupported(line, "column " + column + ": " + construct + " in infix notation");
    }

    @Override
    public String toString() {
        return kind == Kind.END ? "the end" : "'" + text + "'";
    }
}
