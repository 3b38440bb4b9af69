package dev.foldsmith.rewrite;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Value;
import dev.foldsmith.syntax.Cursor;
import dev.foldsmith.syntax.Token;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Copies the text of a host's call with other arguments, keeping its convention, attributes and metadata. */
final class CallText {
    private CallText() {}

    /** Whether the call's arguments can be exchanged for those of the other. */
    static boolean fits(Statement model, Instruction call) {
        Instruction host = requireNonNull(model.instruction());
        return host.type().equals(call.type())
                && host.operands().size() == call.operands().size()
                && IntStream.range(0, host.operands().size())
                        .allMatch(i ->
                                host.operand(i).type().equals(call.operand(i).type())
                                        && (host.operand(i).equals(call.operand(i))
                                                || !(host.operand(i) instanceof Value.Aggregate)));
    }

    /** Whether two calls that fit the arguments agree in all else but their debug locations, understood or not. */
    static boolean areAlike(Statement one, Statement other, List<Value> arguments) {
        return withArguments(one, arguments)
                .replace(one.debugLocation(), "")
                .equals(withArguments(other, arguments).replace(other.debugLocation(), ""));
    }

    /** Everything after the {@code =}, without a {@code tail} marker, which speaks of the old arguments. */
    static String withArguments(Statement model, List<Value> arguments) {
        Instruction host = requireNonNull(model.instruction());
        List<Token> tokens = model.body();
        tokens = tokens.subList(tokens.getFirst().is("tail") ? 1 : 0, tokens.size());
        Statement.Excerpt call = new Statement.Excerpt(
                model.text().source(),
                tokens.getFirst().start(),
                tokens.getLast().end(),
                tokens);
        Cursor in = call.from(0);
        while (in.next().kind() != Token.Kind.GLOBAL) {
            // The arguments follow the callee.
        }
        SortedMap<Integer, String> replacements = new TreeMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            in.next();
            while (!in.peek().is(",") && !in.peek().is(")")) {
                in.skip();
            }
            if (!arguments.get(i).equals(host.operand(i))) {
                replacements.put(tokens.indexOf(in.peek(-1)), HostFunction.PRINTER.value(arguments.get(i)));
            }
        }
        return call.with(replacements);
    }
}
