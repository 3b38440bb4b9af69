package dev.foldsmith.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a module declares outside its function bodies, indexed by name and parsed only when something refers to it, so
 * that an entry that nothing uses can be anything.
 */
public final class Declarations {
    private final Map<String, Cursor> entries = new HashMap<>();
    private final List<Definition> definitions = new ArrayList<>();
    private Function<String, Optional<Cursor>> elsewhere = _ -> Optional.empty();
    private boolean lacksBodies;
    private String layout = "";
    private String triple = "";
    private DataLayout dataLayout;

    /** A function definition: its name, and the place just after {@code define}. */
    public record Definition(String name, int line, Cursor start) {}

    /** Indexes a module's tokens. */
    public Declarations(List<Token> tokens) {
        Cursor in = new Cursor(tokens);
        while (!in.at(Token.Kind.END)) {
            Token token = in.next();
            if (opensFunction(token)) {
                Cursor name = in.fork();
                while (!name.at(Token.Kind.GLOBAL) && name.onSameLine() && !opensFunction(name.peek())) {
                    name.next();
                }
                if (token.is("declare")) {
                    entries.put("declare " + name.peek().text(), in.fork());
                } else if (name.at(Token.Kind.GLOBAL)) {
                    definitions.add(new Definition(qualifiedName(name), token.line(), in.fork()));
                    entries.put("define " + definitions.getLast().name(), in.fork());
                }
            } else if (token.is("datalayout") && in.accept("=")) {
                layout = in.next().text();
            } else if (token.is("triple") && in.accept("=")) {
                triple = in.next().text();
            } else if (in.accept("=") && (token.kind() != Token.Kind.LOCAL || in.accept("type"))) {
                entries.put(token.toString(), in.fork());
            }
        }
        dataLayout = new DataLayout(layout, triple);
    }

    private static boolean opensFunction(Token token) {
        return token.is("define") || token.is("declare");
    }

    /** A demangled name such as {@code demo::src} is several tokens with no space between them. */
    private static String qualifiedName(Cursor in) {
        StringBuilder name = new StringBuilder(in.next().text());
        while (in.peek().start() == in.peek(-1).end()
                && (in.peek().is(":") || in.at(Token.Kind.LABEL) || in.at(Token.Kind.WORD))) {
            name.append(
                    in.at(Token.Kind.LABEL) ? in.next().toString() : in.next().text());
        }
        return name.toString();
    }

    /** The parts of one report, such as its code blocks. Each falls back on the others for what it does not declare. */
    public static List<Declarations> ofParts(List<List<Token>> parts) {
        List<Declarations> modules = parts.stream().map(Declarations::new).toList();
        Map<String, Cursor> all = new HashMap<>();
        String layout = firstStated(modules.stream().map(module -> module.layout));
        String triple = firstStated(modules.stream().map(module -> module.triple));
        for (Declarations module : modules) {
            module.entries.forEach(all::putIfAbsent);
            module.elsewhere = name -> Optional.ofNullable(all.get(name));
            if (module.layout.isEmpty()) {
                boolean otherTarget = !module.triple.isEmpty() && !module.triple.equals(triple);
                module.dataLayout = otherTarget ? module.dataLayout : new DataLayout(layout, triple);
            }
        }
        return modules;
    }

    private static String firstStated(Stream<String> texts) {
        return texts.filter(text -> !text.isEmpty()).findFirst().orElse("");
    }

    public static Declarations of(String text) {
        return new Declarations(Lexer.tokens(text, 1));
    }

    /** Makes these a whole module's but for its function definitions, with more of its entries in another source. */
    public Declarations ofHost(Function<String, Optional<Cursor>> source) {
        elsewhere = source;
        lacksBodies = true;
        return this;
    }

    public List<Definition> definitions() {
        return definitions;
    }

    public DataLayout dataLayout() {
        return dataLayout;
    }

    /** The text after the {@code =} of a named type, a global, a metadata node or an attribute group. */
    public Optional<Cursor> find(String nameWithSigil) {
        Cursor entry = entries.get(nameWithSigil);
        return (entry == null ? elsewhere.apply(nameWithSigil) : Optional.of(entry)).map(Cursor::fork);
    }

    /** Whether the function has a body here, if only by an alias. What a host calls and does not declare, it defines. */
    boolean defines(String name) {
        return lacksBodies
                ? find("declare " + name).isEmpty()
                : find("define " + name).or(() -> find("@" + name)).isPresent();
    }

    /** A function's signature, from just after {@code declare} or {@code define}. */
    public Optional<Cursor> declaration(String name) {
        return find("declare " + name).or(() -> find("define " + name));
    }
}
