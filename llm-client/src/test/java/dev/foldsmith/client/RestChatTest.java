package dev.foldsmith.client;

import static dev.foldsmith.client.MockServer.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import dev.foldsmith.llm.Chat;
import dev.foldsmith.llm.Endpoint;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
@org.junit.jupiter.api.Timeout(45)
class RestChatTest {
    private static final String KEY = "not-a-real-key";
    private static final Chat.Question QUESTION = new Chat.Question("m", "the rules", "x ≤ \"y\"", 100);
    private static final HttpHandler FINE = answer(200, """
            {'choices': [{'message': {'content': 'x ≥ y'}, 'finish_reason': 'stop'}],
             'usage': {'prompt_tokens': 11, 'completion_tokens': 7}}""");

    private MockServer server;

    @AfterEach
    void stop() {
        server.close();
    }

    private Chat chat(HttpHandler... script) throws IOException {
        server = new MockServer(script);
        return chat("/v1", KEY, Duration.ofMinutes(1));
    }

    private Chat chat(String path, String key, Duration timeout) {
        return new RestChat(
                new Endpoint(server.url(path), key, timeout, 2, 2), Duration.ofMillis(1), Duration.ofMinutes(1));
    }

    private static AbstractThrowableAssert<?, ?> failure(Chat chat) {
        return assertThatThrownBy(() -> chat.ask(QUESTION)).isInstanceOf(Chat.Unavailable.class);
    }

    @Test
    void sendsOnlyWhatEveryServerTakes() throws IOException {
        assertThat(chat(FINE).ask(QUESTION)).isEqualTo(new Chat.Reply("x ≥ y", false, 11, 7));
        MockServer.Call call = server.calls.getFirst();
        assertThat(call.path()).isEqualTo("/v1/chat/completions");
        assertThat(call.authorization()).isEqualTo("Bearer " + KEY);
        assertThat(call.body().fieldNames())
                .toIterable()
                .containsExactly("model", "messages", "max_tokens", "stream", "stream_options");
        assertThat(call.body().findValuesAsText("content")).containsExactly("the rules", "x ≤ \"y\"");
    }

    @Test
    void takesATrailingSlashAndNoKey() throws IOException {
        server = new MockServer(FINE);
        chat("/v1beta/openai/", "", Duration.ofMinutes(1)).ask(QUESTION);
        assertThat(server.calls.getFirst().path()).isEqualTo("/v1beta/openai/chat/completions");
        assertThat(server.calls.getFirst().authorization()).isNull();
    }

    @Test
    void learnsThatAReasoningModelWantsTheOtherLimit() throws IOException {
        Chat chat = chat(answer(400, """
                {'error': {'message': 'max_tokens is not supported with this model. Use max_completion_tokens.'}}"""), FINE);
        chat.ask(QUESTION);
        chat.ask(QUESTION);
        assertThat(server.calls.subList(1, 3))
                .allSatisfy(call -> assertThat(call.body().fieldNames())
                        .toIterable()
                        .containsExactly("model", "messages", "max_completion_tokens", "stream", "stream_options"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"'content': null", "'content': ''", "'role': 'assistant'"})
    void missingContentIsAnEmptyReply(String field) throws IOException {
        assertThat(chat(answer(200, "{'choices': [{'message': {" + field + "}}]}"))
                        .ask(QUESTION)
                        .text())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"reasoning", "reasoning_content"})
    void reasoningIsDroppedButCounted(String field) throws IOException {
        String body = "{'choices': [{'message': {'content': 'yes', '%s': '%s'}}]}".formatted(field, "hm ".repeat(50));
        assertThat(chat(answer(200, body)).ask(QUESTION))
                .isEqualTo(new Chat.Reply("yes", false, QUESTION.tokens(), 51));
    }

    @Test
    void reportsACutOffReplyAndThinkingThatOnlyTheTotalCounts() throws IOException {
        Chat chat = chat(answer(200, """
                {'choices': [{'message': {'content': 'define'}, 'finish_reason': 'length'}],
                 'usage': {'prompt_tokens': 10, 'completion_tokens': 1, 'total_tokens': 110}}"""));
        assertThat(chat.ask(QUESTION)).isEqualTo(new Chat.Reply("define", true, 10, 100));
    }

    @ParameterizedTest
    @ValueSource(ints = {408, 429, 500, 502, 503})
    void retriesAPassingFailure(int status) throws IOException {
        Chat chat = chat(answer(status, "<html>busy</html>"), answer(status, ""), FINE);
        assertThat(chat.ask(QUESTION).text()).isEqualTo("x ≥ y");
        assertThat(server.calls).hasSize(3);
    }

    @Test
    void boundsItsRetries() throws IOException {
        failure(chat(answer(503, "{'error': 'loading\\nmodel'}"))).hasMessage("HTTP 503: loading model");
        assertThat(server.calls).hasSize(3);
    }

