package dev.foldsmith.syntax;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Assumptions;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Evident;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.MemoryEffects;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a call: an intrinsic becomes its own operation, and any other callee is opaque. */
final class CallParser {
    private static final Map<String, Op> INTRINSICS = Arrays.stream(Op.values())
            .filter(op -> op.form() == Op.Form.INTRINSIC)
            .collect(Collectors.toMap(op -> "llvm." + op.keyword(), op -> op));

    /** The intrinsics that stay calls, as they are events like any other. */
    private static final Set<String> EVENTS = Set.of("llvm.trap", "llvm.sideeffect");

    private static final Pattern LIFETIME = Pattern.compile("(llvm\\.lifetime\\.(?:start|end))(\\.p0(i8)?)?");

    private final Cursor in;
    private final Declarations module;
    private final OperandParser operands;
    private final AttributeParser attributes;

    CallParser(Cursor in, Declarations module, OperandParser operands) {
        this.in = in;
        this.module = module;
        this.operands = operands;
        this.attributes = new AttributeParser(in, module);
    }

    /** Reads from after the flags. A host's opaque call keeps no {@code tail} marker, which no rule asks for. */
    Instruction call(boolean tail) {
        List<Attributes> promises = new ArrayList<>(List.of(attributes.ofValue()));
        Type type = operands.valueType();
        attributes.fitted(promises.getFirst(), type);
        Optional<Annotation> variadic = in.accept("(") ? variadic() : Optional.empty();
        if (in.accept("asm")) {
            throw in.unsupported("inline assembly");
        }
        boolean indirect = !in.at(Token.Kind.GLOBAL) || in.peek().text().equals(Instruction.INDIRECT);
        if (indirect && !operands.isInFunction()) {
            throw in.unsupported("an indirect call");
        }
        List<Value> pointer = indirect ? List.of(operands.value(Type.PTR)) : List.of();
        String callee = indirect ? Instruction.INDIRECT : in.next().text();
        Matcher lifetime = LIFETIME.matcher(callee);
        boolean marks = operands.isInFunction() && lifetime.matches();
        Op op = callee.startsWith("llvm.") && !marks ? intrinsic(callee) : Op.CALL;
        in.expect("(");
        List<Value> arguments = in.list(")", () -> {
            Type argument = operands.valueType();
            promises.add(attributes.fitted(attributes.ofValue(), argument));
            return operands.value(argument);
        });
        List<Annotation> behaviour = new ArrayList<>(attributes.ofFunctionWithoutHints());
        if (in.onSameLine() && in.accept("[")) {
            if (op != Op.ASSUME || !operands.isInFunction() || !arguments.equals(List.of(Literal.TRUE))) {
                throw in.unsupported("an operand bundle");
            }
            return Instruction.assume(Assumptions.all(in.list("]", this::bundle)));
        } else if (marks) {
            return marker(lifetime.group(1), type, arguments);
        } else if (behaviour.stream().anyMatch(each -> each.name().equals("strictfp"))) {
            throw in.unsupported("a strictfp call");
        } else if (op != Op.CALL) {
            behaviour.removeIf(each -> holdsOfIntrinsic(op, each));
            if (tail && op.writesMemory()) {
                behaviour.add(Annotation.TAIL);
            }
            promises.set(0, promises.getFirst().and(Attributes.NONE.withOthers(behaviour)));
            return withImmediate(op, type, arguments, promises);
        }
        module.declaration(callee)
                .filter(_ -> !indirect && !EVENTS.contains(callee))
                .ifPresent(declaration -> behaviour.addAll(declared(declaration, callee, type, arguments, promises)));
        if (module.defines(callee)) {
            behaviour.add(Annotation.DEFINED_CALLEE);
        }
        behaviour.sort(Comparator.comparing(Annotation::text));
        variadic.ifPresent(behaviour::add);
        promises.set(0, promises.getFirst().and(Attributes.NONE.withOthers(behaviour)));
        Instruction call = new Instruction(
                op,
                type,
                Stream.concat(arguments.stream(), pointer.stream()).toList(),
                Set.of(),
                new Detail.Names(List.of(callee)),
                promises);
        if (Builtin.of(call)
                .filter(known -> !module.dataLayout().hasInLibrary(call, known))
                .isPresent()) {
            return call.annotated(Annotation.NO_BUILTIN);
        }
        return tail && operands.isInFunction() ? call.annotated(Annotation.TAIL) : call;
    }

    /** Before LLVM 22, a marker also had a size, which LLVM now ignores. */
    private Instruction marker(String name, Type type, List<Value> arguments) {
        if (arguments.isEmpty() || !arguments.getLast().type().equals(Type.PTR) || !type.equals(Type.VOID)) {
            throw in.malformed(name + " takes a pointer, and has no result");
        }
        return Instruction.of(Op.CALL, type, new Detail.Names(List.of(name + ".p0")), arguments.getLast());
    }

