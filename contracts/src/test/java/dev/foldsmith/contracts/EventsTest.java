package dev.foldsmith.contracts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventsTest {
    @Test
    void ignoresUnknownFields() {
        assertThat(Events.read("{\"instance\": \"ir\", \"colour\": 3, \"options\": {\"x\": []}}", Submission.class))
                .isEqualTo(new Submission(null, null, null, "ir", Submission.Choices.NONE));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"instance":                    | not JSON
            {"instance": "a"} more          | not JSON
            [1]                             | not a JSON object
            {"version": 2, "instance": {}}  | version 2
            {"options": {"reuse": "maybe"}} | options.reuse
            """)
    void namesTheCause(String json, String cause) {
        assertThatThrownBy(() -> Events.read(json, Submission.class))
                .isInstanceOf(UnreadableEvent.class)
                .hasMessageContaining(cause);
    }
}
