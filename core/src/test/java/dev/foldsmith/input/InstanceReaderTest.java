package dev.foldsmith.input;

import static dev.foldsmith.input.Fixtures.READER;
import static dev.foldsmith.input.Fixtures.bytes;
import static dev.foldsmith.input.Fixtures.only;
import static dev.foldsmith.input.Fixtures.text;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstanceReaderTest {
    private static final String PLAIN = text("same/plain.ll");
    private static final String EXPECTED = only(PLAIN);

    @Test
    void readsThePlainForm() {
        assertThat(EXPECTED)
                .isEqualTo(PLAIN.replace("%m", "%v1")
                        .replaceFirst("%r(?s)(.*?)%r", "%v2$1%v2")
                        .replace("%r", "%v1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"compiler-output.ll", "printout.txt", "report.md", "souper.opt"})
    void everyFormGivesThePlainPairHoweverItWasSaved(String name) {
        String text = text("same/" + name);
        assertThat(only(text)).isEqualTo(EXPECTED);
        assertThat(only("\uFEFF" + text.replace("\n", "\r\n"))).isEqualTo(EXPECTED);
        assertThat(only(text.replaceAll("%\\w+", "\033[1;34m$0\033[0m"))).isEqualTo(EXPECTED);
        assertThat(only(text.replace('\n', '\r').strip())).isEqualTo(EXPECTED);
        assertThat(only(text.replace(", ", ",\u00A0").replace(" = ", "\t=\t").replace("\n", "  \n")))
                .isEqualTo(EXPECTED);
    }

    @Test
    void bitcodeGoesThroughLlvmDis() {
        byte[] bitcode = bytes("same/plain.bc");
        assertThat(only(READER.read("in", bitcode))).isEqualTo(EXPECTED);
        assertThat(only(READER.read("in", Arrays.copyOf(bitcode, 100))))
                .startsWith("MALFORMED in: the bitcode cannot be read");
        assertThat(only(new InstanceReader(Toolchain.discover().without(Tool.LLVM_DIS)).read("in", bitcode)))
                .contains("UNSUPPORTED", "llvm-dis was not found");
    }

    @Test
    void aRefusalInMarkdownNamesTheLineOfTheFile() {
        assertThat(only(text("same/report.md").replaceFirst("ugt i16 %m", "ugt i16 %n")))
                .startsWith("MALFORMED in:15: %n");
    }

    @Test
    void fencesMayShareTheirLinesWithCode() {
        assertThat(only("```"
                        + PLAIN.replace("}\n\ndefine", "}\n```\nbecomes\n```llvm\ndefine")
                                .strip() + "```"))
                .isEqualTo(EXPECTED);
    }

    @Test
    void eachBlockOfAReportKeepsItsOwnMetadata() {
        String block =
                "```\ndefine i8 @NAME(ptr %p) {\n%v = load i8, ptr %p, !range !0\nret i8 %v\n}\n!0 = !{i8 0, i8 HIGH}\n```\n";
        assertThat(only(block.replace("NAME", "src").replace("HIGH", "5")
                        + block.replace("NAME", "tgt").replace("HIGH", "9")))
                .containsSubsequence("i8 5}", "i8 9}");
    }

    @Test
    void whatIsNoInstanceIsRefusedWithItsCause() {
        assertThat(only("")).startsWith("MALFORMED in: there is no function");
        assertThat(only(READER.read("in", PLAIN.getBytes(UTF_16)))).contains("UTF-16", "Save it as UTF-8");
        assertThat(only(PLAIN.replace("@tgt(i16 %x)", "@tgt(i16 %x, i8 %y)"))).contains("i1 (i16)", "i1 (i16, i8)");
        assertThat(only(PLAIN.replace("i16", "iW"))).contains("iW belongs in a rule");
        assertThat(only(PLAIN.replace("i16 40)", "i16 40), !fpmath !0"))).contains("UNSUPPORTED", "!fpmath");
    }

    @Test
    void readsBackAlive2sPrintoutOfManyInstructions() {
        assertThat(only(text("printouts/wide.txt"))).startsWith("define").isEqualTo(only(text("printouts/wide.ll")));
    }

    @Test
    void whatThePrintoutHasLostIsRefused() {
        assertThat(only(text("printouts/wide.txt").replace("0.500000", "0.333333")))
                .contains("UNSUPPORTED", "rounded the constant 0.333333");
        assertThat(only(text("printouts/wide.txt").replace("i8 %scaled,", "i8 %count,")))
                .contains("UNSUPPORTED", "on %count");
    }
}
