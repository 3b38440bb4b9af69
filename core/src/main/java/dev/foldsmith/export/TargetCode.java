package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds a fold's target. Every check comes before the first change to the IR. */
final class TargetCode {
    /** {@code apply} writes no larger element either. */
    private static final int SIZE_BITS = 48;

    private final Fold fold;
    private final Names names;
    private final ConstantCode constants;
    private final Code checks;
    private final Code changes;
    private final Map<Instruction, String> built;

    TargetCode(Fold fold, Names names, ConstantCode constants, Code checks, Code changes) {
        this.fold = fold;
        this.names = names;
        this.constants = constants;
        this.checks = checks;
        this.changes = changes;
        this.built = Names.numbered(fold.created(), this::word, "New");
    }

    /** Members that differ in an operation should still agree on its name. */
    private String word(Instruction instruction) {
        boolean shared = names.open.stream().anyMatch(node -> node.op() == instruction.op());
        return shared && instruction.op().form() == Op.Form.BINARY
                ? "BinOp"
                : shared && Selector.EXTREMA.contains(instruction.op()) ? "MinMax" : Names.title(instruction);
    }

    void write() {
        if (names.home == Home.INSTCOMBINE) {
            fold.changeOfType()
                    .ifPresent(change -> checks.require(Expression.any(Stream.concat(
                                    fold.lifts
                                            ? Stream.of(Expression.of(names.type(change.getKey()) + "->isVectorTy()"))
                                            : Stream.empty(),
                                    Stream.of(Expression.of("shouldChangeType(" + names.type(change.getKey()) + ", "
                                            + names.type(change.getValue()) + ")")))
                            .toList())));
        }
        fold.kept.stream().filter(node -> !fold.reuse.isHarmless(node)).forEach(this::strip);
        for (Variable input : fold.frozen) {
            changes.statement("if (!isGuaranteedNotToBeUndef(%1$s, Q.AC, &I, Q.DT))\n%1$s = Builder.CreateFreeze(%1$s);"
                    .formatted(operand(input)));
        }
        for (Instruction instruction : fold.created()) {
            String creation = creation(instruction).text();
            if (instruction == fold.result() && !instruction.has(Flag.SAMESIGN)) {
                changes.statement("return " + creation + ";");
                return;
            }
            changes.statement("Value *" + built.get(instruction) + " = " + creation + ";");
            if (instruction.has(Flag.SAMESIGN)) {
                changes.statement(
                        "if (auto *Cmp = dyn_cast<ICmpInst>(" + built.get(instruction) + "))\nCmp->setSameSign();");
            }
        }
        changes.statement("return " + operand(fold.result()) + ";");
    }

    /** A matched instruction may have more flags, attributes and metadata than the rule's, and the target is proved without them. */
    private void strip(Instruction node) {
        if (node.op() == Op.ICMP && node.relation().less() != node.relation().greater() && !names.open.contains(node)) {
            checks.require(Expression.of(
                    names.as("ICmpInst", node) + (node.relation().isSigned() ? "isSigned()" : "isUnsigned()")));
        }
        int before = changes.lines.size();
        String instruction = names.as("Instruction", node);
        boolean call = node.op().form() == Op.Form.INTRINSIC;
        if (call) {
            checks.require(Expression.of(names.as("CallBase", node) + "hasOperandBundles()")
                    .not());
            changes.statement(names.as("CallBase", node) + "setAttributes(AttributeList());");
        }
        if (call || node.op() == Op.LOAD || node.type().scalar().isFloat()) {
            changes.statement(instruction + "dropUnknownNonDebugMetadata();");
        }
        if (!node.flags().containsAll(node.allowedFlags())) {
            changes.statement(instruction
                    + (node.allowedFlags().contains(Flag.NSZ)
                            ? "copyFastMathFlags(FastMathFlags());"
                            : "dropPoisonGeneratingFlags();"));
            if (node.op() != Op.GETELEMENTPTR) {
                FlagCode.of(node)
                        .forEach(flag -> changes.statement(
                                names.as(FlagCode.owner(node, flag), node) + FlagCode.setter(flag) + ";"));
            } else if (!node.flags().isEmpty()) {
                changes.statement(names.as("GetElementPtrInst", node) + "setNoWrapFlags(" + addressFlags(node) + ");");
            }
        }
        if (names.home == Home.INSTCOMBINE && changes.lines.size() > before) {
            changes.statement("addToWorklist(" + names.instruction(node) + ");");
        }
    }

