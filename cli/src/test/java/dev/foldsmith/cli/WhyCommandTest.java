package dev.foldsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.InfixReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhyCommandTest {
    private static Path rule;

    @BeforeAll
    static void writeRule(@TempDir Path folder) throws IOException {
        rule = Files.writeString(
                folder.resolve("sum.rule"),
                InfixReader.read("C1 <u C2 |= ((x +[nuw] C1) + x) <u C2 => ((x << 1) + C1) <u C2")
                        .toString());
    }

    private static Call why(String body, String... options) {
        String module = "define i1 @f(i8 %v, i8 %w) {\n" + body.replace('|', '\n') + "\nret i1 %r\n}\n";
        return Call.with(
                Call.TOOLS,
                module,
                Stream.concat(Stream.of("why", "--rules", rule.toString(), "-"), Stream.of(options))
                        .toArray());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
        %a = add nuw i8 %v, 3|%b = add i8 %a, %v|%r = icmp ult i8 %b, 9;  fires at line 4
        %r = trunc i8 %v to i1;                                           there is no 'icmp ult'
        %a = add nuw i8 %v, 3|%b = add i8 %a, %v|%r = icmp eq i8 %b, 9;   the rule needs 'icmp ult', and %r is 'icmp eq'
        %a = add nuw i8 %v, 3|%b = xor i8 %a, %v|%r = icmp ult i8 %b, 9;  Bind fails at line 4: its source does not match (the rule needs 'add', and %b is 'xor')
        %a = add i8 %v, 3|%b = add i8 %a, %v|%r = icmp ult i8 %b, 9;      %a lacks nuw
        %a = add nuw i8 %v, %w|%b = add i8 %a, %v|%r = icmp ult i8 %b, 9; the rule needs the constant C1, and %w is no constant
        %a = add nuw i8 %v, 3|%b = add i8 %a, %w|%r = icmp ult i8 %b, 9;  x must be one value, but is both %v and %w
        %a = add nuw i8 %v, 9|%b = add i8 %a, %v|%r = icmp ult i8 %b, 3;  Fact fails at line 4: the condition C1 <u C2 is not known to hold (x = %v, C1 = 9, C2 = 3, W = i8)
        """)
    void theStepThatFailsIsNamed(String body, String answer) {
        assertThat(why(body).out()).startsWith("@f\n").contains(answer);
    }

    @Test
    void aLineOrAFunctionCanBeChosen() {
        String body = "%a = add nuw i8 %v, 3|%b = add i8 %a, %v|%r = icmp ult i8 %b, 9|%s = icmp ult i8 %b, 1";

        assertThat(why(body, "--function", "@f").out()).contains("fires at line 4");
        assertThat(why(body, "--line", "5").out()).contains("Fact fails at line 5");
        assertThat(why(body, "--function", "g"))
                .extracting(Call::status, Call::out)
                .containsExactly(1, "");
    }

    @Test
    void aMemberKeepsItsNumberWhereAWrongOneIsLeftOut(@TempDir Path folder) throws IOException {
        Path family = Files.writeString(
                folder.resolve("family.rule"),
                Family.of(InfixReader.read("x + y => x"), List.of(InfixReader.read("x - x => 0")))
                        .toString());
        Call call = Call.with(
                Call.TOOLS, "define i8 @f(i8 %v) {\n%r = sub i8 %v, %v\nret i8 %r\n}\n", "why", "--rules", family, "-");

        assertThat(call.err()).contains("member 1: the rule is wrong");
        assertThat(call.out()).contains("member 2: fires at line 2");
    }
}
