package dev.foldsmith.syntax;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataLayoutTest {
    private static final List<String> TYPES = List.of(
                    "i1",
                    "i3",
                    "i16",
                    "i24",
                    "i64",
                    "i65",
                    "i200",
                    "half",
                    "bfloat",
                    "double",
                    "ptr",
                    "<3 x i8>",
                    "<2 x i32>",
                    "<4 x i32>",
                    "<5 x i1>",
                    "<2 x ptr>",
                    "<8 x float>",
                    "{}",
                    "{ i8 }",
                    "<{ i8, i64 }>",
                    "[3 x { i16 }]",
                    "[0 x i64]")
            .stream()
            .map(type -> "{ i8, " + type + ", i8 }")
            .toList();

    private static String pair(String signature, String body) {
        return Rules.function("src", signature, body) + Rules.function("tgt", signature, body);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "datalayout = \"\"",
                "datalayout = \"e-m:e-p270:32:32-p271:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128\"",
                "datalayout = \"e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64\"",
                "datalayout = \"E-p0:16:8:8:16-i16:8-i32:8-i64:8-f64:8-f16:32-a:64-P1-G2-A3\"",
                "datalayout = \"i4:16-i024:64-v24:8-v8:32-a0:16:32-pu5:128:128:128:64-ni:7:8\"",
                "datalayout = \"p:16:16-p:32:64-i64:128-i64:16\"",
                "triple = \"x86_64-unknown-linux-gnu\"",
                "triple = \"x86_64-pc-windows-msvc\"",
                "triple = \"aarch64-unknown-linux-gnu\"",
                "triple = \"arm64-apple-macosx14.0.0\"",
                "triple = \"riscv64-unknown-linux-gnu\""
            })
    void sizesAreThoseOfLlvm(String target) {
        String header = "target " + target + "\n";
        String module = IntStream.range(0, TYPES.size())
                .mapToObj(i -> Rules.function(
                        "f" + i, "ptr (ptr %p)", "%r = getelementptr " + TYPES.get(i) + ", ptr %p, i32 1|ret ptr %r"))
                .collect(joining("", header, ""));
        ChildProcess.Result folded = ChildProcess.run(
                Toolchain.discover().find(Tool.OPT).orElseThrow(),
                List.of("-S", "-passes=instcombine"),
                module,
                Duration.ofMinutes(1));
        List<Long> expected = Pattern.compile("getelementptr i8, ptr %p, i\\d+ (\\d+)")
                .matcher(folded.output())
                .results()
                .map(found -> Long.valueOf(found.group(1)))
                .toList();

        Declarations declarations = Declarations.of(header);
        assertThat(TYPES.stream()
                        .map(type -> new OperandParser(new Cursor(Lexer.tokens(type, 1)), declarations).type())
                        .map(declarations.dataLayout()::size))
                .as(folded.errors())
                .containsExactlyElementsOf(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "datalayout = \"e-p:64:64:64:4\"",
                "datalayout = \"e-p:128:128\"",
                "datalayout = \"e-pu:64:64\"",
                "datalayout = \"e-ni:0\"",
                "datalayout = \"e-z9\"",
                "triple = \"x86_64-unknown-linux-gnux32\"",
                "triple = \"aarch64_be-unknown-linux-gnu\"",
                "triple = \"i686-unknown-linux-gnu\""
            })
    void onlyWhatDependsOnAnUnknownLayoutIsRefused(String target) {
        String header = "target " + target + "\n";
        assertThat(PairParser.parse(header + pair("i8 (i8 %x)", "%r = add i8 %x, 1|ret i8 %r"))
                        .layout())
                .isEqualTo(Layout.DEFAULT);
        for (String dependent : List.of(
                pair("i8 (ptr %p)", "%r = load i8, ptr %p, align 1|ret i8 %r"),
                pair("i16 (<2 x i8> %x)", "%r = bitcast <2 x i8> %x to i16|ret i16 %r"))) {
            assertThatThrownBy(() -> PairParser.parse(header + dependent))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining("layout");
        }
    }

    @Test
    void aStackInAnotherAddressSpaceIsRefused() {
        assertThatThrownBy(() -> PairParser.parse(
                        "target datalayout = \"A5\"\n" + pair("void ()", "%s = alloca i8|store i8 0, ptr %s|ret void")))
                .hasMessageContaining("address space");
    }

    @Test
    void aPartOfAReportTakesTheTripleOfAnother() {
        List<Declarations> parts = Declarations.ofParts(
                List.of(Lexer.tokens("", 1), Lexer.tokens("target triple = \"mips-unknown-linux-gnu\"", 1)));
        assertThat(parts)
                .allSatisfy(part -> assertThat(part.dataLayout().known()).isEmpty());
    }
}
