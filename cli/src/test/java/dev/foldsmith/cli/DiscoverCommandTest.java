package dev.foldsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiscoverCommandTest {
    private static final String MODULE = """
            define i8 @rare(i8 %x) {
              %a = shl i8 %x, 4
              %b = and i8 %a, 15
              ret i8 %b
            }
            define void @common(ptr %p, i32 %y, i32 %z) {
              %x = load i32, ptr %p
              %a = add i32 %x, %y
              %b = sub i32 %a, %y
              store i32 %b, ptr %p
              %c = add i32 %z, %x
              %d = sub i32 %c, %x
              store i32 %d, ptr %p
              %kept = xor i32 %y, %z
              %e = xor i32 %kept, %z
              store i32 %e, ptr %p
              store i32 %kept, ptr %p
              ret void
            }
            """;
    private static final String SOURCE = """
            define i32 @src(i32 %x, i32 %y) {
              %a = add i32 %x, %y
              %b = sub i32 %a, %y
              ret i32 %b
            }
            """;

    @Test
    void cutsAModuleMostFrequentFirstAndLeavesSharedValuesOut() throws IOException {
        Call call = Call.with(Call.TOOLS, MODULE, "discover", "--format", "json", "-");
        assertThat(call.column("/occurrences")).containsExactly("2", "1");
        assertThat(call.column("/status")).containsOnly("discovered");
        assertThat(call.status()).isZero();
    }

    @Test
    void printsPairsThatVerifyReads() throws IOException {
        String pairs = Call.with(Call.TOOLS, MODULE, "discover", "-").out();
        assertThat(Call.with(Call.TOOLS, pairs, "verify", "--format", "json", "-")
                        .column("/verdict"))
                .containsExactly("valid", "valid");
    }

    @Test
    void goesOnToARule(@TempDir Path rules) throws IOException {
        Call call = Call.with(Call.TOOLS, SOURCE, "discover", "--generalize", "--out", rules, "--format", "json", "-");
        assertThat(call.column("/status")).containsExactly("generalized");
        assertThat(rules).isDirectoryContaining("glob:**.rule");
    }

    @Test
    void namesWhatItCannotSearch() throws IOException {
        Call call = Call.with(Call.TOOLS, SOURCE.replace("i32", "i128"), "discover", "--format", "json", "-");
        assertThat(call.column("/status")).containsExactly("unsupported");
        assertThat(call.status()).isEqualTo(1);
        assertThat(Call.with(Call.TOOLS, "slow code", "discover", "--format", "json", "-")
                        .column("/status"))
                .containsExactly("malformed");
        assertThat(Call.with(Call.TOOLS, SOURCE, "discover", "--search", "0", "-")
                        .status())
                .isEqualTo(2);
    }
}