    private String operand(Value value) {
        if (value.isConstant()) {
            Expression constant = constants.constant(value);
            checks.requireDefined(constant);
            return constant.text();
        } else if (value instanceof Variable input && fold.users(input).isEmpty()) {
            throw Fold.lacking("a value in its target that its source lacks");
        }
        return built.containsKey(value) ? built.get(value) : names.of(fold.matched(value));
    }

    private static Expression build(String method, String... arguments) {
        return Expression.of(Arrays.stream(arguments)
                .filter(each -> !each.isEmpty())
                .collect(joining(", ", "Builder.Create" + method + "(", ")")));
    }

    private Expression creation(Instruction instruction) {
        Op op = instruction.op();
        if (op == Op.GETELEMENTPTR) {
            return address(instruction);
        } else if (op == Op.SELECT) {
            return select(instruction);
        }
        String operands = IntStream.range(0, instruction.operands().size())
                .mapToObj(i -> instruction.isSizeOperand(i)
                        ? "uint64_t("
                                + ((Literal) instruction.operand(i)).bits().min(BigInteger.valueOf(Integer.MAX_VALUE))
                                + ")"
                        : operand(instruction.operand(i)))
                .collect(joining(", "));
        String fastMath = fastMath(instruction);
        String suffix = fastMath.isEmpty() ? "" : "FMF";
        return switch (op) {
            case ICMP ->
                names.shared(
                        build("ICmp" + instruction.relation().name(), operands),
                        names.predicates(instruction.relation()).stream()
                                .map(way -> build("ICmp", way.text(), operands))
                                .toList());
            case FCMP ->
                names.shared(
                        build("FCmp" + suffix, Names.predicate(instruction.relation()), operands, fastMath),
                        names.predicates(instruction.relation()).stream()
                                .map(way -> build("FCmp" + suffix, way.text(), operands, fastMath))
                                .toList());
            case LOAD ->
                build(
                        "AlignedLoad",
                        names.type(instruction.type()),
                        operands,
                        "Align(" + instruction.numbers().getFirst() + ")");
            case EXTRACTELEMENT -> build("ExtractElement", operands);
            case INSERTELEMENT -> build("InsertElement", operands);
            case SHUFFLEVECTOR ->
                build(
                        "ShuffleVector",
                        operands,
                        fold
                                .source
                                .instructions(each -> each.detail() instanceof OpenMask
                                        && each.detail().equals(instruction.detail()))
                                .stream()
                                .findFirst()
                                .map(new Matchers(fold, names)::mask)
                                .orElseGet(() -> Matchers.list(instruction.numbers())));
            case EXTRACTVALUE ->
                build(
                        "ExtractValue",
                        operands,
                        instruction.numbers().stream().map(String::valueOf).collect(joining(", ", "{", "}")));
            default ->
                switch (op.form()) {
                    case INTRINSIC -> intrinsic(instruction, operands, fastMath);
                    case CAST ->
                        op == Op.PTRTOADDR
                                ? build("Cast", "Instruction::PtrToAddr", operands, names.type(instruction.type()))
                                : build(
                                        Names.opcode(op) + suffix,
                                        operands,
                                        names.type(instruction.type()),
                                        fastMath,
                                        flagArguments(instruction));
                    case BINARY ->
                        fastMath.isEmpty()
                                ? binary(instruction, operands)
                                : build(Names.opcode(op) + suffix, operands, fastMath);
                    case SPECIAL -> build(Names.opcode(op) + suffix, operands, fastMath);
                };
        };
    }

