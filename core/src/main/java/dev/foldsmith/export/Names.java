package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The C++ names of a fold's values and types. The pattern binds a source instruction only where some code mentions it. */
final class Names {
    private static final String INPUTS = "XYZUV";

    final Home home;

    /** The instructions whose opcode or predicate is read into a variable, as a family's members differ in it. */
    final List<Instruction> open;

    private final Fold fold;
    private final Ballot ballot;
    private final Map<Value, String> names = new HashMap<>();
    private final Map<String, String> helpers = new LinkedHashMap<>();

    Names(Fold fold, Home home, List<Instruction> open, Ballot ballot) {
        this.fold = fold;
        this.ballot = ballot;
        this.home = home;
        this.open = open;
        List<Instruction> all = new ArrayList<>(Fold.running(fold.source.instructions()));
        all.removeIf(each -> each == fold.root || each.op().hasEffect());
        names.putAll(numbered(
                Graph.instructions(fold.nodes).stream().filter(all::contains).toList(), this::word, ""));
        all.forEach(each -> names.putIfAbsent(each, "Known" + all.indexOf(each)));
    }

    private String word(Instruction node) {
        return !open.contains(node)
                ? title(node)
                : switch (Selector.of(fold, node, home).orElseThrow().kind()) {
                    case PREDICATE -> title(node);
                    case CONJUNCTION -> "Logic";
                    case OPCODE -> "BinOp";
                    case EXTREMUM -> "MinMax";
                };
    }

    /** A word for each instruction, with a number where several have the same. */
    static Map<Instruction, String> numbered(
            List<Instruction> all, java.util.function.Function<Instruction, String> word, String prefix) {
        Map<Instruction, String> names = new HashMap<>();
        for (Instruction each : all) {
            List<Instruction> alike = all.stream()
                    .filter(other -> word.apply(other).equals(word.apply(each)))
                    .toList();
            names.put(each, prefix + word.apply(each) + (alike.size() > 1 ? alike.indexOf(each) + 1 : ""));
        }
        return names;
    }

    /** The same rule with its constants on the right, and its variables named in the order in which a pattern meets them. */
    static Rule canonical(Rule rule) {
        Claim claim = rule.claim().substitute(Substitution.constantsRight());
        List<Value> roots =
                new ArrayList<>(claim.pair().source().result().stream().toList());
        roots.addAll(claim.pair().source().variables());
        Map<Variable, Variable> renamed = new HashMap<>();
        Map<String, Literal> binding = new HashMap<>();
        int inputs = 0;
        int constants = 0;
        for (Variable variable : Graph.variables(roots)) {
            String name =
                    variable.constant() ? "C" + (rule.constants().size() == 1 ? "" : ++constants) : input(inputs++);
            renamed.put(variable, new Variable(name, variable.type(), variable.constant()));
            Optional.ofNullable(rule.binding().get(variable.name())).ifPresent(own -> binding.put(name, own));
        }
        Claim named = claim.substitute(Substitution.of(renamed));
        return new Rule(
                named.pair(),
                named.conditions(),
                rule.widthConditions(),
                rule.instanceWidths(),
                binding,
                rule.evidence());
    }

    private static String input(int index) {
        return index < INPUTS.length() ? INPUTS.substring(index, index + 1) : "X" + (index + 1);
    }

    /** An input or a matched instruction, or a symbolic constant. */
    String of(Value value) {
        return value == fold.root
                ? "&I"
                : value instanceof Variable variable ? variable.name() : Objects.requireNonNull(names.get(value));
    }

    /** The variable that holds an open instruction's predicate, its opcode, or whether it is a conjunction. */
    String selector(Instruction node) {
        String kind = selectorKind(node);
        List<Instruction> alike =
                open.stream().filter(each -> selectorKind(each).equals(kind)).toList();
        return kind + (node == fold.root || alike.size() == 1 ? "" : alike.indexOf(node) + 1);
    }

    private String selectorKind(Instruction node) {
        return Selector.of(fold, node, home).orElseThrow().kind().variable;
    }

