package dev.foldsmith.service.proposer;

import dev.foldsmith.client.RestChat;
import dev.foldsmith.llm.Chat;
import dev.foldsmith.llm.Endpoint;
import dev.foldsmith.llm.ModelProposer;
import dev.foldsmith.llm.RecordedChat;
import dev.foldsmith.service.messaging.ModelSettings;
import dev.foldsmith.service.worker.Answer;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Request;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Answers the requests that go to the model. They stay in the service, since no solver process gets the key. */
@Startup
@Singleton
final class ModelCalls {
    private final Workers workers;

    ModelCalls(ModelSettings settings) {
        Chat remote = settings.url()
                .map(url -> new Endpoint(
                        url,
                        settings.key().orElse(""),
                        Duration.ofSeconds(settings.timeout()),
                        settings.retries(),
                        settings.concurrency()))
                .<Chat>map(RestChat::new)
                .orElse(_ -> {
                    throw new Chat.Unavailable("the proposer has no FOLDSMITH_LLM_URL");
                });
        Chat chat = settings.cache()
                .<Chat>map(folder -> new RecordedChat(folder, remote))
                .orElse(remote);
        workers = new Workers(Toolchain.discover(), new ModelProposer(chat));
    }

    Answer answer(Request request) {
        return new Answer.Done(workers.handle(request));
    }
}
