package dev.foldsmith.syntax;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import java.util.List;
import java.util.stream.Stream;

/** What a function definition says before its body. */
public record Header(
        List<Parameter> parameters,
        Type returnType,
        Attributes returnAttributes,
        List<Annotation> attributes,
        List<Annotation> hints,
        String entryLabel) {
    /** Reads from just after {@code define} through the opening brace. A parameter marked immarg is a symbolic constant. */
    public static Header read(Cursor in, Declarations module) {
        OperandParser operands = new OperandParser(in, module);
        AttributeParser attributes = new AttributeParser(in, module);
        Attributes returned = attributes.ofValue();
        Type returnType = operands.valueType();
        attributes.fitted(returned, returnType);
        in.take(Token.Kind.GLOBAL, "the function's name");
        skipDemangledName(in);
        in.expect("(");
        int[] unnamed = {0};
        List<Parameter> parameters = in.list(")", () -> {
            if (in.accept("...")) {
                throw in.unsupported("a variadic function");
            }
            Type type = operands.valueType();
            boolean constant = in.accept("immarg");
            Attributes promised = attributes.fitted(attributes.ofValue(), type);
            String name = in.at(Token.Kind.LOCAL) ? in.next().text() : String.valueOf(unnamed[0]);
            unnamed[0] = name.matches("\\d{1,9}") ? Integer.parseInt(name) + 1 : unnamed[0];
            if (type instanceof Type.None) {
                throw in.malformed("a parameter cannot be void");
            }
            return new Parameter(new Variable(name, type, constant), promised);
        });
        List<Annotation> hints = new AttributeParser(in.fork(), module)
                .ofFunction().stream().filter(Keywords::isHint).toList();
        List<Annotation> behaviour = attributes.ofFunctionWithoutHints();
        in.expect("{");
        return new Header(parameters, returnType, returned, behaviour, hints, String.valueOf(unnamed[0]));
    }

    /** Whether a callee of that name is not to be taken for the C library's. */
    boolean barsBuiltin(String callee) {
        return hints.stream().map(hint -> hint.name().replace("\"", "")).anyMatch(Builtin.barring(callee)::contains);
    }

    /** What the function's callers must agree with: its modes, and how the result and each parameter are passed. */
    List<List<Annotation>> abi() {
        List<Annotation> modes = attributes.stream().filter(Header::isMode).toList();
        Stream<List<Annotation>> passing = Stream.concat(
                        Stream.of(returnAttributes), parameters.stream().map(Parameter::attributes))
                .map(each -> each.keeping(Annotation::isAbi).others());
        return Stream.concat(Stream.of(modes), passing).toList();
    }

    /** Whether the attribute changes what floats or null mean throughout the function. */
    static boolean isMode(Annotation attribute) {
        return AttributeParser.changesFloats(attribute) || attribute.equals(Annotation.NULL_IS_VALID);
    }

    /** Compiler Explorer prints a C++ signature in place of the name. The parameters are the last bracketed list. */
    private static void skipDemangledName(Cursor in) {
        Cursor ahead = in.fork();
        Token parameters = in.peek();
        while (ahead.onSameLine() && !ahead.peek().is("{")) {
            Token before = ahead.peek(-1);
            boolean ofAttribute = before.kind() == Token.Kind.WORD
                    && !before.is("const")
                    && ahead.peek(-2).end() < before.start();
            if (ahead.peek().is("(") && (!ofAttribute || !parameters.is("("))) {
                parameters = ahead.peek();
            }
            ahead.skip();
        }
        while (in.peek() != parameters) {
            in.next();
        }
    }
}
