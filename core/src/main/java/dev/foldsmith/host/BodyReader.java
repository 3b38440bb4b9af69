package dev.foldsmith.host;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.syntax.AttributeParser;
import dev.foldsmith.syntax.Cursor;
import dev.foldsmith.syntax.Lexer;
import dev.foldsmith.syntax.OperandParser;
import dev.foldsmith.syntax.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Cuts a function definition into parameters, blocks and statements, without needing to understand any of them. */
final class BodyReader {
    /** The words with which LLVM continues an instruction on another line. */
    private static final Set<String> CONTINUATIONS = Set.of("to", "unwind", "catch", "cleanup", "filter", ",");

    private final HostModule module;
    private final String text;
    private final List<Token> tokens;
    private int at;

    private BodyReader(HostModule module, String text, int line) {
        this.module = module;
        this.text = text;
        this.tokens = Lexer.tokens(text, line);
    }

    /** Empty where the function has names or blocks that its text doesn't spell out: an edit could renumber them. */
    static Optional<HostFunction> read(HostModule module, String text, int line) {
        try {
            return text.contains("uselistorder") ? Optional.empty() : new BodyReader(module, text, line).function();
        } catch (Refusal _) {
            return Optional.empty();
        }
    }

    private Optional<HostFunction> function() {
        Cursor in = new Cursor(tokens);
        in.expect("define");
        Attributes returned = new AttributeParser(in, module.declarations).ofValue();
        while (!in.at(Token.Kind.GLOBAL) && !in.at(Token.Kind.END)) {
            in.next();
        }
        String name = in.take(Token.Kind.GLOBAL, "the function's name");
        in.expect("(");
        Map<String, Attributes> parameters = new LinkedHashMap<>();
        int unnamed = 0;
        while (!in.at(Token.Kind.END) && !in.accept(")")) {
            Cursor start = in.fork();
            while (!in.at(Token.Kind.END) && !in.atAny(",", ")")) {
                in.skip();
            }
            if (!start.peek().is("...")) {
                boolean named = in.peek(-1).kind() == Token.Kind.LOCAL && in.peek(-1) != start.peek();
                String parameter = named ? in.peek(-1).text() : String.valueOf(unnamed);
                unnamed = isNumber(parameter) ? Integer.parseInt(parameter) + 1 : unnamed;
                parameters.put(parameter, promises(start));
            }
            in.accept(",");
        }
        List<Annotation> attributes = new AttributeParser(in, module.declarations).ofFunction();
        // The body starts after the brace that ends a line. Attributes on a further line would go unread.
        while (!in.at(Token.Kind.END)) {
            if (!in.onSameLine() && !in.peek().is("{")) {
                return Optional.empty();
            } else if (in.next().is("{") && !in.onSameLine()) {
                break;
            }
        }
        at = tokens.indexOf(in.peek());
        HostFunction function = new HostFunction(module, text, name, returned, attributes, parameters);
        List<HostBlock> blocks = blocks(function, String.valueOf(unnamed));
        return function.finish(blocks) ? Optional.of(function) : Optional.empty();
    }

    private static boolean isNumber(String name) {
        return !name.isEmpty() && name.length() < 10 && name.chars().allMatch(Character::isDigit);
    }

    private Attributes promises(Cursor parameter) {
        try {
            new OperandParser(parameter, module.declarations).type();
            parameter.accept("immarg");
            return new AttributeParser(parameter, module.declarations).ofValue();
        } catch (Refusal _) {
            return Attributes.NONE;
        }
    }

    private List<HostBlock> blocks(HostFunction function, String entryLabel) {
        List<HostBlock> blocks = new ArrayList<>();
        int closingBrace = tokens.size() - 2;
        while (at < closingBrace) {
            int from = at;
            Token first = tokens.get(at);
            boolean label = first.kind() == Token.Kind.LABEL;
            if (label || blocks.isEmpty()) {
                blocks.add(new HostBlock(label ? first.text() : entryLabel));
            }
            int depth = 0;
            do {
                Token token = tokens.get(at++);
                if (token.kind() == Token.Kind.PUNCTUATION) {
                    depth += "([{".contains(token.text()) ? 1 : ")]}".contains(token.text()) ? -1 : 0;
                }
            } while (!label && at < closingBrace && (depth > 0 || continues()));
            function.add(
                    new Statement(excerpt(from), blocks.getLast(), first.line(), from, module.declarations), label);
        }
        return blocks;
    }

    private boolean continues() {
        Token token = tokens.get(at);
        Token before = tokens.get(at - 1);
        return token.line() == before.line()
                || before.is(",")
                || before.is("=")
                || (CONTINUATIONS.contains(token.text()) && token.is(token.text()));
    }

    /** The statement's tokens, with the rest of their lines where no other statement shares those. */
    private Statement.Excerpt excerpt(int from) {
        Token first = tokens.get(from);
        Token last = tokens.get(at - 1);
        int start =
                tokens.get(from - 1).line() < first.line() ? text.lastIndexOf('\n', first.start()) + 1 : first.start();
        int end = tokens.get(at).line() > last.line() ? text.indexOf('\n', last.end()) + 1 : last.end();
        return new Statement.Excerpt(text, start, end, tokens.subList(from, at));
    }
}
