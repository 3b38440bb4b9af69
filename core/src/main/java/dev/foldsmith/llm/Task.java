package dev.foldsmith.llm;

import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Stage;
import java.util.Locale;
import java.util.Optional;

/** What a model can be asked for. Each has a prompt of the same name. */
enum Task {
    CONSTANTS("made the constants symbolic"),
    STRUCTURE("abstracted a subexpression"),
    WEAKENING("weakened the precondition"),
    UNCOVERED("covered cases that the search missed"),
    RELATIVES("a further relative"),
    WIDTH_PREDICATE("");

    private final String change;

    Task(String change) {
        this.change = change;
    }

    /** Empty where the stage is the search's. Pruning, and dropping a condition or a flag, never need a model. */
    static Optional<Task> of(Stage stage, Options options) {
        boolean alone = options.proposer() == Options.Proposing.LLM;
        return Optional.ofNullable(
                switch (stage) {
                    case CONSTANTS -> alone ? CONSTANTS : null;
                    case STRUCTURE -> alone ? STRUCTURE : null;
                    case WEAKEN_CONDITION -> alone ? WEAKENING : null;
                    case UNCOVERED -> UNCOVERED;
                    case MORE_RELATIVES -> RELATIVES;
                    case WIDTH_PREDICATE -> WIDTH_PREDICATE;
                    default -> null;
                });
    }

    /** What the trail says of an accepted answer. */
    String change() {
        return change;
    }

    String prompt() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