    private Expression binary(Instruction instruction, String operands) {
        Op op = instruction.op();
        String flags = flagArguments(instruction);
        if (!flags.isEmpty()) {
            boolean named = EnumSet.of(Op.ADD, Op.SUB, Op.MUL, Op.UDIV, Op.SDIV).contains(op)
                    && instruction.flags().size() == 1
                    && fold.carried.stream().noneMatch(each -> each.receiver() == instruction);
            return named
                    ? build(
                            (op.isDivision()
                                            ? "Exact"
                                            : FlagCode.of(instruction)
                                                    .getFirst()
                                                    .name())
                                    + Names.opcode(op),
                            operands)
                    : build(Names.opcode(op), operands, flags);
        } else if (op == Op.XOR && Matchers.isLiteral(instruction.operand(1), -1)) {
            return build("Not", operand(instruction.operand(0)));
        } else if (op == Op.SUB && Matchers.isLiteral(instruction.operand(0), 0)) {
            return build("Neg", operand(instruction.operand(1)));
        }
        List<Expression> ways = new ArrayList<>();
        names.selectors(Selector.Kind.OPCODE).forEach((name, selector) -> {
            if (selector.node().op() == op) {
                ways.add(build("BinOp", name, operands));
            }
        });
        if (op == Op.AND || op == Op.OR) {
            ways.addAll(byConjunction(op == Op.AND, build("And", operands), build("Or", operands)));
        }
        return names.shared(build(Names.opcode(op), operands), ways);
    }

    private List<Expression> byConjunction(boolean isAnd, Expression and, Expression or) {
        return names.selectors(Selector.Kind.CONJUNCTION).entrySet().stream()
                .map(each -> {
                    boolean same = each.getValue().value().equals(String.valueOf(isAnd));
                    return Expression.operator(each.getKey() + " ? %s : %s", same ? and : or, same ? or : and);
                })
                .toList();
    }

    /** A select on the same condition as a matched one has its branch weights. */
    private Expression select(Instruction select) {
        List<String> in = select.operands().stream().map(this::operand).toList();
        Optional<Instruction> model = fold.weighted(select, names.home);
        String weights = model.map(each -> "\"\", " + names.instruction(each)).orElse("");
        String fastMath = fastMath(select);
        boolean isAnd = select.operand(2).equals(Literal.FALSE);
        if (isAnd || select.operand(1).equals(Literal.TRUE)) {
            Expression and = build("LogicalAnd", in.get(0), in.get(isAnd ? 1 : 2), weights);
            Expression or = build("LogicalOr", in.get(0), in.get(isAnd ? 1 : 2), weights);
            return names.shared(isAnd ? and : or, byConjunction(isAnd, and, or));
        } else if (model.isEmpty() && fastMath.isEmpty() && names.home == Home.INSTCOMBINE) {
            return build("SelectWithUnknownProfile", String.join(", ", in), "DEBUG_TYPE");
        }
        return build(fastMath.isEmpty() ? "Select" : "SelectFMF", String.join(", ", in), fastMath, weights);
    }

    private Expression intrinsic(Instruction call, String operands, String fastMath) {
        Op op = call.op();
        String last = op.allowedFlags().contains(Flag.EDGE)
                ? (call.has(Flag.EDGE) ? ", Builder.getTrue()" : ", Builder.getFalse()")
                : call.numbers().isEmpty()
                        ? ""
                        : ", Builder.getInt32(" + call.numbers().getFirst() + ")";
        int arity = call.operands().size() + (last.isEmpty() ? 0 : 1);
        // The short forms name one overloaded type. A three-way comparison has two, even where they are the same.
        if (arity > 2
                || op == Op.SCMP
                || op == Op.UCMP
                || !call.operands().stream().allMatch(each -> each.type().equals(call.type()))) {
            return build(
                    "Intrinsic", names.type(call.type()), Names.intrinsic(op), "{" + operands + last + "}", fastMath);
        }
        String method = arity == 1 ? "UnaryIntrinsic" : "BinaryIntrinsic";
        List<Expression> ways = new ArrayList<>();
        names.selectors(Selector.Kind.EXTREMUM).forEach((name, selector) -> {
            Op own = selector.node().op();
            if (Selector.EXTREMA.contains(op) && own.isSigned() == op.isSigned()) {
                ways.add(build(method, own == op ? name : "getInverseMinMaxIntrinsic(" + name + ")", operands));
            }
        });
        return names.shared(build(method, Names.intrinsic(op), operands + last, fastMath), ways);
    }

