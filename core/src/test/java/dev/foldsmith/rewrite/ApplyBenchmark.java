package dev.foldsmith.rewrite;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.rule.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Writes 1,000 rules and modules of growing size into the folder {@code -Dout}, for timing {@code apply} beside {@code opt}. */
@EnabledIfSystemProperty(named = "out", matches = ".+")
class ApplyBenchmark {
    private static final List<String> OPS =
            List.of("add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "udiv");
    private static final int FUNCTION_SIZE = 50;

    /** Each rule takes three operations on constants, and says that the innermost is nothing for its neutral constant. */
    @Test
    void writeInputs() throws IOException {
        Path rules = Files.createDirectories(Path.of(System.getProperty("out"), "rules"));
        for (int i = 0; i < 1000; i++) {
            String inner = OPS.get(i % 10);
            String rest =
                    "%b = " + OPS.get(i / 10 % 10) + " iW %a, %C2|%r = " + OPS.get(i / 100) + " iW %b, %C3|ret iW %r";
            int neutral = inner.equals("and") ? -1 : inner.equals("mul") || inner.equals("udiv") ? 1 : 0;
            Rule rule = Rules.rule(
                    "iW (iW %x, iW immarg %C1, iW immarg %C2, iW immarg %C3)",
                    "%c = icmp eq iW %C1, " + neutral + "|assume %c",
                    "%a = " + inner + " iW %x, %C1|" + rest,
                    rest.replace("%a", "%x"));
            Files.writeString(rules.resolve(i + ".rule"), rule.toString());
        }
        for (int size : List.of(100_000, 200_000, 400_000)) {
            Random random = new Random(size);
            Files.writeString(
                    rules.resolveSibling(size + ".ll"),
                    IntStream.range(0, size / FUNCTION_SIZE)
                            .mapToObj(i -> function(i, random))
                            .collect(joining("\n")));
        }
        assertThat(rules).isNotEmptyDirectory();
    }

    /** Short chains of arithmetic between a load and a store, so that {@code opt} cannot fold the function away. */
    private static String function(int index, Random random) {
        StringBuilder body = new StringBuilder();
        for (int i = 0; i < FUNCTION_SIZE; i++) {
            String operand = random.nextInt(4) == 0 ? "%y" : String.valueOf(1 + random.nextInt(15));
            body.append(
                    switch (i % 10) {
                        case 0 -> "%%v%d = load i32, ptr %%p%d|".formatted(i, i / 10 % 3);
                        case 9 -> "store i32 %%v%d, ptr %%p%d|".formatted(i - 1, i / 10 % 3);
                        default ->
                            "%%v%d = %s i32 %%v%d, %s|"
                                    .formatted(i, OPS.get(random.nextInt(OPS.size())), i - 1, operand);
                    });
        }
        return Rules.function("f" + index, "void (ptr %p0, ptr %p1, ptr %p2, i32 %y)", body + "ret void");
    }
}
