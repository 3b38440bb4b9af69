package dev.foldsmith.llm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepliesTest {
    private static final String SOURCE = "define i8 @src(i8 %x) {\n  %a = add i8 %x, 0\n  ret i8 %a\n}\n";
    private static final String TARGET = "define i8 @tgt(i8 %x) {\n  ret i8 %x\n}\n";
    private static final String PAIR = SOURCE + "\n" + TARGET;
    private static final String DRAFT = PAIR.replace("add", "mul");

    static Stream<String> dressings() {
        return Stream.of(
                PAIR,
                "Here it is:\n```llvm\n" + PAIR + "```\nWe define @src as above. Done!",
                "**Target**\n~~~\n" + TARGET + "~~~\n**Source**\n```\n" + SOURCE + "```",
                "<think>\n" + DRAFT + "</think>" + PAIR,
                DRAFT + "</think>\n" + PAIR,
                "First try:\n" + DRAFT + "No, rather:\n" + PAIR,
                PAIR + "Or perhaps:\ndefine i8 @src(i8 %x) {\n  %a = su",
                PAIR.indent(4).replace("\n", "\r\n"),
                PAIR.replace("@src", "@src_general").replace("@tgt", "@tgt.1"),
                "; foldsmith-rule: 1\n; proved: W=i1..i64\n" + PAIR.replace(", 0", ", 0 ; a no-op }"));
    }

    @ParameterizedTest
    @MethodSource("dressings")
    void findsThePair(String reply) {
        assertThat(Replies.pair(reply)).contains(PAIR);
    }

    @Test
    void keepsEachDeclarationOnce() {
        String declaration = "declare void @use(i8) nounwind";
        assertThat(Replies.pair(declaration + "\n" + DRAFT + "declare what you use\n" + PAIR + declaration))
                .contains(PAIR + "\n" + declaration);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "</think>", "I cannot help.", "<think>\n" + PAIR, PAIR + "</think>"})
    void reasoningIsNoAnswer(String reply) {
        assertThat(Replies.pair(reply)).isEmpty();
        assertThat(Replies.declines(reply)).isFalse();
    }

    @Test
    void onlyALastWordDeclines() {
        assertThat(Replies.declines("Consider\n" + PAIR + "It fails.\n\n**NONE**.\n"))
                .isTrue();
        assertThat(Replies.declines("None of the flags matter.\n" + PAIR)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"widths: W2 >= 2*W1", "widths: W1 >= 2\nNo:\n`widths: W2 >= 2*W1`.", "**Widths:** W2 >= 2*W1"})
    void findsThePredicate(String reply) {
        assertThat(Replies.predicate(reply)).contains("W2 >= 2*W1");
    }
}