    /** What one bundle of an assume states. */
    private Value bundle() {
        String tag = in.take(Token.Kind.STRING, "a bundle's tag");
        in.expect("(");
        List<Value> values = in.list(")", operands::typedValue);
        String types = values.stream().map(value -> value.type().toString()).collect(Collectors.joining(" "));
        if (tag.equals("cold") || tag.equals("ignore")) {
            return Literal.TRUE;
        } else if (tag.equals("nonnull") && types.equals("ptr")) {
            return Instruction.compare(Relation.NE, values.getFirst(), Literal.of(Type.PTR, 0));
        } else if (tag.equals("noundef") && values.size() == 1 && !types.matches(".*[WP].*")) {
            return Assumptions.same(values.getFirst(), values.getFirst());
        } else if (tag.equals("align") && types.matches("ptr( i\\d+){1,2}")) {
            return Assumptions.aligned(
                    values.get(0),
                    values.get(1),
                    values.size() > 2 ? values.get(2) : Literal.of(Type.I64, 0),
                    module.dataLayout().layout());
        }
        throw in.unsupported("the bundle \"" + tag + "\"(" + types + ")");
    }

    private static boolean holdsOfIntrinsic(Op op, Annotation attribute) {
        return Evident.ABOUT_CALLS.contains(attribute.name())
                || (op.isPure() && MemoryEffects.of(attribute).isPresent());
    }

    /** Reads a function type's parameters, which say nothing new unless there are more. */
    private Optional<Annotation> variadic() {
        List<String> types = in.list(
                ")", () -> in.accept("...") ? "..." : operands.valueType().toString());
        return types.contains("...")
                ? Optional.of(new Annotation(Annotation.Kind.VARIADIC, "(" + String.join(", ", types) + ")"))
                : Optional.empty();
    }

    /**
     * Adds what a declaration promises of the result and the arguments to the call's promises, and gives its function
     * attributes. A call of other types is compared as it is written.
     */
    private List<Annotation> declared(
            Cursor declaration, String callee, Type type, List<Value> arguments, List<Attributes> promises) {
        AttributeParser stated = new AttributeParser(declaration, module);
        OperandParser types = new OperandParser(declaration, module);
        while (declaration.at(Token.Kind.METADATA)) {
            declaration.next();
        }
        Attributes returned = stated.ofValue();
        if (!convention(returned).equals(convention(promises.getFirst()))) {
            throw in.unsupported("a call whose convention differs from that of @" + callee);
        } else if (types.valueType().equals(type)) {
            promises.set(0, attributes.both(promises.getFirst(), stated.fitted(returned, type)));
        }
        declaration.next();
        declaration.expect("(");
        for (int i = 1; OperandParser.startsType(declaration.peek()); i++) {
            Type parameter = types.valueType();
            Attributes promised = stated.fitted(stated.ofValue(), parameter);
            if (i <= arguments.size() && parameter.equals(arguments.get(i - 1).type())) {
                promises.set(i, attributes.both(promises.get(i), promised));
            }
            if (declaration.at(Token.Kind.LOCAL)) {
                declaration.next();
            }
            declaration.accept(",");
        }
        declaration.accept("...");
        declaration.expect(")");
        return stated.ofFunctionWithoutHints().stream()
                .filter(each -> !AttributeParser.changesFloats(each))
                .toList();
    }

    private static List<String> convention(Attributes result) {
        return result.texts(Annotation.Kind.CONVENTION).toList();
    }

    private Op intrinsic(String callee) {
        return knownIntrinsic(callee).orElseThrow(() -> in.unsupported("the intrinsic @" + callee));
    }

    static Optional<Op> knownIntrinsic(String callee) {
        if (EVENTS.contains(callee)) {
            return Optional.of(Op.CALL);
        }
        for (String name = callee; name.contains("."); name = name.substring(0, name.lastIndexOf('.'))) {
            Op op = INTRINSICS.get(name);
            if (op != null
                    && callee.substring(name.length())
                            .matches(
                                    op.needsBmi2()
                                            ? "\\.(32|64)"
                                            : "(\\.(v\\d+)?([if]\\d+|iW\\d?|fP\\d?|bf16|p0(i8)?))*")) {
                return Optional.of(op);
            }
        }
        return Optional.empty();
    }

    /** Moves the trailing argument that must be a literal into a flag or the detail. */
    private Instruction withImmediate(Op op, Type type, List<Value> arguments, List<Attributes> promises) {
        boolean flagged = op.allowedFlags().contains(Flag.EDGE);
        boolean numbered = op == Op.IS_FPCLASS || op.isFixedPoint();
        int expected = op.arity() + (flagged || numbered || op.writesMemory() ? 1 : 0);
        if (arguments.size() != expected) {
            throw in.malformed(
                    "llvm.%s takes %d arguments, not %d".formatted(op.keyword(), expected, arguments.size()));
        } else if (op == Op.PTRMASK
                && !arguments
                        .getLast()
                        .type()
                        .scalar()
                        .equals(new Type.Int(module.dataLayout().layout().indexBits()))) {
            throw in.malformed("the mask of llvm.ptrmask must be as wide as an index");
        }
        Instruction call = new Instruction(
                op, type, arguments.subList(0, op.arity()), Set.of(), Detail.NONE, promises.subList(0, op.arity() + 1));
        if (expected == op.arity()) {
            return call;
        } else if (!(arguments.getLast() instanceof Literal immediate)) {
            throw in.malformed("the last argument of llvm." + op.keyword() + " must be a literal");
        } else if (op.writesMemory() && !immediate.is(0)) {
            throw in.unsupported("a volatile " + op.keyword());
        } else {
            return numbered
                    ? call.withDetail(Detail.of(immediate.value().intValue()))
                    : call.withFlag(Flag.EDGE, !immediate.is(0));
        }
    }
}
