package dev.foldsmith.differential;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What can be asked of generated pairs without alive-tv. */
class GeneratorTest {
    private static final List<Sample> SAMPLES = new Generator(1).samples(4000);

    /** The verifier takes far longer over a pair than the generator or opt does. */
    private static final List<Sample> VERIFIED = SAMPLES.subList(0, 200);

    @Test
    void theSeedDecidesThePairs() {
        assertThat(new Generator(1).samples(VERIFIED.size())).isEqualTo(VERIFIED);
        assertThat(new Generator(2).samples(VERIFIED.size())).doesNotContainAnyElementsOf(VERIFIED);
    }

    @Test
    void everyRewriteGivesPairs() {
        assertThat(new Grammar().families())
                .flatMap(Grammar.Family::rewrites)
                .allMatch(rewrite ->
                        SAMPLES.stream().anyMatch(sample -> sample.origin().startsWith(rewrite.title())));
    }

    @Test
    void noTargetIsItsSource() {
        assertThat(SAMPLES).noneMatch(sample -> sample.text().equals(sample.unchanged()));
    }

    @Test
    void llvmAcceptsEveryPair() {
        Path opt = Toolchain.discover().find(Tool.OPT).orElseThrow();
        for (List<Sample> alike :
                SAMPLES.stream().collect(groupingBy(Sample::machine)).values()) {
            ChildProcess.Result result = ChildProcess.run(
                    opt, List.of("-passes=verify", "-disable-output"), Sample.together(alike), Duration.ofMinutes(1));
            assertThat(result.succeeded()).as(result.errors()).isTrue();
        }
    }

    @Test
    void theVerifierProvesSomeRefutesSomeAndFailsOnNone() {
        List<Opinion.Kind> kinds = VERIFIED.stream()
                .map(sample -> {
                    Opinion opinion = Opinion.on(sample.text());
                    assertThat(opinion.kind())
                            .as("%s\n%s", opinion, sample.text())
                            .isNotEqualTo(Opinion.Kind.FAILED);
                    return opinion.kind();
                })
                .toList();
        assertThat(kinds).contains(Opinion.Kind.VALID, Opinion.Kind.INVALID);
    }

    @Test
    void noFunctionIsRefutedAgainstItself() {
        List<Opinion> opinions = VERIFIED.stream()
                .map(sample -> {
                    Opinion opinion = Opinion.on(sample.unchanged());
                    assertThat(opinion.kind())
                            .as("%s\n%s", opinion, sample.unchanged())
                            .isNotIn(Opinion.Kind.INVALID, Opinion.Kind.FAILED);
                    return opinion;
                })
                .toList();
        assertThat(opinions).filteredOn(Opinion::holds).hasSizeGreaterThan(VERIFIED.size() / 2);
    }
}
