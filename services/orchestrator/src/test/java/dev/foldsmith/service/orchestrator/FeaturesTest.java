package dev.foldsmith.service.orchestrator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Function;
import dev.foldsmith.syntax.PairParser;
import org.junit.jupiter.api.Test;

class FeaturesTest {
    private static Function address(String element, int index) {
        String function = "define ptr @%s(ptr %%p) {\n%%r = getelementptr %s, ptr %%p, i64 %d\nret ptr %%r\n}\n";
        return PairParser.parse(function.formatted("src", element, index) + function.formatted("tgt", element, index))
                .source();
    }

    @Test
    void anAddressHasTheFeaturesOfItsFormInBytes() {
        assertThat(Features.ofInstance(address("i32", 2)))
                .containsAll(Features.ofRule(address("i8", 8)))
                .containsAll(Features.ofRule(address("i32", 2)));
        assertThat(Features.ofInstance(address("i32", 3)).containsAll(Features.ofRule(address("i8", 8))))
                .isFalse();
    }
}
