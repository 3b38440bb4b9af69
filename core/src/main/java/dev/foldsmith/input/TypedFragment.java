package dev.foldsmith.input;

import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.syntax.PairParser;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads instructions of LLVM IR that lack only their functions, by writing those around them. */
final class TypedFragment {
    /** A name, a type, or what may hold a type that is no operand's: a symbol, a vector constant, an attribute. */
    private static final Pattern PIECE = Pattern.compile("(?<name>" + FragmentLine.NAME + ")|(?<type>"
            + FragmentLine.TYPE + ")|@[\\w.]++|<[^<>]*+>|\\b[a-z]++ ?\\([^()]*+\\)");

    private final Map<String, String> inputs = new LinkedHashMap<>();
    private final List<FragmentLine> text = new ArrayList<>();

    private TypedFragment(List<FragmentLine> source) {
        Set<String> defined = source.stream().map(FragmentLine::name).collect(Collectors.toSet());
        for (FragmentLine step : source) {
            String type = "";
            for (Matcher piece = PIECE.matcher(step.body()); piece.find(); ) {
                type = Objects.requireNonNullElse(piece.group("type"), type);
                String name = piece.group("name");
                if (name != null && !defined.contains(name)) {
                    inputs.putIfAbsent(name, type);
                }
            }
        }
    }

    static Pair read(Fragment fragment) {
        TypedFragment writer = new TypedFragment(fragment.source());
        String type = writer.resultType(fragment.source());
        writer.function("src", type, fragment.source());
        writer.function("tgt", type, fragment.target());
        return writer.parse();
    }

    /** A side that ends in a store, or defines nothing, has no result. */
    private static Optional<FragmentLine> result(List<FragmentLine> side) {
        return side.getLast().opcode().equals("store")
                ? Optional.empty()
                : side.reversed().stream()
                        .filter(step -> !step.name().isEmpty())
                        .findFirst();
    }

    /** The parser knows each instruction's type, so it is given the source up to its result. */
    private String resultType(List<FragmentLine> source) {
        Matcher returned = Pattern.compile("ret (" + FragmentLine.TYPE + ")")
                .matcher(source.getLast().body());
        Optional<FragmentLine> result = result(source);
        if (returned.lookingAt()) {
            return returned.group(1);
        } else if (result.isEmpty()) {
            return "void";
        }
        List<FragmentLine> start = source.subList(0, source.indexOf(result.get()) + 1);
        function("src", "void", start);
        function("tgt", "void", start);
        return parse().source().instructions().reversed().get(1).type().toString();
    }

    private void function(String name, String type, List<FragmentLine> side) {
        String parameters = inputs.entrySet().stream()
                .map(input -> input.getValue() + " " + input.getKey())
                .collect(Collectors.joining(", "));
        FragmentLine last = side.getLast();
        text.add(new FragmentLine(
                "",
                "define %s @%s(%s) { fragment.entry:".formatted(type, name, parameters),
                side.getFirst().line()));
        text.addAll(last.isInstruction() ? side : side.subList(0, side.size() - 1));
        String value = last.isInstruction()
                ? result(side).map(FragmentLine::name).orElse("")
                : last.body().replaceFirst("^(?:" + FragmentLine.TYPE + ") ", "");
        String ending = last.opcode().equals("ret") ? "" : "ret " + type + " " + (type.equals("void") ? "" : value);
        text.add(new FragmentLine("", ending + " }", last.line()));
    }

    private Pair parse() {
        List<FragmentLine> written = List.copyOf(text);
        text.clear();
        try {
            return PairParser.parse(written.stream()
                    .map(step -> (step.name().isEmpty() ? "" : step.name() + " = ") + step.body())
                    .collect(Collectors.joining("\n")));
        } catch (Refusal refusal) {
            throw FragmentLine.located(refusal, written, refusal.reason());
        }
    }
}
