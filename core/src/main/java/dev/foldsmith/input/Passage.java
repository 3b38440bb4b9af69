package dev.foldsmith.input;

import dev.foldsmith.syntax.Lexer;
import dev.foldsmith.syntax.Token;
import java.util.List;

/** A stretch of code, and the line of the input at which it starts. */
record Passage(String text, int line) {
    /** The fenced blocks of a Markdown text, or else the whole text. */
    static List<Passage> in(String text) {
        List<Passage> blocks = Markdown.codeBlocks(text);
        return blocks.isEmpty() ? List.of(new Passage(text, 1)) : blocks;
    }

    /** The code as tokens of LLVM IR. */
    List<Token> tokens() {
        return Lexer.tokens(text, line);
    }
}
