package dev.foldsmith.syntax;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads a call: an intrinsic becomes its own operation, and any other callee is opaque. */
final class CallParser {
    private static final Map<String, Op> INTRINSICS = Arrays.stream(Op.values())
            .filter(op -> op.form() == Op.Form.INTRINSIC)
            .collect(Collectors.toMap(op -> "llvm." + op.keyword(), op -> op));

    private final Cursor in;
    private final Declarations module;
    private final OperandParser operands;
    private final AttributeParser attributes;

    CallParser(Cursor in, Declarations module) {
        this.in = in;
        this.module = module;
        this.operands = new OperandParser(in, module);
        this.attributes = new AttributeParser(in, module);
    }

    Instruction call() {
        List<Attributes> promises = new ArrayList<>(List.of(attributes.ofValue()));
        Type type = operands.valueType();
        attributes.fitted(promises.getFirst(), type);
        if (in.peek().is("(")) {
            in.skip();
        }
        if (in.accept("asm")) {
            throw in.unsupported("inline assembly");
        } else if (in.at(Token.Kind.LOCAL)) {
            throw in.unsupported("an indirect call");
        }
        String callee = in.take(Token.Kind.GLOBAL, "a callee");
        Op op = callee.startsWith("llvm.") ? intrinsic(callee) : Op.CALL;
        in.expect("(");
        List<Value> arguments = in.list(")", () -> {
            Type argument = operands.valueType();
            promises.add(attributes.fitted(attributes.ofValue(), argument));
            return operands.value(argument);
        });
        Set<String> behaviour = attributes.ofFunction();
        if (in.onSameLine() && in.accept("[")) {
            throw in.unsupported("an operand bundle");
        } else if (behaviour.contains("strictfp")) {
            throw in.unsupported("a strictfp call");
        } else if (op == Op.CALL) {
            module.declaration(callee)
                    .ifPresent(declaration -> behaviour.addAll(declared(declaration, type, arguments, promises)));
            promises.set(0, promises.getFirst().and(calleePromises(behaviour)));
            return new Instruction(op, type, arguments, Set.of(), new Detail.Names(List.of(callee)), promises);
        }
        return withImmediate(op, type, arguments, promises);
    }

    /** Adds what a declaration promises of the result and the arguments to the call's promises, and gives its function attributes. */
    private Set<String> declared(Cursor declaration, Type type, List<Value> arguments, List<Attributes> promises) {
        AttributeParser stated = new AttributeParser(declaration, module);
        OperandParser types = new OperandParser(declaration, module);
        while (declaration.at(Token.Kind.METADATA)) {
            declaration.next();
        }
        promises.set(0, attributes.both(promises.getFirst(), stated.fitted(stated.ofValue(), type)));
        while (!declaration.at(Token.Kind.GLOBAL) && declaration.onSameLine()) {
            declaration.next();
        }
        declaration.next();
        Cursor end = declaration.fork();
        end.skip();
        for (int i = 0; i < arguments.size() && (declaration.accept("(") || declaration.accept(",")); i++) {
            if (OperandParser.startsType(declaration.peek())
                    && types.valueType().equals(arguments.get(i).type())) {
                promises.set(
                        i + 1,
                        attributes.both(
                                promises.get(i + 1),
                                stated.fitted(stated.ofValue(), arguments.get(i).type())));
            }
            if (declaration.at(Token.Kind.LOCAL)) {
                declaration.next();
            }
        }
        return new AttributeParser(end, module).ofFunction();
    }

    /** Those function attributes that would let a fold assume more of a callee than that it is opaque. */
    private static Attributes calleePromises(Set<String> all) {
        List<String> known = all.stream()
                .filter(each ->
                        each.matches("memory.*|readnone|readonly|writeonly|willreturn|noreturn|nofree|speculatable"))
                .map(each -> "!" + each)
                .toList();
        return new Attributes(false, null, 0, false, 1, 0, known);
    }

    private Op intrinsic(String callee) {
        for (String name = callee; name.contains("."); name = name.substring(0, name.lastIndexOf('.'))) {
            Op op = INTRINSICS.get(name);
            if (op != null
                    && callee.substring(name.length()).matches("(\\.(v\\d+)?([if]\\d+|iW\\d?|fP\\d?|bf16|p0(i8)?))*")) {
                return op;
            }
        }
        throw in.unsupported("the intrinsic @" + callee);
    }

    /** Moves the trailing argument that must be a literal into a flag or the detail. */
    private Instruction withImmediate(Op op, Type type, List<Value> arguments, List<Attributes> promises) {
        boolean flagged = op.allowedFlags().contains(Flag.EDGE);
        boolean numbered = op == Op.IS_FPCLASS || op.isFixedPoint();
        int expected = op.arity() + (flagged || numbered || op.writesMemory() ? 1 : 0);
        if (arguments.size() != expected) {
            throw in.malformed(
                    "llvm.%s takes %d arguments, not %d".formatted(op.keyword(), expected, arguments.size()));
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
