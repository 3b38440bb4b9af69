package dev.foldsmith.syntax;

import dev.foldsmith.ir.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** A position in a list of tokens, with the steps that the parsers share. */
public final class Cursor {
    private static final Pattern NATURAL = Pattern.compile("\\d{1,18}");

    private final List<Token> tokens;
    private int at;

    /** The last token must be of kind {@code END}. */
    public Cursor(List<Token> tokens) {
        this.tokens = tokens;
    }

    /** A new cursor at the same place. */
    public Cursor fork() {
        Cursor other = new Cursor(tokens);
        other.at = at;
        return other;
    }

    public Token peek() {
        return tokens.get(at);
    }

    public Token peek(int ahead) {
        return tokens.get(Math.clamp(at + ahead, 0, tokens.size() - 1));
    }

    public Token next() {
        Token token = peek();
        at = Math.min(at + 1, tokens.size() - 1);
        return token;
    }

    public boolean at(Token.Kind kind) {
        return peek().kind() == kind;
    }

    /** Whether the next token is one of these keywords or signs. */
    public boolean atAny(String... keywords) {
        return Arrays.stream(keywords).anyMatch(peek()::is);
    }

    public boolean accept(String keyword) {
        boolean found = peek().is(keyword);
        at += found ? 1 : 0;
        return found;
    }

    public void expect(String keyword) {
        if (!accept(keyword)) {
            throw expected("'" + keyword + "'");
        }
    }

    public String take(Token.Kind kind, String what) {
        if (!at(kind)) {
            throw expected(what);
        }
        return next().text();
    }

    /** A count, size or index. */
    public long natural() {
        if (!at(Token.Kind.NUMBER) || !NATURAL.matcher(peek().text()).matches()) {
            throw expected("a number from 0 to 10^18");
        }
        return Long.parseLong(next().text());
    }

    /** The items up to the closing bracket, which is consumed. */
    public <T> List<T> list(String close, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        if (!accept(close)) {
            do {
                items.add(item.get());
            } while (accept(","));
            expect(close);
        }
        return items;
    }

    /** Skips one token, or a whole bracketed group. */
    public void skip() {
        int depth = 0;
        do {
            Token token = next();
            if (token.kind() == Token.Kind.PUNCTUATION) {
                depth += "([{".contains(token.text()) ? 1 : ")]}".contains(token.text()) ? -1 : 0;
            }
        } while (depth > 0 && !at(Token.Kind.END));
    }

    /** Whether the next token is on the line of the one before. */
    public boolean onSameLine() {
        return !at(Token.Kind.END) && peek().line() == peek(-1).line();
    }

    /** Refuses a figure that is past its limit, at the next token's line. */
    public int limitAhead(long figure, int limit, String what) {
        return Limits.check(figure, limit, what, peek().line());
    }

    /** The same, at the line of the token that was read last. */
    public int limit(long figure, int limit, String what) {
        return Limits.check(figure, limit, what, peek(-1).line());
    }

    public Refusal expected(String what) {
        return Refusal.malformed(peek().line(), "expected " + what + ", found " + peek());
    }

    public Refusal malformed(String cause) {
        return Refusal.malformed(peek(-1).line(), cause);
    }

    public Refusal unsupported(String construct) {
        return Refusal.unsupported(peek(-1).line(), construct);
    }
}