    /** What the member has at each open instruction of a kind, by the variable that holds it. */
    Map<String, Selector> selectors(Selector.Kind kind) {
        Map<String, Selector> found = new LinkedHashMap<>();
        for (Instruction node : open) {
            Selector.of(fold, node, home)
                    .filter(each -> each.kind() == kind)
                    .ifPresent(each -> found.put(selector(node), each));
        }
        return found;
    }

    /** Each way to write a predicate by way of an open comparison's. */
    List<Expression> predicates(Relation wanted) {
        List<Expression> ways = new ArrayList<>();
        selectors(Selector.Kind.PREDICATE).forEach((name, selector) -> {
            Relation own = selector.node().relation();
            Expression variable = Expression.of(name);
            if (own == wanted) {
                ways.add(variable);
            }
            if (own.negated() == wanted) {
                ways.add(Expression.call("CmpInst::getInversePredicate", variable));
            }
            if (own.swapped() == wanted) {
                ways.add(Expression.call("CmpInst::getSwappedPredicate", variable));
            }
        });
        return ways;
    }

    /** Of equivalent expressions, the one that most of the family's members can share. */
    Expression shared(Expression plain, List<Expression> others) {
        return ballot.choose(
                fold, Stream.concat(Stream.of(plain), others.stream()).toList());
    }

    /** The operation in a name, as in {@code ICmp} or {@code UMax}. */
    static String title(Instruction instruction) {
        Op op = instruction.op();
        return switch (op) {
            case ICMP -> "ICmp";
            case FCMP -> "FCmp";
            case GETELEMENTPTR -> "GEP";
            case LOAD -> "Load";
            case SHUFFLEVECTOR -> "Shuffle";
            case EXTRACTELEMENT -> "ExtractElt";
            case INSERTELEMENT -> "InsertElt";
            case EXTRACTVALUE, INSERTVALUE -> capital(op.keyword().replace("value", "Value"));
            case SMIN, SMAX, UMIN, UMAX, SCMP, UCMP, FABS, BSWAP -> twoCapitals(op);
            default ->
                op.form() == Op.Form.INTRINSIC
                        ? Arrays.stream(op.keyword().replace("vector.", "").split("\\."))
                                .map(Names::capital)
                                .collect(joining())
                        : opcode(op);
        };
    }

    static String capital(String word) {
        return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
    }

    private static String twoCapitals(Op op) {
        return op.name().substring(0, 2) + op.keyword().substring(2);
    }

    /** Whether the pattern holds the instruction as a {@code Value *}, which {@code m_Deferred} needs. */
    boolean isDeferred(Instruction node) {
        return node != fold.root && fold.users(node).size() > 1;
    }

    /** A matched instruction as one of LLVM's classes, ready for a member's name. */
    String as(String kind, Instruction node) {
        if (node == fold.root) {
            return kind.equals("Instruction") ? "I." : "cast<" + kind + ">(I).";
        }
        return kind.equals("Instruction") && !isDeferred(node)
                ? of(node) + "->"
                : "cast<" + kind + ">(" + of(node) + ")->";
    }

    /** A matched instruction as an {@code Instruction *}. */
    String instruction(Instruction node) {
        return isDeferred(node) ? "cast<Instruction>(" + of(node) + ")" : of(node);
    }

    /** Whether the match may be a disjoint {@code or}, which wraps in neither way. */
    boolean isAddLike(Instruction node) {
        return !open.contains(node) && new Matchers(fold, this).isAddLike(node);
    }

    /** Whether the code has only the instruction's operands and flags. */
    boolean isRootOfOperands(Instruction node) {
        return node == fold.root && home == Home.INSTSIMPLIFY;
    }

    String operand(Instruction node, int index) {
        return isRootOfOperands(node) ? "Op" + index : as("Instruction", node) + "getOperand(" + index + ")";
    }

    String typeOf(Value value) {
        if (value != fold.root) {
            return of(value) + "->getType()";
        } else if (home != Home.INSTSIMPLIFY) {
            return "I.getType()";
        }
        return fold.root.op() == Op.ICMP ? "CmpInst::makeCmpResultType(Op0->getType())" : "Op1->getType()";
    }

