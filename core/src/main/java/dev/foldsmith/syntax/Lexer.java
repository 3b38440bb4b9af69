package dev.foldsmith.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Splits IR text into tokens. It never fails: a character that it doesn't know is punctuation. It can also stand on one
 * token after another without making an object of any, for those who skim a long text.
 */
public final class Lexer {
    private static final int ASCII = 128;

    /** Each character as a text, since a third of all tokens are one sign. */
    private static final String[] SIGNS = IntStream.range(0, ASCII)
            .mapToObj(c -> Character.toString(c).intern())
            .toArray(String[]::new);

    private static final boolean[] NAME_PARTS = new boolean[ASCII];

    static {
        for (int c = 0; c < ASCII; c++) {
            NAME_PARTS[c] = isNamePart(c);
        }
    }

    private final String source;
    private final int offset;
    private final int length;

    /** The part that is read, and a line feed after it, which ends any token. */
    private final char[] text;

    private int line;
    private Token.Kind kind = Token.Kind.END;
    private int start;
    private int at;
    private int wordStart;
    private int wordEnd;

    /** A lexer on the first token between two places of a text. */
    public Lexer(String source, int from, int to, int firstLine) {
        this.source = source;
        this.offset = from;
        this.length = to - from;
        this.text = new char[length + 1];
        this.line = firstLine;
        source.getChars(from, to, text, 0);
        text[length] = '\n';
        advance();
    }

    /** All tokens, the last of kind {@code END}. */
    public static List<Token> tokens(String text, int firstLine) {
        return new Lexer(text, 0, text.length(), firstLine).rest();
    }

    /** This token and all that follow, the last of kind {@code END}. */
    public List<Token> rest() {
        List<Token> tokens = new ArrayList<>();
        for (; kind != Token.Kind.END; advance()) {
            tokens.add(token());
        }
        tokens.add(token());
        return tokens;
    }

    public Token token() {
        return new Token(kind, text(), line, start(), end());
    }

    public Token.Kind kind() {
        return kind;
    }

    public String text() {
        return wordEnd - wordStart == 1 && text[wordStart] < ASCII
                ? SIGNS[text[wordStart]]
                : source.substring(offset + wordStart, offset + wordEnd);
    }

    /** The token's character if it is punctuation, or else a space. */
    public char sign() {
        return kind == Token.Kind.PUNCTUATION ? text[start] : ' ';
    }

    public boolean isWord(String keyword) {
        return kind == Token.Kind.WORD && at - start == keyword.length() && source.startsWith(keyword, start());
    }

    public int line() {
        return line;
    }

    public int start() {
        return offset + start;
    }

    public int end() {
        return offset + at;
    }

    public void advance() {
        skipBlanks();
        start = at;
        wordStart = at;
        char first = text[at];
        switch (first) {
            case '\n' -> {
                kind = Token.Kind.END;
                wordEnd = at;
            }
            case '%' -> name(Token.Kind.LOCAL);
            case '@' -> name(Token.Kind.GLOBAL);
            case '!' -> name(Token.Kind.METADATA);
            case '#' -> name(Token.Kind.HASH);
            case '"' -> {
                quoted();
                labelOr(Token.Kind.STRING);
            }
            case '-', '+', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> {
                number();
                labelOr(Token.Kind.NUMBER);
            }
            default -> {
                if (first < ASCII && NAME_PARTS[first]) {
                    word();
                    labelOr(Token.Kind.WORD);
                } else {
                    kind = Token.Kind.PUNCTUATION;
                    wordEnd = ++at;
                }
            }
        }
    }

    private void name(Token.Kind ofSigil) {
        kind = ofSigil;
        wordStart = ++at;
        if (text[at] == '"') {
            quoted();
        } else {
            word();
        }
    }

    private void labelOr(Token.Kind other) {
        kind = text[at] == ':' ? Token.Kind.LABEL : other;
        at += kind == Token.Kind.LABEL ? 1 : 0;
    }

    private void skipBlanks() {
        for (; at < length; at++) {
            char c = text[at];
            if (c == ';') {
                while (text[at + 1] != '\n') {
                    at++;
                }
            } else if (c == '\n') {
                line++;
            } else if (c != ' ' && ((c > ' ' && c < ASCII) || !isBlank(c))) {
                return;
            }
        }
    }

    private static boolean isBlank(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT;
    }

    private void word() {
        char[] all = text;
        int end = at;
        while (all[end] < ASCII && NAME_PARTS[all[end]]) {
            end++;
        }
        at = end;
        wordEnd = end;
    }

    private void number() {
        do {
            at++;
            word();
        } while (text[at] == '+' && Character.toLowerCase(text[at - 1]) == 'e');
    }

    private void quoted() {
        wordStart = ++at;
        while (text[at] != '"' && text[at] != '\n') {
            at++;
        }
        wordEnd = at;
        at += text[at] == '"' ? 1 : 0;
    }

    static boolean isNamePart(int c) {
        return (c >= 'a' && c <= 'z')
                || (c >= 'A' && c <= 'Z')
                || (c >= '0' && c <= '9')
                || c == '_'
                || c == '.'
                || c == '$'
                || c == '-';
    }
}
