package dev.foldsmith.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.worker.Examples;
import dev.foldsmith.workflow.ModelOptions;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Options.Proposing;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ModelProposerTest {
    private static final String SYMBOLIC = "i8 %x, i8 %C1, i8 %C2";
    private static final String SUM = "%sum = add i8 %C1, %C2\n";
    private static final String INSTANCE = shifts("i8 %x", "", "2", "3", "", "5");
    private static final String GENERAL = general("icmp ult i8 %sum, 8");

    /** Sound at i8, where a sum from 8 to 14 sets the sign of the product, and wrong at i16. */
    private static final String NARROW =
            general("icmp sgt i8 %top, -1").replace("%ok =", "%top = mul i8 %sum, 16\n%ok =");

    /** Two shifts to the right, and one that replaces them. */
    private static String shifts(
            String parameters, String assumes, String first, String second, String sum, String amount) {
        return """
                define i8 @src(%1$s) {
                %2$s%%a = lshr i8 %%x, %3$s
                %%b = lshr i8 %%a, %4$s
                ret i8 %%b
                }
                define i8 @tgt(%1$s) {
                %5$s%%b = lshr i8 %%x, %6$s
                ret i8 %%b
                }
                """.formatted(parameters, assumes, first, second, sum, amount);
    }

    private static String assume(String condition) {
        return "%ok = " + condition + "\ncall void @llvm.assume(i1 %ok)\n";
    }

    private static String general(String condition) {
        return shifts(SYMBOLIC, SUM + assume(condition), "%C1", "%C2", SUM, "%sum");
    }

    static Stream<Arguments> badAnswers() {
        return Stream.of(
                Arguments.of("", "no complete function"),
                Arguments.of(GENERAL.replace("lshr i8 %a", "shift i8 %a"), "shift"),
                Arguments.of(general("icmp ult i8 %sum, 9"), "The verifier refutes it"),
                Arguments.of(general("icmp ult i8 %sum, 0"), "no input meets the precondition"),
                Arguments.of(general("icmp ult i8 %sum, 4"), "does not rewrite the instance"),
                Arguments.of(
                        shifts("i8 %x, i8 %C1", assume("icmp eq i8 %C1, 2"), "%C1", "3", "", "5"),
                        "fires exactly where"),
                Arguments.of(INSTANCE, "fires exactly where"),
                Arguments.of(shifts(SYMBOLIC, assume("icmp ult i8 %C2, 6"), "%C1", "3", "", "%C2"), "%C2 is read by"),
                Arguments.of(shifts("i8 %x, i8 %y", assume("icmp ult i8 %x, %y"), "2", "3", "", "5"), "%y is read by"));
    }

    @ParameterizedTest
    @MethodSource("badAnswers")
    void aBadAnswerComesBackWithItsReasonAndChangesNothing(String answer, String reason) {
        Script model = Script.of(answer);
        Outcome outcome = model.run(INSTANCE);
        assertThat(model.prompts.get(1)).startsWith(model.prompts.get(0)).contains("# Repair 1", reason);
        assertThat(outcome.rule().constants()).isEmpty();
    }

    @Test
    void aRuleIsBoundAsInTheInstanceAndScalesWithTheWidth() {
        Outcome outcome = Script.of(GENERAL).run(INSTANCE);
        assertThat(outcome.rule().text()).contains("<u W");
        assertThat(outcome.rule().evidence().proved()).contains(Widths.parse("W=i5"), Widths.parse("W=i16"));
        assertThat(outcome.rule().binding().values()).containsExactly(Literal.of(Type.I8, 2), Literal.of(Type.I8, 3));
    }

    @Test
    void aVectorOfConstantsIsBuiltLaneByLane() {
        String pair = """
                define <2 x i8> @src(<2 x i8> %%x%1$s) {
                %2$s%%a = xor <2 x i8> %%x, %3$s
                %%b = xor <2 x i8> %%a, %3$s
                ret <2 x i8> %%b
                }
                define <2 x i8> @tgt(<2 x i8> %%x%1$s) {
                ret <2 x i8> %%x
                }
                """;
        String lanes = """
                %one = insertelement <2 x i8> poison, i8 %C1, i64 0
                %two = insertelement <2 x i8> %one, i8 %C2, i64 1
                """;
        Outcome outcome = Script.of(pair.formatted(", i8 %C1, i8 %C2", lanes, "%two"))
                .run(pair.formatted("", "", "<i8 3, i8 9>"));
        assertThat(outcome.rule().binding().values()).containsExactly(Literal.of(Type.I8, 3), Literal.of(Type.I8, 9));
    }

    @Test
    void aCutOffReplyIsToldSo() {
        List<String> prompts = new ArrayList<>();
        Chat model = question -> {
            prompts.add(question.user());
            return new Chat.Reply(GENERAL.substring(0, 200), true, 1, 1);
        };
        Outcome outcome = Script.run(model, INSTANCE, Script.options(Proposing.LLM, Script.MODEL));
        assertThat(prompts.get(1)).contains("cut off");
        assertThat(outcome.notes())
                .anyMatch(note -> note.contains("gave no acceptable answer in the stage 'constants'"));
    }

    @Test
    void budgetsHoldAcrossStages() {
        Script model = new Script(_ -> "Sorry?");
        Outcome calls =
                Script.run(model, INSTANCE, Script.options(Proposing.LLM, new ModelOptions("m", 5, 100_000, 500)));
        assertThat(model.prompts).hasSize(5);
        assertThat(calls.usage().tokens()).isEqualTo(5500);
        assertThat(calls.notes()).contains("the model m was not asked further: its budget of 5 calls is spent");

        Outcome tokens =
                Script.run(model, INSTANCE, Script.options(Proposing.LLM, new ModelOptions("m", 50, 3000, 500)));
        assertThat(tokens.usage().tokens()).isBetween(1L, 3000L);
        assertThat(tokens.notes()).contains("the model m was not asked further: its budget of 3000 tokens is spent");
    }

    @Test
    void aModelThatIsDownIsAskedOnce() {
        Script down = new Script(_ -> {
            throw new Chat.Unavailable("HTTP 503");
        });
        Outcome outcome = down.run(INSTANCE);
        assertThat(down.prompts).hasSize(1);
        assertThat(outcome.status().hasRule()).isTrue();
        assertThat(outcome.notes())
                .containsExactly("the model scripted gave no reply and was not asked again: HTTP 503");
    }

    @Test
    void autoAsksNothingWhereTheSearchCoversAll() throws IOException {
        Script model = Script.of();
        Outcome outcome = Script.run(
                model,
                Files.readString(Path.of("../examples/xor-and-xor.ll")),
                Script.options(Proposing.AUTO, Script.MODEL));
        assertThat(outcome.rule().constants()).hasSize(3);
        assertThat(model.prompts).isEmpty();
    }

    @Test
    void autoShowsTheModelWhatTheSearchMissed() {
        Script model = Script.of(GENERAL);
        Outcome outcome = model.runAfterFruitlessSearch(INSTANCE);
        assertThat(model.prompts.getFirst())
                .contains("# Task: go beyond the search", "lshr i8 %x, 5", "\n- at W=", " (0b0");
        assertThat(outcome.rule().constants()).as("%s", outcome.notes()).hasSize(2);
        assertThat(outcome.rule().evidence().proved()).contains(Widths.parse("W=i16"));
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "LLM"})
    void aModelsRuleThatAlive2RefutesGivesWayToTheSearchs(Proposing proposing) {
        Outcome outcome = Script.of(GENERAL).runAgainstAlive2(INSTANCE, proposing);
        assertThat(outcome.rule().constants()).isEmpty();
        assertThat(outcome.rule().evidence().proved()).contains(Widths.parse("W=i16"));
        assertThat(outcome.rule().evidence().confirmation()).isEqualTo(Evidence.Confirmation.CONFIRMED);
        assertThat(outcome.notes()).anyMatch(note -> note.contains("Alive2 refuted the model's rule"));
        assertThat(outcome.usage().calls()).isPositive();
    }

    static Stream<Arguments> uselessModels() {

        return Stream.of(
                Arguments.of(Script.of(), "had nothing to add"),
                Arguments.of(new Script(_ -> general("icmp ult i8 %sum, 9")), "gave no acceptable answer"),
                Arguments.of(Script.of(NARROW), "proved at fewer widths"),
                Arguments.of(
                        new Script(_ -> {
                            throw new Chat.Unavailable("HTTP 500");
                        }),
                        "gave no reply"));
    }

    @ParameterizedTest
    @MethodSource("uselessModels")
    void aUselessModelCostsAutoNothing(Script model, String note) {
        Outcome alone = Script.of().runAfterFruitlessSearch(INSTANCE);
        Outcome outcome = model.runAfterFruitlessSearch(INSTANCE);
        assertThat(outcome.rule()).isEqualTo(alone.rule());
        assertThat(outcome.rule().constants()).isEmpty();
        assertThat(outcome.notes()).singleElement().asString().contains(note);
    }

    @Test
    void aModelIsToldOnceAtWhichWidthItsRuleLostAProof() {
        Script learning = Script.of(NARROW, GENERAL);
        Outcome repaired = learning.runAfterFruitlessSearch(INSTANCE);
        assertThat(learning.prompts.get(1)).contains("# Repair 1", "is refuted at W=i16");
        assertThat(repaired.rule().constants()).hasSize(2);

        Script stubborn = new Script(_ -> NARROW);
        assertThat(stubborn.runAfterFruitlessSearch(INSTANCE).rule().constants())
                .isEmpty();
        assertThat(stubborn.prompts).hasSize(2);
    }

    @Test
    void aRuleWithNothingToAbstractOrToWeakenCostsOneCall() {
        String source = "%a = call i8 @llvm.umin.i8(i8 %x, i8 $1)|%r = call i8 @llvm.umin.i8(i8 %a, i8 $2)|ret i8 %r";
        String target = "%c = call i8 @llvm.umin.i8(i8 $1, i8 $2)|%r = call i8 @llvm.umin.i8(i8 %x, i8 %c)|ret i8 %r";
        Script model =
                Script.of(Examples.pair("i8 (" + SYMBOLIC + ")", source, target).replace("$", "%C"));
        Outcome outcome = model.run(Examples.pair("i8 (i8 %x)", source, target).replace("$", "1"));

        assertThat(outcome.rule().constants()).hasSize(2);
        assertThat(model.prompts).hasSize(1);
    }

    @Test
    void aStrongPreconditionIsShownWithACaseThatItLeavesOut() {
        Script model = Script.of(general("icmp ult i8 %sum, 6"));
        model.run(INSTANCE);

        assertThat(model.prompts.get(1)).contains("# Task: weaken").containsPattern("C1 = \\d \\(0b[01]{8}\\)");
    }

    @Test
    void aRuleIsShownWithItsFreeze() {
        Script model = Script.of();
        model.run(Examples.pair(
                "i8 (i8 %x)", "%a = mul i8 %x, 3|%b = mul i8 %a, 86|ret i8 %b", "%r = add i8 %x, %x|ret i8 %r"));

        assertThat(model.prompts.getFirst()).contains("= freeze i8");
    }

    @Test
    void aRecordingReplaysWithoutTheModel(@TempDir Path folder) throws IOException {
        Options options = Script.options(Proposing.LLM, Script.MODEL);
        Script model = Script.of("Sorry?", GENERAL);
        Outcome first = Script.run(new RecordedChat(folder, model), INSTANCE, options);
        Outcome again = Script.run(RecordedChat.replaying(folder), INSTANCE, options);
        assertThat(again.rule().id()).isEqualTo(first.rule().id());
        assertThat(again.usage().tokens()).isEqualTo(first.usage().tokens());
        assertThat(again.notes()).isEmpty();
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).hasSameSizeAs(model.prompts);
        }

        Outcome other = Script.run(RecordedChat.replaying(folder), INSTANCE.replace("lshr", "shl"), options);
        assertThat(other.status()).isNotEqualTo(Status.FAILED);
        assertThat(other.notes()).singleElement().asString().endsWith("the recording has no reply to this prompt");
    }

    @Test
    void theSameQuestionIsAskedOnce() {
        Script model = Script.of("one", "two");
        Chat cached = new CachedChat(model);
        assertThat(Stream.of("a", "b", "a")
                        .map(user ->
                                cached.ask(new Chat.Question("m", "", user, 9)).text()))
                .containsExactly("one", "two", "one");
    }

    @Test
    void aModelAddsTheMembersThatHold() {
        UnaryOperator<String> signed = target -> """
    ```llvm
    define i1 @src(i8 %%x, i8 %%y) {
      %%q = sdiv i8 %%x, %%y
      %%r = icmp eq i8 %%q, 0
      ret i1 %%r
    }
    define i1 @tgt(i8 %%x, i8 %%y) {
      %%a = call i8 @llvm.abs.i8(i8 %%x, i1 false)
      %%b = call i8 @llvm.abs.i8(i8 %%y, i1 false)
      %%r = icmp %s i8 %%a, %%b
      ret i1 %%r
    }
    ```
    """.formatted(target);
        Script model = new Script(
                prompt -> prompt.contains("complete the family") ? signed.apply("slt") + signed.apply("ult") : "NONE");
        Options options = new Options(
                        600_000,
                        Options.Prover.BUILTIN,
                        Options.Proposing.AUTO,
                        new CostOptions(CostOptions.Policy.OFF, "x86_64", ""),
                        false)
                .with(Script.MODEL)
                .withFamily(true);
        Outcome outcome = Script.run(
                model, Printer.print(IrFile.read("family/zero-quotient").pair()), options);
        assertThat(model.prompts).singleElement().asString().contains("(x /u y) != 0", "(x /s y) == 0");
        assertThat(outcome.kin().members())
                .filteredOn(member -> member.proposer().equals(Script.MODEL.name()))
                .singleElement()
                .satisfies(member -> assertThat(member.rule().text()).contains("abs(x) <u abs(y)"));
        assertThat(outcome.kin().refuted()).hasSize(1);
    }
}
