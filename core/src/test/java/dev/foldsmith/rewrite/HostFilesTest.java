package dev.foldsmith.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What matches, which facts are known, and how memory and regions are treated. Each function in {@code rewrite/hosts}
 * names a rule of {@code rewrite/rules}, and is to be kept or rewritten. {@code @name.after}, if there, is the result.
 */
class HostFilesTest {
    private enum Expectation {
        KEPT,
        REWRITTEN
    }

    static Stream<Arguments> hosts() {
        return IrFile.under("rewrite/hosts").stream().flatMap(file -> {
            assertThat(file.cases()).as(file.name()).isNotEmpty();
            return file.cases().stream().map(host -> Arguments.of(file, host));
        });
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void applyDoesWhatTheFileSays(IrFile file, IrFile.Definition host) {
        Applying applied = Applying.module(Rules.named(host.notes().get("rule")), host.module());
        applied.agreesInMemory();
        switch (host.notes().expected(Expectation.class)) {
            case KEPT -> applied.doesNotFire();
            case REWRITTEN ->
                file.functions().stream()
                        .filter(function -> function.name().equals(host.name() + ".after"))
                        .findFirst()
                        .ifPresentOrElse(applied::gives, applied::fires);
        }
    }
}