    private Expression address(Instruction address) {
        String base = operand(address.operand(0));
        String index = operand(address.operand(1));
        Value size = address.operand(2);
        String flags = addressFlags(address);
        String rest = flags.isEmpty() ? "" : "\"\", " + flags;
        if (Matchers.isLiteral(size, 1)) {
            return build("PtrAdd", base, index, rest);
        }
        String element = fold.nodes.stream()
                .filter(node -> node.op() == Op.GETELEMENTPTR && Forms.isSameTree(node.operand(2), size))
                .findFirst()
                .map(node -> names.as("GetElementPtrInst", node) + "getSourceElementType()")
                .orElseGet(() -> "ArrayType::get(Builder.getInt8Ty(), " + bytes(size) + ")");
        return build("GEP", element, base, index, rest);
    }

    private String bytes(Value size) {
        if (size instanceof Literal literal && literal.value().signum() >= 0) {
            return literal.value().toString();
        }
        Expression number = constants.number(size);
        checks.require(Expression.all(List.of(
                number.method("isNonNegative"), number.method("isIntN", Expression.of(String.valueOf(SIZE_BITS))))));
        return number.method("getZExtValue").text();
    }

    private String addressFlags(Instruction address) {
        return Stream.of(Flag.INBOUNDS, Flag.NUSW, Flag.NUW)
                .flatMap(flag -> condition(address, flag).stream()
                        .map(test -> test.text().equals("true")
                                ? FlagCode.ofAddress(flag)
                                : "(" + test.text() + " ? " + FlagCode.ofAddress(flag) + " : GEPNoWrapFlags::none())"))
                .collect(joining(" | "));
    }

    /** When the new instruction has the flag. Empty where it never does. */
    private Optional<Expression> condition(Instruction instruction, Flag flag) {
        return instruction.has(flag)
                ? Optional.of(Expression.of(true))
                : fold.carried.stream()
                        .filter(each -> each.receiver() == instruction && each.flag() == flag)
                        .findFirst()
                        .map(each -> Expression.all(each.donors().stream()
                                .map(donor -> FlagCode.has(names, donor, flag))
                                .toList()));
    }

    /** The name and the flags, as the builder's optional arguments. */
    private String flagArguments(Instruction instruction) {
        List<Flag> flags = Stream.of(Flag.NUW, Flag.NSW, Flag.EXACT, Flag.DISJOINT, Flag.NNEG)
                .filter(instruction.allowedFlags()::contains)
                .toList();
        List<Flag> passed = flags.reversed().stream()
                .dropWhile(flag -> condition(instruction, flag).isEmpty())
                .toList()
                .reversed();
        return passed.isEmpty()
                ? ""
                : passed.stream()
                        .map(flag -> {
                            String value = condition(instruction, flag)
                                    .orElse(Expression.of(false))
                                    .text();
                            String parameter = flag == Flag.EXACT
                                    ? "isExact"
                                    : flag == Flag.NUW || flag == Flag.NSW
                                            ? (instruction.op() == Op.TRUNC ? "Is" : "Has") + flag.name()
                                            : "Is" + FlagCode.property(flag);
                            return (value.equals("true") || value.equals("false") ? "/*" + parameter + "=*/" : "")
                                    + value;
                        })
                        .collect(joining(", ", "\"\", ", ""));
    }

    /** Declares the instruction's fast-math flags, and gives their variable. Empty where it has none. */
    private String fastMath(Instruction instruction) {
        List<Flag> flags = EnumSet.copyOf(Flag.FAST_MATH).stream()
                .filter(flag -> condition(instruction, flag).isPresent())
                .toList();
        if (flags.isEmpty()) {
            return "";
        }
        String name = instruction == fold.result() ? "FMF" : built.get(instruction) + "FMF";
        changes.statement("FastMathFlags " + name + ";");
        for (Flag flag : flags) {
            String value = condition(instruction, flag).orElseThrow().text();
            changes.statement(
                    name + ".set" + FlagCode.property(flag) + "(" + (value.equals("true") ? "" : value) + ");");
        }
        return name;
    }
}
