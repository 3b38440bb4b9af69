package dev.foldsmith.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Round;
import dev.foldsmith.workflow.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Model-written replies take the paper's examples through the model's stages. The resources' README says how they were
 * made. A reply answers the prompt with the same headings as its own, so a counterexample may change under it.
 */
class ReplayTest {
    private static final Path REPLIES = Path.of("src/test/resources/llm");

    private record Exchange(List<String> headings, String reply) {}

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ';', textBlock = """
            smear;          constants, structure, weaken condition; usub.sat(C2, 1)
            clamp;          constants, structure;                   C1 <=s C2 |=
            bit-position;   constants, weaken condition;            x == (cttz(C2) - cttz(C1))
            float-equation; constants;                              x oeq (C1 * -0.5)
            negated-sign;   constants, structure, weaken condition; x <=u SMIN |=
            remainder;      constants;                              isUnsignedMultipleOf(C1, C2) |=
            xor-and-xor;    constants;                              (C1 & C2) ^ C3
            undone-product; width predicate;                        W2 >= 2*W1 |=
            """)
    void theRepliesGeneralize(String name, String stages, String part) throws IOException {
        List<Exchange> left = exchanges(REPLIES.resolve(name));
        Script model = new Script(prompt -> {
            Exchange next = left.stream()
                    .filter(each -> each.headings().equals(headings(prompt)))
                    .findFirst()
                    .orElse(null);
            return left.remove(next) ? next.reply() : "NONE";
        });
        Path own = REPLIES.resolve(name).resolve("instance.ll");
        Outcome outcome = model.run(Files.readString(Files.exists(own) ? own : Path.of("../examples", name + ".ll")));

        assertThat(outcome.status()).isEqualTo(Status.GENERALIZED);
        assertThat(outcome.notes()).isEmpty();
        assertThat(outcome.trail())
                .filteredOn(step -> step.proposer().equals(Script.MODEL.name()))
                .extracting(Round::stage)
                .map(stage -> stage.label())
                .containsExactly(stages.split(", "));
        assertThat(outcome.rule().text()).contains(part);
        assertThat(left).as("replies that no prompt asked for").allMatch(each -> Replies.declines(each.reply()));
        assertThat(outcome.usage().calls()).isGreaterThanOrEqualTo(model.prompts.size());
    }

    private static List<Exchange> exchanges(Path folder) throws IOException {
        List<Exchange> exchanges = new ArrayList<>();
        for (int i = 1; Files.exists(folder.resolve(i + ".reply.md")); i++) {
            exchanges.add(new Exchange(
                    headings(Files.readString(folder.resolve(i + ".prompt.md"))),
                    Files.readString(folder.resolve(i + ".reply.md"))));
        }
        return exchanges;
    }

    private static List<String> headings(String prompt) {
        return prompt.lines().filter(line -> line.startsWith("# ")).toList();
    }
}
