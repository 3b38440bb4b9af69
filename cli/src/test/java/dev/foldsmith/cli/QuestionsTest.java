package dev.foldsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Symbolic pairs whose precondition is missing or too strong, and several instances of one fold. */
class QuestionsTest {
    private static final String SYMBOLIC = "(i8 %bits, i8 %C7, i8 %C)";
    private static final String NESTED_MINIMA =
            "%a = call i8 @llvm.umin.i8(i8 %bits, i8 %C7)\n%r = call i8 @llvm.umin.i8(i8 %a, i8 %C)";
    private static final String OUTER_MINIMUM = "%r = call i8 @llvm.umin.i8(i8 %bits, i8 %C)";

    private static String pair(String type, String parameters, String source, String target) {
        String function = "define %s @%s%s {\n%s\nret %1$s %%r\n}\n";
        return function.formatted(type, "src", parameters, source)
                + function.formatted(type, "tgt", parameters, target);
    }

    private static String assuming(String comparison) {
        return "%p = icmp " + comparison + "\ncall void @llvm.assume(i1 %p)\n";
    }

    private static JsonNode generalize(String input, String... options) throws IOException {
        Stream<String> fixed = Stream.of("generalize", "--format", "json", "--budget", "3600", "--profit", "ir", "-");
        List<JsonNode> results = Call.with(
                        Call.TOOLS,
                        input,
                        Stream.concat(fixed, Stream.of(options)).toArray())
                .json();
        assertThat(results).hasSize(1);
        return results.getFirst();
    }

    /** Whether the result's precondition says that C is at most C7, either way round. */
    private static void assertWeakestInOwnNames(JsonNode result) {
        assertThat(result.at("/status").asText()).isEqualTo("generalized");
        assertThat(result.at("/rule/text").asText())
                .matches("(C <=u C7|C7 >=u C) \\|= .*")
                .endsWith("umin(umin(bits, C7), C) => umin(bits, C)");
        assertThat(result.at("/rule/trail").toString()).doesNotContain("became");
    }

    @Test
    void aMissingPreconditionIsLearned() throws IOException {
        JsonNode result = generalize(pair("i8", SYMBOLIC, NESTED_MINIMA, OUTER_MINIMUM));

        assertWeakestInOwnNames(result);
        assertThat(result.at("/notes").toString()).contains("without a precondition the pair is invalid");
    }

    @Test
    void aStrongPreconditionIsWeakened() throws IOException {
        String strong = "%half = lshr i8 %C7, 1\n" + assuming("ult i8 %C, %half");

        assertWeakestInOwnNames(generalize(pair("i8", SYMBOLIC, strong + NESTED_MINIMA, OUTER_MINIMUM)));
    }

    @Test
    void aPairThatIsWrongUnderItsOwnPreconditionStaysInvalid() throws IOException {
        JsonNode result = generalize(pair("i8", SYMBOLIC, assuming("ne i8 %C, %C7") + NESTED_MINIMA, OUTER_MINIMUM));

        assertThat(result.at("/status").asText()).isEqualTo("invalid");
    }

    @Test
    void aPairThatHoldsForAValueOrTwoStaysInvalid() throws IOException {
        JsonNode result =
                generalize(pair("i8", "(i8 %x, i8 %C)", "%a = add i8 %x, %C\n%r = add i8 %a, %C", "%r = or i8 %x, 0"));

        assertThat(result.at("/status").asText()).isEqualTo("invalid");
        assertThat(result.at("/counterexample").has("%C")).isTrue();
    }

    private static String sums(String type, int first, int second, int sum) {
        return pair(
                type,
                "(" + type + " %x)",
                "%%a = add %s %%x, %d\n%%r = add %1$s %%a, %d".formatted(type, first, second),
                "%%r = add %s %%x, %d".formatted(type, sum));
    }

    @Test
    void instancesOfSeveralWidthsGetOneRule() throws IOException {
        JsonNode result =
                generalize(sums("i8", 3, 3, 6) + sums("i32", 1, 1000, 1001) + sums("i16", 9, 9, 18), "--together");

        assertThat(result.at("/rule/text").asText()).startsWith("(x + C1) + C2 => ");
        assertThat(result.at("/notes").toString()).contains("covers all 3 instances");
    }

    @Test
    void instancesThatTheRuleLeavesOutAreNamed() throws IOException {
        String stranger = pair("i8", "(i8 %x)", "%a = xor i8 %x, 3\n%r = xor i8 %a, 5", "%r = xor i8 %x, 6");
        JsonNode result = generalize(stranger + sums("i8", 3, 4, 7) + sums("i8", 5, 5, 11), "--together");

        assertThat(result.at("/notes").toString())
                .contains("covers only 1 of the 3 instances", "(x ^ 3) ^ 5 => x ^ 6: ", "that pair is invalid");
    }

    @Test
    void anInstanceThatARelativeCoversIsCovered() throws IOException {
        String parameters = "(i8 %x, i8 %y)";
        String quotient = "%q = udiv i8 %x, %y\n%r = icmp ";
        JsonNode result = generalize(
                pair("i1", parameters, quotient + "eq i8 %q, 0", "%r = icmp ult i8 %x, %y")
                        + pair("i1", parameters, quotient + "ne i8 %q, 0", "%r = icmp uge i8 %x, %y"),
                "--together");

        assertThat(result.at("/notes").toString()).contains("covers all 2 instances");
    }
}
