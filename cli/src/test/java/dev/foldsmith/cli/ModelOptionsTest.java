package dev.foldsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelOptionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --proposer llm                                           | needs --llm-url and --llm-model
            --llm-model m                                            | goes together with
            --llm-url http://localhost/v1                            | goes together with
            --llm-model m --llm-url localhost:8080                   | must look like
            --llm-model m --llm-url http://localhost/v1?key=a-secret | put the key in FOLDSMITH_LLM_KEY
            --llm-model m --llm-url http://localhost --llm-calls 0   | must be positive
            """)
    void aWrongCallSaysWhatIsWrong(String arguments, String message) {
        Call call = Call.of((Object[]) ("generalize - " + arguments).split(" "));
        assertThat(call.status()).isEqualTo(2);
        assertThat(call.err()).contains(message).doesNotContain("a-secret");
    }
}
