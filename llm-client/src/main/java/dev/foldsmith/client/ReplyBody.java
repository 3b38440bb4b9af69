package dev.foldsmith.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.mutiny.Multi;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientResponseContext;
import jakarta.ws.rs.client.ClientResponseFilter;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Takes one answer as it comes: server-sent events, or else one text. */
final class ReplyBody implements ClientResponseFilter {
    /** Several times the events of the longest reply, so that only a server that never ends meets it. */
    private static final int MAX_BYTES = 64 << 20;

    private static final String DATA = "data:";
    /** The last piece of an answer whose connection closed too early. */
    private static final byte[] BROKEN = new byte[0];

    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final StringBuilder plain = new StringBuilder();
    private final List<String> events = new ArrayList<>();
    /** The REST client says nothing of a connection that closes in the middle of a streamed answer. */
    private final CompletableFuture<byte[]> ended = new CompletableFuture<>();

    private long bytes;
    private volatile @Nullable Answer refusal;

    /** The body is one completion, or the error that it is. */
    record Answer(int status, @Nullable String retryAfter, JsonNode body) {}

    /** Keeps a refusal, which comes whole, and has any other answer passed on as bytes, whatever it calls itself. A call that got no answer has the status 0. */
    @Override
    public void filter(ClientRequestContext request, ClientResponseContext response) throws IOException {
        if (response.getStatus() == 0) {
            return;
        } else if (response.getStatus() != 200) {
            String text = response.getStatus() >= 300 && response.hasEntity()
                    ? new String(response.getEntityStream().readAllBytes(), UTF_8)
                    : "";
            refusal = new Answer(
                    response.getStatus(), response.getHeaderString(HttpHeaders.RETRY_AFTER), Completions.parse(text));
            throw new IOException("refused");
        }
        ((org.jboss.resteasy.reactive.client.impl.ClientRequestContextImpl) request)
                .getRestClientRequestContext()
                .getVertxClientResponse()
                .end()
                .onComplete(end -> ended.complete(end.succeeded() ? new byte[0] : BROKEN));
        response.getHeaders().putSingle(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_OCTET_STREAM);
    }

    /** Only an event breaks a silence: servers keep a connection alive with blanks and comments while their model is stuck. */
    Answer read(Multi<byte[]> pieces, Duration silence) {
        try {
            var _ = Multi.createBy()
                    .merging()
                    .streams(pieces, Multi.createFrom().<byte[]>emitter(last -> {
                        var _ = ended.thenAccept(piece -> last.emit(piece).complete());
                    }))
                    .filter(this::take)
                    .ifNoItem()
                    .after(silence)
                    .fail()
                    .collect()
                    .last()
                    .await()
                    .indefinitely();
        } catch (RuntimeException e) {
            return Optional.ofNullable(refusal).orElseThrow(() -> e);
        }
        take(new byte[] {'\n'});
        return new Answer(
                200, null, events.isEmpty() ? Completions.parse(plain.toString()) : Completions.assembled(events));
    }

    /** Whether the piece completes an event. */
    private boolean take(byte[] piece) {
        int before = events.size();
        bytes += piece.length;
        if (piece == BROKEN) {
            throw new FailedAttempt("the connection closed within the reply", true, null);
        } else if (bytes > MAX_BYTES) {
            throw new FailedAttempt("the reply does not end", false, null);
        }
        for (byte next : piece) {
            line.write(next);
            if (next == '\n') {
                String whole = line.toString(UTF_8);
                line.reset();
                if (whole.startsWith(DATA)) {
                    events.add(whole.substring(DATA.length()).strip());
                } else {
                    plain.append(whole);
                }
            }
        }
        return events.size() > before;
    }
}
