package dev.foldsmith.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Sandbox;
import dev.foldsmith.tool.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Code asks in each way for a canary file, which holds a number that is valid in all three languages. */
class CompilersTest {
    private static final String SECRET = "73519046";
    private static final Compilers COMPILERS = new Compilers(Toolchain.discover());

    @TempDir
    Path folder;

    private String answer(Language language, String code) throws IOException {
        Path canary = Files.writeString(folder.resolve("canary"), SECRET);
        try {
            return COMPILERS.optimized(
                    language, code.replace("CANARY", canary.toString()).replace("\\n", "\n"));
        } catch (Refusal refusal) {
            return refusal.reason();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            C    | int x =\\n#include "CANARY"\\n;                                         | asks for a file
            C    | int x =\\n#include <../../../../../..CANARY>\\n;                        | asks for a file
            C    | char x[] = {\\n#embed "CANARY"\\n};                                     | asks for a file
            C    | char x[] = {\\n#embed "/proc/self/environ"\\n};                         | asks for a file
            C    | #pragma GCC dependency "CANARY"                                        | asks for a file
            C    | #if __has_include("CANARY")\\nint seen;\\n#else\\nint unseen;\\n#endif    | @unseen
            C    | #if __has_include(<../../../..CANARY>)\\n#else\\nint unseen;\\n#endif    | @unseen
            C    | #if __has_embed("CANARY")\\n#else\\nint unseen;\\n#endif                 | @unseen
            C    | asm(".incbin \\"CANARY\\"");                                            | module asm
            C    | #pragma clang __debug crash                                            | clang
            RUST | pub static X: &str = include_str!("CANARY");                           | asks for a file
            RUST | pub static X: &[u8] = include_bytes!("/proc/self/environ");            | asks for a file
            RUST | pub static X: u32 = include!("CANARY");                                | asks for a file
            RUST | #[path = "CANARY"] mod m;                                              | asks for a file
            RUST | #[path = "CANARY.absent"] mod m;                                       | asks for a file
            RUST | pub static X: &str = env!("PATH");                                     | not defined
            RUST | pub fn f() -> bool { option_env!("HOME").is_some() }                   | ret i1 false
            RUST | std::arch::global_asm!(".incbin \\"CANARY\\"");                          | incbin
            """)
    void codeSeesNoFileAndNoEnvironment(Language language, String code, String expected) throws IOException {
        assertThat(answer(language, code)).contains(expected).doesNotContain(SECRET);
    }

    @Test
    void aSandboxedProgramOpensOnlyWhatIsAllowed() throws IOException {
        Path canary = Files.writeString(folder.resolve("canary"), SECRET);
        List<String> arguments = List.of(canary.toString());
        Path cat = Path.of("/bin/cat");
        assertThat(new Sandbox(cat, List.of(folder))
                        .run(arguments, Map.of(), Map.of(), "")
                        .output())
                .isEqualTo(SECRET);
        assertThat(new Sandbox(cat, List.of())
                        .run(arguments, Map.of(), Map.of(), "")
                        .errors())
                .contains("Permission denied");
        assertThat(new Sandbox(Path.of("/bin/touch"), List.of(folder))
                        .run(List.of(canary + ".new"), Map.of(), Map.of(), "")
                        .errors())
                .contains("Permission denied");
        assertThat(canary).hasContent(SECRET);
    }

    @Test
    void aSandboxedProgramIsEndedAtTheDeadline() {
        Sandbox sleeper = new Sandbox(Path.of("/bin/sleep"), List.of());
        assertThat(Deadline.in(200)
                        .run(() -> sleeper.run(List.of("1d"), Map.of(), Map.of(), "")
                                .ending()))
                .contains(ChildProcess.Ending.TIMED_OUT);
    }

    @Test
    void aSandboxedProgramCannotReachThisProcessesPipes() {
        // With every reaper busy, a sandboxed start leaves a new one behind, inside its own restriction.
        String script =
                "read -r _; for task in /proc/$PPID/task/*; do [ -e $task/fd/0 ] && echo $task; done; [ -e /proc/self/fd/0 ] && echo own";
        Sandbox shell = new Sandbox(Path.of("/bin/sh"), List.of());
        try (ExecutorService pool = Executors.newCachedThreadPool()) {
            List<CompletableFuture<String>> seen = Stream.generate(() -> CompletableFuture.supplyAsync(
                            () -> shell.run(List.of("-c", script), Map.of(), Map.of(), "")
                                    .output(),
                            pool))
                    .limit(16)
                    .toList();
            assertThat(seen.stream().map(CompletableFuture::join)).containsOnly("own\n");
        }
    }
}