    /** A {@code Type *}. Where the rule lifts to vectors, it has as many lanes as the root. */
    String type(Type type) {
        return type.equals(fold.root.type()) && !(type instanceof Type.Var) ? typeOf(fold.root) : built(type);
    }

    /** The same, made without regard to what the root's type is. */
    String built(Type type) {
        return switch (type) {
            case Type.Var variable ->
                (variable.floating() ? "FPTy" : "Ty") + variable.name().substring(1);
            case Type.Int(int width)
            when width == 1 && fold.lifts -> "CmpInst::makeCmpResultType(" + typeOf(fold.root) + ")";
            case Type.Int(int width) ->
                lifted(
                        List.of(1, 8, 16, 32, 64).contains(width)
                                ? "Type::getInt" + width + "Ty(Ctx)"
                                : "Type::getIntNTy(Ctx, " + width + ")");
            case Type.Fp fp -> lifted("Type::get" + precision(fp) + "Ty(Ctx)");
            case Type.Ptr _ -> "PointerType::getUnqual(Ctx)";
            case Type.Vector(int lanes, Type element) -> "FixedVectorType::get(" + built(element) + ", " + lanes + ")";
            case Type.Struct struct ->
                struct.fields().stream().map(this::type).collect(joining(", ", "StructType::get(", ")"));
            default -> throw Fold.lacking("the type " + type);
        };
    }

    private String lifted(String scalar) {
        return fold.lifts ? typeOf(fold.root) + "->getWithNewType(" + scalar + ")" : scalar;
    }

    static String precision(Type.Fp type) {
        return type.equals(Type.HALF)
                ? "Half"
                : type.equals(Type.BFLOAT) ? "BFloat" : type.equals(Type.FLOAT) ? "Float" : "Double";
    }

    static Expression width(Type type) {
        if (type instanceof Type.Var variable) {
            return Expression.of(width(variable.name()));
        } else if (!type.isNumber()) {
            throw Fold.lacking("arithmetic on constants of type " + type);
        }
        return Expression.of(String.valueOf(type.bits()));
    }

    static String width(String variable) {
        return (variable.startsWith("P") ? "FPWidth" : "BitWidth") + variable.substring(1);
    }

    Expression semantics(Type type) {
        return Expression.of(type(type) + "->getScalarType()->getFltSemantics()");
    }

    static String predicate(Relation relation) {
        return (relation.isFloat() ? "FCmpInst::FCMP_" : "ICmpInst::ICMP_")
                + relation.keyword().toUpperCase(Locale.ROOT);
    }

    static String intrinsic(Op op) {
        if (op.needsBmi2()) {
            throw Fold.lacking("the intrinsic llvm." + op.keyword());
        }
        return "Intrinsic::" + op.keyword().replace('.', '_');
    }

    /** The name of an operation in {@code m_Add} and {@code CreateAdd}. */
    static String opcode(Op op) {
        return switch (op) {
            case ADD, SUB, MUL, SHL, AND, OR, XOR, TRUNC, SELECT, FREEZE -> capital(op.keyword());
            case UDIV, SDIV, UREM, SREM, LSHR, ASHR, ZEXT, SEXT, FADD, FSUB, FMUL, FDIV, FREM, FNEG -> twoCapitals(op);
            case FPTRUNC, FPEXT -> op.name().substring(0, 3) + op.keyword().substring(3);
            case FPTOUI, FPTOSI, UITOFP, SITOFP -> op.name().replace("TO", "To");
            case BITCAST -> "BitCast";
            case PTRTOINT -> "PtrToInt";
            case PTRTOADDR -> "PtrToAddr";
            case INTTOPTR -> "IntToPtr";
            default -> throw Fold.lacking("the instruction " + op.keyword());
        };
    }

    /** Calls a lambda that the function defines at its top. */
    Expression helper(String name, String lambda, Expression... arguments) {
        helpers.put(name, lambda.strip());
        return Expression.call(name, arguments);
    }

    Map<String, String> helpers() {
        return helpers;
    }
}
