package dev.foldsmith.syntax;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Evident;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Loops;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.PointerUses;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a function definition into a graph, checking that it is well-formed. */
public final class FunctionParser {
    private final Cursor in;
    private final Declarations module;
    private final Header header;
    private final Map<String, List<Statement>> blocks = new LinkedHashMap<>();
    private final Map<String, Value> values = new HashMap<>();
    private final Map<String, String> homes = new HashMap<>();
    private final Map<String, Set<String>> dominators = new HashMap<>();
    private final Map<String, List<Instruction>> bodies = new HashMap<>();

    /** For each header of a loop, the blocks that branch back to it. */
    private final Map<String, Set<String>> latches = new HashMap<>();

    /** The blocks whose terminator has the metadata {@code llvm.loop.mustprogress}. */
    private final Set<String> progressing = new HashSet<>();

    private record Statement(@Nullable String name, Instruction instruction, int line) {}

    private FunctionParser(Declarations.Definition definition, Declarations module) {
        this.in = definition.start().fork();
        this.module = module;
        this.header = Header.read(in, module);
    }

    public static Function parse(Declarations.Definition definition, Declarations module) {
        try {
            return new FunctionParser(definition, module).function();
        } catch (Refusal refusal) {
            throw refusal.line() > 0 ? refusal : new Refusal(refusal.kind(), definition.line(), refusal.reason());
        }
    }

    private Function function() {
        Limits.check(header.parameters().size(), Limits.OPERANDS, "the number of parameters", 0);
        readBlocks();
        header.parameters().forEach(parameter -> define(parameter.variable().name(), parameter.variable(), 0));
        Set<String> finished = new HashSet<>();
        visit(blocks.keySet().iterator().next(), new HashSet<>(), finished);
        List<String> order = inOrder(finished);
        List<Block> linked = order.stream().map(label -> link(label, order)).toList();
        List<Parameter> parameters = header.parameters().stream()
                .map(each -> new Parameter(each.variable(), each.attributes().keeping(FunctionParser::concernsBody)))
                .toList();
        Function function = withoutIdleMarkers(new Function(
                parameters,
                header.returnType(),
                header.returnAttributes().keeping(FunctionParser::concernsBody),
                linked));
        return function.withReturnAttributes(
                function.returnAttributes().and(Attributes.NONE.withOthers(promises(function))));
    }

    /** Of the ways to pass a value, only those of a pointer to a typed object say anything of the body. */
    private static boolean concernsBody(Annotation annotation) {
        return !annotation.isAbi()
                || Keywords.TYPED.contains(annotation.name())
                || annotation.name().equals("swifterror");
    }

    /** The function attributes that add something to the body's meaning. */
    private List<Annotation> promises(Function function) {
        List<Annotation> promises = new ArrayList<>();
        for (Annotation attribute : header.attributes()) {
            if (Header.isMode(attribute)) {
                Set<Type> types = new Pair(function, function, Layout.DEFAULT).scalarTypes();
                if (AttributeParser.changesFloats(attribute) && types.stream().anyMatch(Type::isFloat)) {
                    throw Refusal.unsupported(0, "the float environment " + attribute.unquoted());
                } else if (attribute.equals(Annotation.NULL_IS_VALID) && types.contains(Type.PTR)) {
                    promises.add(attribute);
                }
            } else if (!Evident.ofFunction(function, attribute)) {
                promises.add(attribute);
            }
        }
        List<String> ends = latches.values().stream().flatMap(Set::stream).toList();
        if (ends.stream().anyMatch(progressing::contains)) {
            boolean all = ends.size() == latches.size() && progressing.containsAll(ends) && !function.has(Op.CALL);
            promises.add(all ? Loops.MUST_PROGRESS : Loops.SOME_PROGRESS);
        }
        return promises;
    }

    private void readBlocks() {
        String label = header.entryLabel();
        int count = 0;
        do {
            if (in.at(Token.Kind.LABEL)) {
                label = in.next().text();
            } else if (!blocks.isEmpty()) {
                throw in.expected("a label or '}' after the terminator");
            }
            List<Statement> statements = new ArrayList<>();
            if (blocks.put(label, statements) != null) {
                throw in.malformed("the label %" + label + " is defined twice");
            }
            while (statements.isEmpty()
                    || !statements.getLast().instruction().op().isTerminator()) {
                if (!skipDebugRecord()) {
                    in.limitAhead(++count, Limits.INSTRUCTIONS, "the number of instructions in a function");
                    statements.add(statement(label));
                }
            }
        } while (!in.accept("}"));
    }

