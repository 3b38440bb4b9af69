package dev.foldsmith.host;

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
import java.util.function.Supplier;

/** Cuts a function definition into parameters, blocks and statements, without needing to understand any of them. */
final class BodyReader {
    /** The words with which LLVM continues an instruction on another line. */
    private static final String[] CONTINUATIONS = {"to", "unwind", "catch", "cleanup", "filter"};

    /** It names uses by their order, which an edit would change. */
    static final String USE_ORDER = "uselistorder";

    private final HostModule module;
    private final String text;
    private final Lexer token;

    /** The line of the token before the present one. */
    private int lastLine;

    private BodyReader(HostModule module, String text, int line) {
        this.module = module;
        this.text = text;
        this.token = new Lexer(text, 0, text.length(), line);
    }

    /** Empty where the function has names or blocks that its text doesn't spell out: an edit could renumber them. */
    static Optional<HostFunction> read(HostModule module, String text, int line) {
        try {
            return module.contains(text, USE_ORDER) ? Optional.empty() : new BodyReader(module, text, line).function();
        } catch (Refusal _) {
            return Optional.empty();
        }
    }

    /** The tokens up to the brace that ends a line, after which the body starts. */
    private List<Token> header() {
        List<Token> tokens = new ArrayList<>();
        do {
            tokens.add(token.token());
            lastLine = token.line();
            token.advance();
        } while (token.kind() != Token.Kind.END && !(tokens.getLast().is("{") && token.line() > lastLine));
        tokens.add(new Token(Token.Kind.END, "", lastLine, token.start(), token.start()));
        return tokens;
    }

    private Optional<HostFunction> function() {
        Cursor in = new Cursor(header());
        in.expect("define");
        Attributes returned = new AttributeParser(in, module.declarations).ofValue();
        while (!in.at(Token.Kind.GLOBAL) && !in.at(Token.Kind.END)) {
            in.next();
        }
        String name = in.take(Token.Kind.GLOBAL, "the function's name");
        in.expect("(");
        Map<String, Supplier<Attributes>> parameters = new LinkedHashMap<>();
        int unnamed = 0;
        while (!in.at(Token.Kind.END) && !in.accept(")")) {
            Cursor start = in.fork();
            while (!in.at(Token.Kind.END) && !in.peek().is(",") && !in.peek().is(")")) {
                in.skip();
            }
            if (!start.peek().is("...")) {
                boolean named = in.peek(-1).kind() == Token.Kind.LOCAL && in.peek(-1) != start.peek();
                String parameter = named ? in.peek(-1).text() : String.valueOf(unnamed);
                unnamed = isNumber(parameter) ? Integer.parseInt(parameter) + 1 : unnamed;
                parameters.put(parameter, () -> promises(start.fork()));
            }
            in.accept(",");
        }
        FunctionAttributes attributes = module.attributes(in.fork());
        while (in.onSameLine()) {
            in.next();
        }
        // Attributes on a further line would go unread.
        in.accept("{");
        if (!in.at(Token.Kind.END) || !in.peek(-1).is("{")) {
            return Optional.empty();
        }
        HostFunction function = new HostFunction(module, text, name, returned, attributes, parameters);
        List<HostBlock> blocks = blocks(function, String.valueOf(unnamed));
        return function.finish(blocks) ? Optional.of(function) : Optional.empty();
    }

    static boolean isNumber(String name) {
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
        while (!atClosingBrace()) {
            boolean label = token.kind() == Token.Kind.LABEL;
            if (label || blocks.isEmpty()) {
                blocks.add(new HostBlock(function, label ? token.text() : entryLabel));
            }
            function.add(statement(blocks.getLast(), label), label);
        }
        return blocks;
    }

    private boolean atClosingBrace() {
        return token.end() == text.length();
    }

    /** Its text has the rest of its lines, where no other statement shares those. */
    private Statement statement(HostBlock block, boolean label) {
        int line = token.line();
        int start = lastLine < line ? text.lastIndexOf('\n', token.start()) + 1 : token.start();
        Sketch sketch = new Sketch();
        int depth = 0;
        int end;
        char sign;
        do {
            sketch.take(token, module);
            sign = token.sign();
            depth += sign == '(' || sign == '[' || sign == '{' ? 1 : sign == ')' || sign == ']' || sign == '}' ? -1 : 0;
            end = token.end();
            lastLine = token.line();
            token.advance();
        } while (!label && (token.line() == lastLine || depth > 0 || continues(sign)) && !atClosingBrace());
        if (depth > 0) {
            throw Refusal.malformed(line, "the brace that seemed to end the function closes an operand");
        }
        end = token.line() > lastLine ? text.indexOf('\n', end) + 1 : end;
        return new Statement(new Excerpt(text, start, end), sketch, block, line, start);
    }

    /** Whether the first token of a line belongs to the statement before, which ends in a sign or else a space. */
    private boolean continues(char before) {
        for (int i = 0; token.kind() == Token.Kind.WORD && i < CONTINUATIONS.length; i++) {
            if (token.isWord(CONTINUATIONS[i])) {
                return true;
            }
        }
        return before == ',' || before == '=' || token.sign() == ',';
    }
}
