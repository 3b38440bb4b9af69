package dev.foldsmith.solve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Typing;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.semantics.Environment;
import dev.foldsmith.semantics.Folder;
import dev.foldsmith.semantics.Lowering;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.FunctionParser;
import dev.foldsmith.syntax.InstructionPrinter;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.term.Columns;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Exact evaluation, columns, decision diagrams, Z3 and LLVM's own constant folder must agree on every instruction. */
class AgreementTest {
    private static final List<Type> INTEGERS =
            Stream.of(1, 5, 8, 13, 16, 32, 64, 128).<Type>map(Type.Int::new).toList();
    private static final List<Type> FLOATS = List.of(Type.HALF, Type.BFLOAT, Type.FLOAT, Type.DOUBLE);
    private static final List<Type> SCALARS =
            Stream.concat(INTEGERS.stream(), FLOATS.stream()).toList();

    static Stream<Op> scalarOps() {
        return Arrays.stream(Op.values())
                .filter(op -> (op.isLaneWise() || op.isOverflow() || op == Op.FREXP || op == Op.BITCAST)
                        && !op.makesAddress()
                        && op != Op.PTRTOINT
                        && op != Op.PTRTOADDR);
    }

    /** A well-typed instruction on random literals. */
    private static Instruction random(Op op, SplittableRandom random) {
        while (true) {
            Type first = SCALARS.get(random.nextInt(SCALARS.size()));
            Type other = SCALARS.get(random.nextInt(SCALARS.size()));
            int arity = op == Op.SELECT ? 3 : op == Op.ICMP || op == Op.FCMP ? 2 : op.arity();
            List<Value> operands = IntStream.range(0, arity)
                    .<Value>mapToObj(i -> literal(
                            op == Op.SELECT && i == 0 ? Type.BOOL : op == Op.LDEXP && i == 1 ? Type.I32 : first,
                            random))
                    .toList();
            List<Relation> relations = Arrays.stream(Relation.values())
                    .filter(each -> each.isFloat() == (op == Op.FCMP))
                    .toList();
            Detail detail = op == Op.ICMP || op == Op.FCMP
                    ? relations.get(random.nextInt(relations.size()))
                    : op == Op.IS_FPCLASS
                            ? Detail.of(random.nextInt(1024))
                            : op.isFixedPoint() ? Detail.of(random.nextInt(5)) : Detail.NONE;
            boolean converts = op.form() == Op.Form.CAST
                    || EnumSet.of(Op.SCMP, Op.UCMP, Op.FPTOSI_SAT, Op.FPTOUI_SAT)
                            .contains(op);
            Type type = op.isOverflow()
                    ? Typing.overflowStruct(first)
                    : op == Op.FREXP
                            ? new Type.Struct(List.of(first, Type.I32), false)
                            : detail instanceof Relation || op == Op.IS_FPCLASS ? Type.BOOL : converts ? other : first;
            Instruction plain = new Instruction(op, type, operands, Set.of(), detail, List.of());
            Instruction flagged = plain.withFlags(EnumSet.allOf(Flag.class).stream()
                    .filter(flag -> plain.allowedFlags().contains(flag)
                            && !Flag.APPROXIMATE.contains(flag)
                            && random.nextInt(3) == 0)
                    .collect(Collectors.toSet()));
            if (Typing.holds(flagged) && !(op == Op.FREM && first.equals(Type.DOUBLE))) {
                return flagged;
            }
        }
    }

    private static Literal literal(Type type, SplittableRandom random) {
        if (type.isFloat() && random.nextBoolean()) {
            return Literal.real(type, random.nextInt(-40, 40) / (random.nextBoolean() ? 4.0 : 7.0));
        }
        BigInteger bits = BigInteger.valueOf(Samples.next(random, Math.min(64, type.bits())));
        return Literal.ofBits(type, type.bits() > 64 ? bits.shiftLeft(random.nextBoolean() ? 0 : 64) : bits);
    }