    private boolean skipDebugRecord() {
        Token callee = in.peek(in.peek().is("tail") ? 3 : 2);
        boolean intrinsic = in.atAny("call", "tail") && callee.text().startsWith("llvm.dbg.");
        if (!in.at(Token.Kind.HASH) && !intrinsic) {
            return false;
        }
        do {
            in.skip();
        } while (in.onSameLine());
        return true;
    }

    private Statement statement(String label) {
        int line = in.peek().line();
        String name = null;
        if (in.at(Token.Kind.LOCAL)) {
            name = in.next().text();
            in.expect("=");
        } else if (in.peek().is("}") || in.at(Token.Kind.LABEL)) {
            throw in.expected("a terminator such as ret");
        }
        Instruction instruction = new InstructionParser(in, module, true).instruction();
        for (Annotation annotation : instruction.resultAttributes().others()) {
            boolean accesses = instruction.op() == Op.LOAD || instruction.op().writesMemory();
            if (annotation.equals(MetadataParser.PROGRESS)) {
                progressing.add(label);
                instruction = instruction.keeping(each -> !each.equals(annotation));
            } else if (annotation.kind() == Annotation.Kind.METADATA) {
                throw Refusal.unsupported(line, "the metadata " + annotation.text());
            } else if (annotation.kind() == Annotation.Kind.ALIASING && !accesses) {
                instruction = instruction.keeping(each -> !each.equals(annotation));
            }
        }
        if (Builtin.atAnyTypes(instruction.keeping(each -> !each.equals(Annotation.TAIL)))
                        .filter(known -> !known.marksLifetime())
                        .isPresent()
                && header.barsBuiltin(instruction.names().getFirst())) {
            instruction = instruction.annotated(Annotation.NO_BUILTIN);
        }
        Limits.check(instruction.operands().size(), Limits.OPERANDS, "the number of operands", line);
        Type returned = instruction.operands().isEmpty()
                ? Type.VOID
                : instruction.operand(0).type();
        if (instruction.op() == Op.RET && !returned.equals(header.returnType())) {
            throw Refusal.malformed(line, "ret " + returned + " in a function that returns " + header.returnType());
        } else if (name != null && instruction.type() instanceof Type.None) {
            throw Refusal.malformed(line, "%" + name + " names an instruction that has no result");
        }
        return new Statement(name, instruction, line);
    }

    private Statement terminator(String label) {
        return requireNonNull(blocks.get(label)).getLast();
    }

    private void visit(String label, Set<String> open, Set<String> finished) {
        open.add(label);
        Statement terminator = terminator(label);
        for (String next : terminator.instruction().names().reversed()) {
            if (!blocks.containsKey(next)) {
                throw Refusal.malformed(terminator.line(), "the label %" + next + " is not defined");
            } else if (!finished.contains(next) && open.contains(next)) {
                latches.computeIfAbsent(next, _ -> new HashSet<>()).add(label);
            } else if (!finished.contains(next)) {
                visit(next, open, finished);
            }
        }
        finished.add(label);
    }

    private boolean leadsBack(String from, String to) {
        return latches.getOrDefault(to, Set.of()).contains(from);
    }

    /** Where a block branches to, the headers of its own loops aside. */
    private List<String> ahead(String label) {
        return terminator(label).instruction().names().stream()
                .filter(next -> !leadsBack(label, next))
                .toList();
    }

    /** The blocks as they are written, except that each waits for all that branch forwards to it. */
    private List<String> inOrder(Set<String> reachable) {
        List<String> waiting = new ArrayList<>(blocks.keySet());
        waiting.retainAll(reachable);
        List<String> order = new ArrayList<>();
        while (!waiting.isEmpty()) {
            Set<String> entered = new HashSet<>();
            waiting.forEach(label -> entered.addAll(ahead(label)));
            order.add(waiting.stream()
                    .filter(label -> !entered.contains(label))
                    .findFirst()
                    .orElseThrow());
            waiting.remove(order.getLast());
        }
        return order;
    }

    private Block link(String label, List<String> reachable) {
        List<String> predecessors =
                reachable.stream().filter(other -> ahead(other).contains(label)).toList();
        Set<String> above = new HashSet<>(predecessors.isEmpty() ? Set.of() : reachable);
        predecessors.forEach(predecessor -> above.retainAll(dominatorsOf(predecessor)));
        above.add(label);
        dominators.put(label, above);
        List<Instruction> instructions = new ArrayList<>();
        bodies.put(label, instructions);
        for (Statement statement : requireNonNull(blocks.get(label))) {
            if (statement.instruction().op() == Op.PHI && statement.name() == null && latches.containsKey(label)) {
                // Nothing can use it, or carry a value to it.
                continue;
            } else if (statement.instruction().op().isTerminator()) {
                statement.instruction().names().stream()
                        .distinct()
                        .filter(next -> leadsBack(label, next))
                        .forEach(next -> carry(label, next, instructions));
            }
            Value result = statement.instruction().op() == Op.PHI
                    ? phi(statement, predecessors, instructions)
                    : resolve(statement.instruction(), label, statement.line(), instructions);
            if (statement.name() != null) {
                define(statement.name(), result, statement.line());
                homes.put(statement.name(), label);
            }
        }
        return new Block(label, instructions);
    }

