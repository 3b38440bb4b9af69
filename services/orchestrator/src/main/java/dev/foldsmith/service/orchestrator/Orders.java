package dev.foldsmith.service.orchestrator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Submission;
import dev.foldsmith.contracts.UnreadableEvent;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.discover.Subject;
import dev.foldsmith.input.Instance;
import dev.foldsmith.input.InstanceReader;
import dev.foldsmith.input.Together;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.service.messaging.ModelSettings;
import dev.foldsmith.service.messaging.Share;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.workflow.Codec;
import dev.foldsmith.workflow.ModelOptions;
import dev.foldsmith.workflow.Options;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a user submits: a JSON envelope, or else anything that the command line reads. */
@Singleton
public final class Orders {
    private static final int MAX_NAME = 1000;
    private static final double MAX_BUDGET_SECONDS = 3600;
    private static final Pattern ENVELOPE = Pattern.compile("[\\s\\uFEFF]*+\\{");
    private static final Pattern MACHINE_NAME = Pattern.compile("[\\w.+-]{0,64}");

    /** A note names so many unknown fields, each by so many characters. */
    private static final int MAX_UNKNOWN = 10;

    private static final int MAX_FIELD = 60;

    private final Toolchain tools = Toolchain.discover();
    private final InstanceReader reader = new InstanceReader(tools);
    private final Profitability machines = new Profitability(tools);
    private final OrchestratorSettings settings;
    private final ModelOptions model;

    Orders(OrchestratorSettings settings, ModelSettings llm) {
        this.settings = settings;
        this.model = llm.model()
                .map(name -> new ModelOptions(name, llm.calls(), llm.tokens(), llm.replyTokens()))
                .orElse(ModelOptions.NONE);
    }

    /** Throws {@link UnreadableEvent} where the envelope is wrong. Wrong IR is a refused instance of the order. */
    public Order read(byte @Nullable [] value, String defaultId) {
        if (value != null
                && (value.length > Submission.MAX_BYTES
                        || !ENVELOPE.matcher(new String(value, UTF_8)).lookingAt())) {
            String id = name(defaultId, "key");
            return new Order(
                    Order.Envelope.plain(id),
                    reader.read(id, value),
                    options(Submission.Choices.NONE),
                    settings.reuse());
        }
        Submission submission = Events.read(value, Submission.class);
        if (submission.instance() == null) {
            throw new UnreadableEvent("the envelope has no field 'instance'", false);
        }
        Submission.Choices choices = requireNonNullElse(submission.options(), Submission.Choices.NONE);
        String id = name(requireNonNullElse(submission.id(), defaultId), "id");
        String source = name(requireNonNullElse(submission.source(), id), "source");
        boolean discover = requireNonNullElse(choices.discover(), false);
        boolean together = requireNonNullElse(choices.together(), false);
        if (discover && together) {
            throw new UnreadableEvent("together needs pairs, and does not go with discover", false);
        }
        String batch = submission.batch() == null ? null : name(submission.batch(), "batch");
        Order order = new Order(
                new Order.Envelope(
                        id,
                        batch,
                        choice("priority", submission.priority(), Share.Priority.NORMAL),
                        unknownFields(tree(value))),
                discover
                        ? sources(source, submission.instance())
                        : reader.read(source, submission.instance().getBytes(UTF_8)),
                discover ? options(choices).discovering() : options(choices),
                requireNonNullElse(choices.reuse(), settings.reuse()));
        if (submission.others() != null && !submission.others().isEmpty()) {
            if (discover || together) {
                throw new UnreadableEvent("others does not go with discover or together", false);
            }
            List<String> others = submission.others().stream().map(this::pair).toList();
            return new Order(
                    order.envelope(), order.instances(), order.options().covering(others), false);
        }
        return together ? ofOneFold(order) : order;
    }

    private String pair(@Nullable String text) {
        List<Instance> read = reader.read("others", requireNonNullElse(text, "").getBytes(UTF_8));
        if (read.size() == 1 && read.getFirst() instanceof Instance.Read only) {
            return only.text();
        }
        throw new UnreadableEvent("each of others must be one pair that can be read", false);
    }

    /** A stored rule that covers the lead need not cover the others, so none is reused. */
    private static Order ofOneFold(Order order) {
        return Together.among(order.instances())
                .map(fold -> new Order(
                        order.envelope(),
                        fold.inPlaceOf(order.instances()),
                        order.options().covering(fold.others()),
                        false))
                .orElse(order);
    }

    /** Sources are only read here. The proposer searches for their targets. */
    private List<Instance> sources(String source, String text) {
        return Subject.of(source, reader.sources(source, text.getBytes(UTF_8)), () -> text, Subject.DEFAULT_GRAPHS)
                .stream()
                .map(Subject::instance)
                .toList();
    }