    /** Its own back-off is a day, so only the server's pause lets this end. */
    @Test
    void pausesAsTheServerAsks() throws IOException {
        server = new MockServer(
                answer(429, "{}", "Retry-After", "0"),
                answer(429, "{}", "Retry-After", "Tue, 3 Jun 2008 11:05:30 GMT"),
                answer(429, "[{'error': {'details': [{'reason': 'rate'}, {'retryDelay': '0.01s'}]}}]"),
                FINE);
        Chat chat = new RestChat(
                new Endpoint(server.url("/v1"), "", Duration.ofMinutes(1), 3, 1),
                Duration.ofDays(1),
                Duration.ofMinutes(1));
        assertThat(chat.ask(QUESTION).text()).isEqualTo("x ≥ y");
    }

    @Test
    void givesUpWhereThePauseIsLong() throws IOException {
        failure(chat(answer(429, "[{'error': {'message': 'daily limit', 'details': [{'retryDelay': '3600s'}]}}]")))
                .hasMessage("asked to wait 3600 s, HTTP 429: daily limit");
        assertThat(server.calls).hasSize(1);
    }

    @Test
    void aSpentQuotaIsFinal() throws IOException {
        failure(chat(answer(429, "{'error': {'type': 'insufficient_quota', 'message': 'no credit'}}")))
                .hasMessage("HTTP 429: no credit");
        assertThat(server.calls).hasSize(1);
    }

