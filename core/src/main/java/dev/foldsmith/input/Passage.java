package dev.foldsmith.input;

import dev.foldsmith.syntax.Lexer;
import dev.foldsmith.syntax.Token;
import java.util.List;
import java.util.regex.Pattern;

/** A stretch of code, and the line of the input at which it starts. */
record Passage(String text, int line) {
    private static final Pattern DEFINITION = Pattern.compile("(?m)^\\h*+define\\h");

    /** The fenced blocks of a Markdown text where they hold the instance, or else the whole text. */
    static List<Passage> in(String text) {
        List<Passage> blocks = Markdown.codeBlocks(text);
        boolean fenced = blocks.stream().anyMatch(block -> block.definitions() > 0 || Souper.isSouper(block.text));
        return fenced ? withoutEchoes(blocks) : List.of(new Passage(text, 1));
    }

    /** A report often has both a pair and Alive2's printout of it. */
    private static List<Passage> withoutEchoes(List<Passage> blocks) {
        List<Passage> written = blocks.stream()
                .filter(block -> !Printout.isPrintout(block.text))
                .toList();
        boolean hasOwnPair = written.stream().anyMatch(block -> block.text.contains("@src"))
                && written.stream().mapToLong(Passage::definitions).sum() > 1;
        return hasOwnPair ? written : blocks;
    }

    private long definitions() {
        return DEFINITION.matcher(text).results().count();
    }

    /** The code as tokens of LLVM IR. */
    List<Token> tokens() {
        return Lexer.tokens(Printout.isPrintout(text) ? Printout.translate(this) : text, line);
    }
}
