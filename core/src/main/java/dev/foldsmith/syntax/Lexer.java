package dev.foldsmith.syntax;

import java.util.ArrayList;
import java.util.List;

/** Splits IR text into tokens. It never fails: a character that it doesn't know is punctuation. */
public final class Lexer {
    private final String text;
    private int at;
    private int line;

    private Lexer(String text, int firstLine) {
        this.text = text;
        this.line = firstLine;
    }

    /** All tokens, the last of kind {@code END}. */
    public static List<Token> tokens(String text, int firstLine) {
        Lexer lexer = new Lexer(text, firstLine);
        List<Token> tokens = new ArrayList<>();
        do {
            tokens.add(lexer.next());
        } while (tokens.getLast().kind() != Token.Kind.END);
        return tokens;
    }

    private Token next() {
        skipBlanks();
        int start = at;
        if (at == text.length()) {
            return token(Token.Kind.END, "", start);
        }
        char first = text.charAt(at);
        int sigil = "%@!#".indexOf(first);
        if (sigil >= 0) {
            at++;
            Token.Kind kind = List.of(Token.Kind.LOCAL, Token.Kind.GLOBAL, Token.Kind.METADATA, Token.Kind.HASH)
                    .get(sigil);
            return token(kind, peek() == '"' ? quoted() : word(), start);
        }
        if (first != '"' && first != '+' && !isNamePart(first)) {
            at++;
            return token(Token.Kind.PUNCTUATION, String.valueOf(first), start);
        }
        boolean numeric = first == '-' || first == '+' || (first >= '0' && first <= '9');
        String word = first == '"' ? quoted() : numeric ? number() : word();
        if (peek() == ':') {
            at++;
            return token(Token.Kind.LABEL, word, start);
        }
        return token(first == '"' ? Token.Kind.STRING : numeric ? Token.Kind.NUMBER : Token.Kind.WORD, word, start);
    }

    private Token token(Token.Kind kind, String word, int start) {
        return new Token(kind, word, line, start, at);
    }

    private void skipBlanks() {
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c == ';') {
                int end = text.indexOf('\n', at);
                at = end < 0 ? text.length() : end;
            } else if (Character.isWhitespace(c)
                    || Character.isSpaceChar(c)
                    || Character.getType(c) == Character.FORMAT) {
                line += c == '\n' ? 1 : 0;
                at++;
            } else {
                return;
            }
        }
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : '\n';
    }

    private String word() {
        int start = at;
        while (isNamePart(peek())) {
            at++;
        }
        return text.substring(start, at);
    }

    private String number() {
        int start = at++;
        while (isNamePart(peek()) || (peek() == '+' && Character.toLowerCase(text.charAt(at - 1)) == 'e')) {
            at++;
        }
        return text.substring(start, at);
    }

    private String quoted() {
        int start = ++at;
        while (peek() != '"' && peek() != '\n') {
            at++;
        }
        String inner = text.substring(start, at);
        at += peek() == '"' ? 1 : 0;
        return inner;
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