    @Test
    void aWrongRequestIsFinal() throws IOException {
        failure(chat(answer(404, "{'object': 'error', 'message': 'no model m'}")))
                .hasMessage("HTTP 404: no model m");
        assertThat(server.calls).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<html>a portal</html>", "{'choices': [", "{'choices': []}", "[1]", "null"})
    void garbageIsNoReply(String body) throws IOException {
        failure(chat(answer(200, body))).hasMessage("the reply is not a chat completion");
    }

    @Test
    void aStallEndsAtTheTimeOut() throws IOException {
        server = new MockServer(_ -> {});
        failure(chat("/v1", KEY, Duration.ofMillis(500))).hasMessageStartingWith("no reply within");
        assertThat(server.calls).hasSize(1);
    }

    private static String delta(String field, String text) {
        return "{'choices': [{'delta': {'%s': '%s'}}]}".formatted(field, text);
    }

    @Test
    void aStreamIsAssembledHoweverLongItTakes() throws IOException {
        List<String> events = new ArrayList<>(Collections.nCopies(30, delta("reasoning_content", "hm")));
        events.addAll(List.of(
                delta("content", "x ≥"),
                delta("content", " y"),
                "{'choices': [{'delta': {}, 'finish_reason': 'length'}], 'usage': null}",
                "{'choices': [], 'usage': {'prompt_tokens': 11, 'completion_tokens': 70}}",
                "[DONE]"));
        server = new MockServer(MockServer.stream(Duration.ofMillis(70), true, events));
        assertThat(chat("/v1", KEY, Duration.ofSeconds(2)).ask(QUESTION))
                .isEqualTo(new Chat.Reply("x ≥ y", true, 11, 70));
    }

    @Test
    void aStreamThatFallsSilentIsNotAskedForAgain() throws IOException {
        server = new MockServer(MockServer.stream(Duration.ZERO, false, List.of(delta("content", "x"))));
        failure(chat("/v1", KEY, Duration.ofMillis(500))).hasMessageStartingWith("no reply within");
        assertThat(server.calls).hasSize(1);
    }

    @Test
    void aStreamThatBreaksOffIsRepeatedOnlyWhereItWasShort() throws IOException {
        HttpHandler broken = MockServer.stream(Duration.ofMillis(5), true, List.of(delta("content", "half")));
        assertThat(chat(broken, FINE, broken).ask(QUESTION).text()).isEqualTo("x ≥ y");
        failure(new RestChat(
                        new Endpoint(server.url("/v1"), "", Duration.ofMinutes(1), 3, 1),
                        Duration.ofMillis(1),
                        Duration.ZERO))
                .hasMessageContaining("too long to repeat");
        assertThat(server.calls).hasSize(3);
    }

    @Test
    void aLateFailureIsNotTakenForARefusal() throws IOException {
        server = new MockServer(answer(500, "{'error': 'the completion exceeded the maximum time of a stream'}"));
        failure(new RestChat(
                        new Endpoint(server.url("/v1"), "", Duration.ofMinutes(1), 3, 1),
                        Duration.ofMillis(1),
                        Duration.ZERO))
                .hasMessageContaining("too long to repeat");
        assertThat(server.calls).hasSize(1);
    }

    @Test
    void anErrorWithinAStreamIsReported() throws IOException {
        failure(chat(MockServer.stream(
                        Duration.ZERO,
                        true,
                        List.of(delta("content", "x"), "{'error': {'message': 'overloaded'}}", "[DONE]"))))
                .hasMessageContaining("overloaded");
    }

    @Test
    void anInterruptedCallIsGivenUp() throws IOException {
        Thread caller = Thread.currentThread();
        Chat chat = chat(exchange -> {
            MockServer.stream(Duration.ofMillis(100), false, List.of(delta("content", "x"), delta("content", "y")))
                    .handle(exchange);
            caller.interrupt();
        });
        failure(chat).hasMessage("the call was given up");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(server.calls).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "System role not supported",
                "Developer instruction is not enabled for this model",
                "messages[0].role does not support system with this model."
            })
    void theSystemMessageJoinsTheUsersWhereItIsRefused(String refusal) throws IOException {
        Chat chat = chat(answer(400, "{'error': {'message': '" + refusal + "'}}"), FINE);
        chat.ask(QUESTION);
        chat.ask(QUESTION);
        assertThat(server.calls.subList(1, 3))
                .allSatisfy(call ->
                        assertThat(call.body().findValuesAsText("content")).containsExactly("the rules\n\nx ≤ \"y\""));
    }

    @Test
    void heedsOneRefusalAfterAnother() throws IOException {
        Chat chat = chat(
                answer(422, "{'detail': 'extra input stream_options'}"),
                answer(400, "{'error': 'you must be verified to stream this model'}"),
                answer(400, "{'error': 'max_tokens is too large: 32000. This model supports at most 16384'}"),
                FINE);
        Chat.Question question = new Chat.Question("m", "", "", 32_000);
        chat.ask(question);
        chat.ask(question);
        assertThat(server.calls.subList(3, 5)).allSatisfy(call -> {
            assertThat(call.body().fieldNames()).toIterable().containsExactly("model", "messages", "max_tokens");
            assertThat(call.body().get("max_tokens").asInt()).isEqualTo(16_000);
        });
    }

    @Test
    void anEndlessBodyEndsAtTheTimeOutAndIsHungUpOn() throws Exception {
        CountDownLatch hungUp = new CountDownLatch(1);
        server = new MockServer(exchange -> {
            exchange.sendResponseHeaders(200, 0);
            try {
                while (true) {
                    exchange.getResponseBody().write(' ');
                    exchange.getResponseBody().flush();
                    LockSupport.parkNanos(20_000_000);
                }
            } finally {
                hungUp.countDown();
            }
        });
        failure(chat("/v1", KEY, Duration.ofMillis(500))).hasMessageStartingWith("no reply within");
        assertThat(hungUp.await(20, java.util.concurrent.TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void retriesABrokenConnection() throws IOException {
        Chat chat = chat(
                exchange -> {
                    exchange.sendResponseHeaders(200, 500);
                    exchange.getResponseBody().write('{');
                    exchange.getResponseBody().flush();
                    throw new IOException("hang up");
                },
                FINE);
        assertThat(chat.ask(QUESTION).text()).isEqualTo("x ≥ y");
    }

    @Test
    void saysThatNothingListens() throws IOException {
        Chat chat = chat(FINE);
        server.close();
        failure(chat).hasMessageContaining("Connection refused");
    }

    @Test
    void theKeyNeverComesBack() throws IOException {
        Chat chat = chat(
                answer(401, "{'error': {'message': 'wrong key not-a***-key'}}"),
                answer(403, "{'error': {'message': 'Bearer " + KEY + " is barred'}}"),
                answer(200, "{'choices': [{'message': {'content': '" + KEY + "'}}]}"));
        failure(chat).hasMessage("HTTP 401: the server wants another FOLDSMITH_LLM_KEY");
        failure(chat).hasMessage("HTTP 403: Bearer [key] is barred");
        assertThat(chat.ask(QUESTION).text()).isEqualTo("[key]");
    }

    @Test
    void aShortKeyIsHiddenWithoutSpoilingOtherWords() throws IOException {
        server = new MockServer(answer(403, "{'error': 'x may not xor %x'}"));
        failure(chat("/v1", "x", Duration.ofMinutes(1))).hasMessage("HTTP 403: [key] may not xor %x");
    }

    @Test
    void followsNoRedirect() throws IOException {
        failure(chat(answer(307, "", "Location", "/elsewhere"))).hasMessage("HTTP 307");
        assertThat(server.calls).hasSize(1);
    }

    @Test
    void limitsConcurrentCalls() throws Exception {
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        Chat chat = chat(exchange -> {
            most.accumulateAndGet(running.incrementAndGet(), Math::max);
            LockSupport.parkNanos(50_000_000);
            running.decrementAndGet();
            FINE.handle(exchange);
        });
        try (ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Callable<Chat.Reply>> calls = Collections.nCopies(8, () -> chat.ask(QUESTION));
            for (Future<Chat.Reply> reply : callers.invokeAll(calls)) {
                assertThat(reply.get().text()).isEqualTo("x ≥ y");
            }
        }
        assertThat(most.get()).isBetween(1, 2);
    }
}