    /** The order of an envelope that is wrong, so that it too gets an outcome, under its own id if it shows one. */
    Order refused(byte @Nullable [] value, String defaultId, UnreadableEvent cause) {
        String own = requireNonNullElse(tree(value).path("id").textValue(), defaultId);
        String id = name(own.substring(0, Math.min(own.length(), MAX_NAME)), "id");
        Refusal refusal =
                new Refusal(cause.isLater() ? Refusal.Kind.UNSUPPORTED : Refusal.Kind.MALFORMED, 0, cause.reason());
        String batch = tree(value).path("batch").textValue();
        Order.Envelope envelope = new Order.Envelope(
                id,
                batch == null || batch.length() > MAX_NAME ? null : storable(batch),
                Share.Priority.NORMAL,
                List.of());
        return new Order(envelope, List.of(new Instance.Refused(id, "", refusal)), Options.DEFAULT, false);
    }

    private static JsonNode tree(byte @Nullable [] value) {
        try {
            return value == null ? MissingNode.getInstance() : Codec.mapper().readTree(value);
        } catch (IOException _) {
            return MissingNode.getInstance();
        }
    }

    /** A later release may know them, so they are no error. */
    private static List<String> unknownFields(JsonNode envelope) {
        return Stream.concat(
                        unknown("field", envelope, Submission.class),
                        unknown("option", envelope.path("options"), Submission.Choices.class))
                .limit(MAX_UNKNOWN)
                .toList();
    }

    private static Stream<String> unknown(String kind, JsonNode given, Class<? extends Record> known) {
        return given.propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> Stream.of(known.getRecordComponents())
                        .noneMatch(field -> field.getName().equals(name)))
                .map(name -> "the " + kind + " '" + storable(name.substring(0, Math.min(name.length(), MAX_FIELD)))
                        + "' is unknown, and was ignored");
    }

    /** Whether an envelope that has no pair would be read with the option discover. */
    public boolean hasSources(byte[] value) {
        String instance = tree(value).path("instance").textValue();
        return sources("", requireNonNullElse(instance, new String(value, UTF_8))).stream()
                .anyMatch(Instance.Read.class::isInstance);
    }

    /** The model that jobs may ask, if there is one. */
    public Optional<String> model() {
        return Optional.of(model).filter(ModelOptions::isNamed).map(ModelOptions::name);
    }

    private Options options(Submission.Choices choices) {
        Options usual = Options.DEFAULT;
        double budget = requireNonNullElse(choices.budgetSeconds(), usual.budgetMillis() / 1000.0);
        if (!(budget > 0 && budget <= MAX_BUDGET_SECONDS)) {
            throw new UnreadableEvent("budgetSeconds must be above 0 and at most " + (int) MAX_BUDGET_SECONDS, false);
        }
        Options.Proposing proposer = choice("proposer", choices.proposer(), usual.proposer());
        if (proposer == Options.Proposing.LLM && !model.isNamed()) {
            throw new UnreadableEvent("the proposer llm needs a model, and FOLDSMITH_LLM_MODEL names none", false);
        }
        CostOptions cost = new CostOptions(
                choice("profit", choices.profit(), usual.cost().policy()),
                machineName(
                        "target",
                        requireNonNullElse(choices.target(), usual.cost().target())),
                machineName(
                        "cpu", requireNonNullElse(choices.cpu(), usual.cost().cpu())));
        machines.problem(cost).ifPresent(problem -> {
            throw new UnreadableEvent(problem, false);
        });
        return new Options(
                (long) Math.ceil(budget * 1000),
                choice("verifier", choices.verifier(), usual.verifier()),
                proposer,
                cost,
                requireNonNullElse(choices.allWidths(), usual.allWidths()),
                proposer == Options.Proposing.SEARCH ? ModelOptions.NONE : model,
                false,
                List.of(),
                requireNonNullElse(choices.family(), usual.family()));
    }

    private static <T extends Enum<T>> T choice(String field, @Nullable String word, T usual) {
        List<T> all = List.of(usual.getDeclaringClass().getEnumConstants());
        return word == null
                ? usual
                : all.stream()
                        .filter(each -> each.name().equalsIgnoreCase(word))
                        .findFirst()
                        .orElseThrow(() -> new UnreadableEvent(
                                field + " must be one of "
                                        + all.stream().map(Results::word).collect(joining(", ")),
                                false));
    }

    private static String machineName(String field, String name) {
        if (!MACHINE_NAME.matcher(name).matches()) {
            throw new UnreadableEvent(field + " is not a name that LLVM knows", false);
        }
        return name;
    }

    private static String name(String text, String field) {
        if (text.length() > MAX_NAME) {
            throw new UnreadableEvent("the " + field + " is past the limit of " + MAX_NAME + " characters", false);
        }
        return storable(text);
    }

    /** Half a surrogate pair would not come back from the database as it went in, so it is replaced here. */
    public static String storable(String text) {
        return new String(text.getBytes(UTF_8), UTF_8);
    }
}
