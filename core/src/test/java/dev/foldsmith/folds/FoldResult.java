package dev.foldsmith.folds;

import dev.foldsmith.IrFile;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.worker.Examples;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import java.util.List;
import java.util.Optional;

/** The rule that the search finds for a fold, and what it does to each function of the fold's file. */
record FoldResult(IrFile fold, Outcome outcome, List<Check> checks) {
    /** Why a function is in the file. */
    enum Role {
        INSTANCE,
        VARIANT,
        NEAR_MISS
    }

    /** @param met whether the function gets what its role asks for, be it marked as a gap or not */
    record Check(IrFile.Definition function, Role role, Optional<Pair> rewrite, Effect effect, boolean met) {
        boolean gap() {
            return function.notes().find("gap").isPresent();
        }

        /** No mark excuses this. */
        boolean wrong() {
            return effect == Effect.WRONG || (role == Role.NEAR_MISS && !met);
        }

        Optional<String> problem() {
            if (wrong()) {
                return Optional.of((effect == Effect.WRONG ? "has a rewrite that is not proved" : "must be kept")
                        + ":\n" + Printer.print(rewrite.orElseThrow()));
            } else if (met && gap()) {
                return Optional.of("is no gap any more: remove its mark");
            } else if (!met && !gap()) {
                return Optional.of(role == Role.INSTANCE ? "is not generalized" : "is not rewritten");
            }
            return Optional.empty();
        }
    }

    static FoldResult of(IrFile fold) {
        Outcome outcome = Examples.run(Printer.print(fold.pair()));
        return new FoldResult(
                fold,
                outcome,
                fold.functions().stream()
                        .filter(function -> !function.name().equals("tgt"))
                        .map(function -> check(outcome, function))
                        .toList());
    }

    private static Check check(Outcome outcome, IrFile.Definition function) {
        Role role = role(function);
        Optional<Pair> rewrite = Optional.ofNullable(outcome.rule()).flatMap(rule -> Effect.rewrite(rule, function));
        Effect effect = rewrite.map(Effect::of).orElse(Effect.KEPT);
        boolean met = switch (role) {
            case INSTANCE -> effect == Effect.REWRITTEN && outcome.status() == Status.GENERALIZED;
            case VARIANT -> effect == Effect.REWRITTEN;
            case NEAR_MISS -> effect == Effect.KEPT;
        };
        return new Check(function, role, rewrite, effect, met);
    }

    private static Role role(IrFile.Definition function) {
        if (function.name().equals("src")) {
            return Role.INSTANCE;
        }
        return switch (function.notes().expected(Effect.class)) {
            case REWRITTEN -> Role.VARIANT;
            case KEPT -> Role.NEAR_MISS;
            case WRONG -> throw new IllegalArgumentException(function + " expects a wrong rewrite");
        };
    }

    /** The folder that the fold is in. */
    String family() {
        return fold.name().split("/", -1)[1];
    }

    /** Each way in which the result differs from what the file says. */
    List<String> problems() {
        return checks.stream()
                .flatMap(check -> check.problem().map(problem -> check.function() + " " + problem).stream())
                .toList();
    }

    /** The status, and the rule or why there is none. */
    String describe() {
        Rule rule = outcome.rule();
        return outcome.status().label() + ": " + (rule == null ? outcome.reason() : rule.text());
    }
}
