package dev.foldsmith.host;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Value;
import dev.foldsmith.syntax.Cursor;
import dev.foldsmith.syntax.Token;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;

/** Copies a host's call with other arguments, keeping its convention, attributes and metadata. */
public final class Calls {
    private Calls() {}

    /** Whether the call's arguments can be exchanged for those of the other. */
    private static boolean fits(Statement model, Instruction call) {
        Instruction host = requireNonNull(model.instruction());
        return host.type().equals(call.type())
                && host.operands().size() == call.operands().size()
                && IntStream.range(0, host.operands().size())
                        .allMatch(i ->
                                host.operand(i).type().equals(call.operand(i).type())
                                        && (host.operand(i).equals(call.operand(i))
                                                || !(host.operand(i) instanceof Value.Aggregate)));
    }

    /** Whether a copy of the model can stand for a host's call: they agree in all but debug locations, understood or not. */
    public static boolean canMerge(Statement host, Statement model, Instruction call) {
        return host.is(known -> model.is(known::isLike))
                && fits(host, call)
                && (!host.hasText()
                        || text(host, call.operands())
                                .replace(host.debugLocation(), "")
                                .equals(text(model, call.operands()).replace(model.debugLocation(), "")));
    }

    /** A copy has no {@code tail} marker, which speaks of the old arguments. */
    static Instruction copy(Statement model, List<Value> arguments) {
        return requireNonNull(model.instruction())
                .withOperands(arguments)
                .keeping(each -> !each.equals(Annotation.TAIL));
    }

    /** The text of such a copy, after the {@code =}. */
    static String text(Statement model, List<Value> arguments) {
        Instruction host = requireNonNull(model.instruction());
        List<Token> tokens = model.body();
        Excerpt call = new Excerpt(
                model.text().source(),
                tokens.get(tokens.getFirst().is("tail") ? 1 : 0).start(),
                tokens.get(tokens.size() - 2).end());
        Cursor in = new Cursor(tokens);
        while (in.next().kind() != Token.Kind.GLOBAL) {
            // The arguments follow the callee.
        }
        SequencedMap<Token, String> replacements = new LinkedHashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            in.next();
            while (!in.peek().is(",") && !in.peek().is(")")) {
                in.skip();
            }
            if (!arguments.get(i).equals(host.operand(i))) {
                replacements.put(in.peek(-1), HostFunction.PRINTER.value(arguments.get(i)));
            }
        }
        return call.with(replacements);
    }
}
