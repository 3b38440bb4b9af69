package dev.foldsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifyCommandTest {
    private static Call verify(String... pairs) {
        return Call.with(Call.TOOLS, String.join("", pairs), "verify", "--format", "json", "--jobs", 2, "-");
    }

    @Test
    void givesEachKindOfVerdict() throws IOException {
        Call call = verify(
                Pairs.TWO_XORS,
                Pairs.of("%r = shl i16 %x, 1", "%r = add i16 %x, %x"),
                Pairs.of("%r = add i16 %x, 1", "%r = add nuw i16 %x, 1"),
                Pairs.of("%r = add i16 %y, 1", "%r = add i16 %x, 1"),
                Pairs.of("%r = call i16 @llvm.vscale.i16()", "%r = add i16 %x, 1"));
        assertThat(call.column("/verdict"))
                .containsExactly("valid", "valid-noundef", "invalid", "malformed", "unsupported");
        assertThat(call.column("/counterexample/%x").get(2)).isEqualTo("-1");
        assertThat(call.column("/reason").get(3)).startsWith("-:").contains("%y");
        assertThat(call.status()).isEqualTo(1);
    }

    @Test
    void aBatchLongerThanItsWindowKeepsItsOrder() throws IOException {
        Call call = verify(IntStream.range(0, 600)
                .mapToObj(i -> Pairs.TWO_XORS.replace("(i16 %x)", "_" + i + "(i16 %x)"))
                .toArray(String[]::new));
        assertThat(call.column("/suffix"))
                .isEqualTo(IntStream.range(0, 600).mapToObj(i -> "_" + i).toList());
        assertThat(call.status()).isZero();
    }

    @Test
    void namesFromTheInputCannotSteerTheTerminal() {
        assertThat(Call.with(Call.TOOLS, Pairs.of("%r = add i16 %\"\033[2J\", 1", ""), "verify", "-")
                        .out())
                .contains("%?[2J")
                .doesNotContain("\033");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        %r = add i8 %x, 1                 | %r = add nuw i8 %x, 1            | it holds without nuw on the target's add
        %r = load i32, ptr %p, align 2    | %r = load i32, ptr %p, align 4   | claims align 4, and the source gives only align 2
        %r = select i1 %a, i1 %b, i1 0    | %r = and i1 %a, %b               | it holds where the target freezes %b first
        %r = sdiv i8 %x, 4                | %r = ashr i8 %x, 2               | it holds with exact on the source's sdiv
        store i16 258, ptr %p             | store i16 259, ptr %p            | = [02 01], the target leaves at
        %r = load i8, ptr %p              | %r = add i8 0, 0                 | memory at 0x
        """)
    void anInvalidPairSaysWhy(String source, String target, String expected) {
        assertThat(Call.with(Call.TOOLS, source + "\n=>\n" + target, "verify", "-")
                        .out())
                .contains("invalid", expected);
    }
}