    /** {@code tail} promises to leave the stack alone. Without one it says nothing here, and would be false in some hosts. */
    private static Function withoutIdleMarkers(Function function) {
        if (!function.has(each -> each.resultAttributes().others().contains(Annotation.TAIL))) {
            return function;
        }
        boolean hasStack =
                function.has(Op.ALLOCA) || function.signatureAttributes().anyMatch(each -> each.has("byval"));
        boolean passesStack = !PointerUses.exposedSlots(function).isEmpty();
        return Substitution.ofInstructions(each -> (each.op() == Op.CALL ? passesStack : hasStack)
                        ? each
                        : each.keeping(marker -> !marker.equals(Annotation.TAIL)))
                .apply(function);
    }

    /** Hands the phis of a header their next values. */
    private void carry(String latch, String header, List<Instruction> block) {
        int line = terminator(latch).line();
        if (!dominatorsOf(latch).contains(header)) {
            throw Refusal.unsupported(line, "the loop through %" + header + ", which has a second entry,");
        } else if (dominatorsOf(header).size() == 1) {
            throw Refusal.malformed(line, "nothing may branch to the entry block");
        }
        for (Statement phi : requireNonNull(blocks.get(header))) {
            if (phi.instruction().op() == Op.PHI && phi.name() != null) {
                int index = phi.instruction().names().indexOf(latch);
                if (index < 0) {
                    throw Refusal.malformed(phi.line(), "the phi has no value for %" + latch);
                }
                Value next = resolve(phi.instruction().operand(index), latch, phi.line(), block);
                block.add(
                        Instruction.of(Op.CARRY, Type.VOID, Detail.NONE, requireNonNull(values.get(phi.name())), next));
            }
        }
    }

    private Set<String> dominatorsOf(String label) {
        return requireNonNull(dominators.get(label));
    }

    private Instruction phi(Statement statement, List<String> predecessors, List<Instruction> block) {
        Instruction phi = statement.instruction();
        if (predecessors.isEmpty()
                || !phi.names().containsAll(predecessors)
                || block.stream().anyMatch(each -> each.op() != Op.PHI)) {
            throw Refusal.malformed(
                    statement.line(), "a phi must open its block and have a value for each of " + predecessors);
        }
        List<Value> incoming = predecessors.stream()
                .map(from -> {
                    List<Instruction> body = requireNonNull(bodies.get(from));
                    return resolve(
                            phi.operand(phi.names().indexOf(from)),
                            from,
                            statement.line(),
                            body.subList(0, body.size() - 1));
                })
                .toList();
        block.add(phi.withOperands(incoming).withDetail(new Detail.Names(predecessors)));
        return block.getLast();
    }

    /** Replaces names by what they stand for, and appends the instructions to the block. */
    private Value resolve(Value value, String user, int line, List<Instruction> block) {
        List<Value> operands = value.operands().stream()
                .map(operand -> resolve(operand, user, line, block))
                .toList();
        return switch (value) {
            case Instruction instruction -> {
                for (int i = 0; i < operands.size(); i++) {
                    if (instruction.isImmediate(i) && !operands.get(i).isConstant()) {
                        throw Refusal.unsupported(
                                line, instruction.op().keyword() + " with a size or case that is not constant");
                    }
                }
                yield AggregateAccess.append(instruction.withOperands(operands), module.dataLayout(), block);
            }
            case Value.Aggregate aggregate -> {
                if (!operands.stream().allMatch(Value::isConstant)) {
                    throw Refusal.malformed(line, "the elements of a constant must be constants");
                }
                yield new Value.Aggregate(aggregate.type(), operands);
            }
            case Variable(String name, Type type, boolean _) -> {
                Value defined = values.get(name);
                if (defined == null || !dominatorsOf(user).contains(homes.getOrDefault(name, user))) {
                    throw Refusal.malformed(line, "%" + name + " is not defined before this use");
                } else if (!defined.type().equals(type)) {
                    throw Refusal.malformed(line, "%" + name + " is " + defined.type() + ", but is used as " + type);
                }
                yield defined;
            }
            default -> value;
        };
    }

    private void define(String name, Value value, int line) {
        if (values.put(name, value) != null) {
            throw Refusal.malformed(line, "%" + name + " is defined twice");
        }
    }
}
