package dev.foldsmith.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.discover.Discovery;
import dev.foldsmith.discover.Finding;
import dev.foldsmith.discover.Method;
import dev.foldsmith.ir.Op;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.workflow.ModelOptions;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Stage;
import dev.foldsmith.workflow.Status;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The replies are model-written. */
class ModelAdviserTest {
    private static final String BODY =
            "(i8 %x, i8 %y) {\n%a = and i8 %x, %y\n%o = or i8 %x, %y\n%r = add i8 %a, %o\nret i8 %r\n}\n";
    private static final String ALONE = "define i8 @src" + BODY + "define i8 @tgt" + BODY;

    private static String reply(String name, String op) {
        return "define i8 @" + name + "(i8 %p, i8 %q) {\n%r = " + op + " i8 %p, %q\nret i8 %r\n}\n";
    }

    private static Finding ask(Script model) {
        return new Discovery(new Profitability(Toolchain.discover()), new Prover(Toolchain.discover()))
                .find(
                        PairParser.parse(ALONE),
                        new Discovery.Plan(Set.of(Method.MODEL), 1000, CostOptions.DEFAULT),
                        new ModelProposer(model).adviser(Script.MODEL));
    }

    @Test
    void aWrongTargetGoesBackWithItsCounterexample() {
        Script model = Script.of(reply("tgt", "xor"), reply("tgt", "add"));
        assertThat(ask(model)).isInstanceOfSatisfying(Finding.Found.class, found -> {
            assertThat(found.method()).isEqualTo(Method.MODEL);
            assertThat(found.pair().target().has(Op.ADD)).isTrue();
        });
        assertThat(model.prompts.getLast()).contains("It is not proved", "%x = ");
    }

    @Test
    void aReplyCannotChangeTheSource() {
        assertThat(ask(Script.of(reply("src", "xor") + reply("tgt", "xor"), "no code")))
                .isInstanceOf(Finding.Nothing.class);
    }

    @Test
    void aJobThatDiscoversAsksTheModelAndGoesOnToARule() {
        Script model = Script.of();
        Outcome outcome = Script.run(
                model,
                ALONE,
                Script.options(Options.Proposing.AUTO, Script.MODEL).discovering());
        assertThat(outcome.status()).isEqualTo(Status.GENERALIZED);
        assertThat(outcome.trail().getFirst().stage()).isEqualTo(Stage.DISCOVER);
        assertThat(outcome.trail().getFirst().usage().calls()).isEqualTo(1);
        assertThat(outcome.rule())
                .isNotNull()
                .satisfies(rule -> assertThat(rule.target().has(Op.OR)).isFalse());
    }

    @Test
    void aJobThatDiscoversNothingSaysWhy() {
        Options options =
                Script.options(Options.Proposing.SEARCH, ModelOptions.NONE).discovering();
        String cheapest = reply("src", "add") + reply("tgt", "add");
        assertThat(Script.run(Script.of(), cheapest, options).reason()).isEqualTo("no cheaper target was found");
        assertThat(Script.run(Script.of(), cheapest.replace("i8", "i128"), options)
                        .status())
                .isEqualTo(Status.UNSUPPORTED);
    }
}
