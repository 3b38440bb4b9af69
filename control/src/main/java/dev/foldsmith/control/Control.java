package dev.foldsmith.control;

import dev.foldsmith.cli.Foldsmith;
import java.nio.file.Path;
import java.util.List;

/** The entry point that the launcher uses for these commands. */
public final class Control {
    private Control() {}

    public static void main(String[] arguments) {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
        System.exit(Foldsmith.onStandardStreams()
                .run(
                        List.of(
                                UpCommand.class,
                                DownCommand.class,
                                SubmitCommand.class,
                                ServiceMineCommand.class,
                                JobsCommand.class,
                                OutcomeCommand.class,
                                CancelCommand.class,
                                RulesCommand.class,
                                RetractCommand.class,
                                DeadLettersCommand.class),
                        arguments));
    }

    /** The stack of {@code up}, in the places that the launcher names. */
    static Stack localStack() {
        Path applications = Path.of(System.getProperty("foldsmith.services", "services"));
        return new Stack(
                Path.of(System.getProperty("foldsmith.stack", ".foldsmith/stack")),
                service -> applications.resolve(service.label()));
    }
}
