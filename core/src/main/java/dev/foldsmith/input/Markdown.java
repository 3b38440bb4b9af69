package dev.foldsmith.input;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Finds the fenced blocks of a Markdown text.  */
final class Markdown {
    private Markdown() {}

    static List<Passage> codeBlocks(String text) {
        List<Passage> blocks = new ArrayList<>();
        if (!text.contains("```") && !text.contains("~~~")) {
            return blocks;
        }
        Parser parser = Parser.builder()
                .includeSourceSpans(IncludeSourceSpans.BLOCKS)
                .inlineParserFactory(_ -> (_, _) -> {})
                .build();
        Deque<Node> open = new ArrayDeque<>(List.of(parser.parse(text)));
        while (!open.isEmpty()) {
            Node node = open.pop();
            if (node instanceof FencedCodeBlock block) {
                blocks.add(passage(block));
            }
            for (Node child = node.getLastChild(); child != null; child = child.getPrevious()) {
                open.push(child);
            }
        }
        return blocks;
    }

    /** Code that was typed on the line of the opening fence counts as a language tag in Markdown, but is meant as code. */
    private static Passage passage(FencedCodeBlock block) {
        String tag = String.valueOf(block.getInfo());
        return new Passage(
                (tag.contains("@") || tag.contains("%") ? tag : "") + "\n" + block.getLiteral(),
                block.getSourceSpans().getFirst().getLineIndex() + 1,
                tag.toLowerCase(Locale.ROOT).split("[ ,]", -1)[0]);
    }
}