    @ParameterizedTest
    @MethodSource("scalarOps")
    void evaluatorsAndSolversAgree(Op op) {
        SplittableRandom random = new SplittableRandom(op.name().hashCode());
        for (int round = 0; round < 5; round++) {
            Instruction concrete = random(op, random);
            Environment environment = new Environment(Layout.DEFAULT);
            Terms terms = environment.terms();
            Lowering lowering = new Lowering(environment, site -> terms.constant(site.width(), 0), false);
            List<Value> symbols = IntStream.range(0, concrete.operands().size())
                    .<Value>mapToObj(
                            i -> Variable.symbol("c" + i, concrete.operand(i).type()))
                    .toList();
            Term output = lowering.lanes(concrete.withOperands(symbols)).stream()
                    .map(lane -> lane.bits().concat(lane.poison()))
                    .reduce(Term::concat)
                    .orElseThrow()
                    .concat(lowering.undefined());
            Map<Term, BigInteger> inputs = new HashMap<>();
            for (int i = 0; i < symbols.size(); i++) {
                inputs.put(lowering.lanes(symbols.get(i)).getFirst().bits(), ((Literal) concrete.operand(i)).bits());
            }
            Answer.Found at = new Answer.Found(inputs);
            Term expected = terms.constant(output.width(), at.evaluate(output));
            Columns columns = new Columns(List.of(output), 1);
            Terms.variables(List.of(output)).forEach(variable -> columns.set(variable, 0, at.evaluate(variable)));
            columns.run(1);
            assertThat(columns.value(output, 0)).isEqualTo(expected.value());
            Term pinned = Terms.variables(List.of(output)).stream()
                    .map(variable -> variable.eq(at.constant(variable)))
                    .reduce(terms.truth(true), Term::and);
            assertThat(Z3.satisfy(pinned.and(output.ne(expected)), Effort.of(20_000)))
                    .isEqualTo(Answer.NONE);
            assertThat(Z3.satisfy(pinned.and(output.eq(expected)), Effort.of(20_000)))
                    .isInstanceOf(Answer.Found.class);
            assertThat(byDiagrams(pinned.and(output.ne(expected)), at)).isEqualTo(Answer.NONE);
            assertThat(byDiagrams(pinned.and(output.eq(expected)), at)).isInstanceOf(Answer.Found.class);
        }
    }

    /**
     * The diagram of a wide product or a float operation is too large. It is then built over two bits of each input, with
     * the others as they are at the point, so that there is an answer to compare.
     */
    private static Answer byDiagrams(Term goal, Answer.Found point) {
        Answer whole = Solutions.satisfy(goal, 200_000);
        if (!(whole instanceof Answer.Undecided)) {
            return whole;
        }
        Terms terms = goal.owner();
        Term near = terms.substitute(
                goal,
                term -> term.kind() == Term.Kind.VARIABLE
                        ? point.constant(term).xor(terms.variable(2).resize(term.width()))
                        : term);
        return Solutions.satisfy(near, 50_000_000);
    }

    /** LLVM may refine poison to a value and pick any NaN, so only other results are compared. */
    @Test
    void constantsFoldAsInLlvm() {
        SplittableRandom random = new SplittableRandom(1);
        Printer module = new Printer(Layout.DEFAULT);
        Map<String, Instruction> asked = new HashMap<>();
        scalarOps()
                .filter(op -> !op.isFixedPoint()
                        && !EnumSet.of(Op.FMULADD, Op.FREXP, Op.BITCAST).contains(op))
                .forEach(op -> {
                    for (int round = 0; round < 150; round++) {
                        Instruction instruction = random(op, random).withFlag(Flag.NSZ, false);
                        boolean open = op.keyword().endsWith("num")
                                && instruction.operands().stream()
                                        .anyMatch(each -> !(Math.abs(((Literal) each).real()) > 0));
                        if (!open) {
                            asked.put("f" + asked.size(), instruction);
                            module.add("f" + (asked.size() - 1), Function.returning(List.of(), List.of(), instruction));
                        }
                    }
                });
        Path opt = Toolchain.discover().find(Tool.OPT).orElseThrow();
        ChildProcess.Result folded =
                ChildProcess.run(opt, List.of("-S", "-passes=instsimplify"), module.toString(), Duration.ofMinutes(2));
        assertThat(folded.succeeded()).as(folded.errors()).isTrue();
        Declarations answers = Declarations.of(folded.output());
        int compared = 0;
        for (Declarations.Definition definition : answers.definitions()) {
            Instruction instruction = asked.get(definition.name());
            Value theirs = FunctionParser.parse(definition, answers).result().orElseThrow();
            Optional<Value> ours = Folder.value(instruction, Layout.DEFAULT);
            if (!(theirs instanceof Instruction) && ours.isPresent()) {
                String what = new InstructionPrinter(_ -> "", label -> label).instruction(instruction);
                assertThat(withoutPayload(ours.get())).as(what).isEqualTo(withoutPayload(theirs));
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(asked.size() * 2 / 3);
    }

    private static Value withoutPayload(Value value) {
        return value instanceof Literal literal && literal.type().isFloat() && Double.isNaN(literal.real())
                ? Literal.real(value.type(), Double.NaN)
                : value;
    }
}
