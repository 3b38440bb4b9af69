package dev.foldsmith.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RoundTripTest {
    private static final int DRAWS_PER_OPERATION = 25;
    private static final List<Function> FUNCTIONS = draw(new Random(22));

    private static List<Function> draw(Random random) {
        List<Function> functions = new ArrayList<>();
        for (Op op : Op.values()) {
            for (int i = 0; i < DRAWS_PER_OPERATION; i++) {
                functions.add(new RandomFunction(random).around(op));
            }
        }
        return functions;
    }

    private static String print(List<Function> functions) {
        Printer printer = new Printer(Layout.DEFAULT);
        IntStream.range(0, functions.size()).forEach(i -> printer.add("f" + i, functions.get(i)));
        return printer.toString();
    }

    private static List<Function> parse(String text) {
        Declarations module = Declarations.of(text);
        return module.definitions().stream()
                .map(definition -> FunctionParser.parse(definition, module))
                .toList();
    }

    /** All that a function says, without its names, and without the printer's help. */
    private static List<Object> meaning(Function function) {
        List<Object> parts = new ArrayList<>(List.of(function.returnType(), function.returnAttributes()));
        function.parameters()
                .forEach(parameter -> parts.addAll(List.of(parameter.variable().type(), parameter.attributes())));
        List<String> labels =
                function.blocks().stream().map(block -> block.label()).toList();
        for (Instruction instruction : function.instructions()) {
            parts.addAll(
                    List.of(instruction.op(), instruction.type(), instruction.flags(), instruction.resultAttributes()));
            parts.add(
                    instruction.op() == Op.CALL || instruction.names().isEmpty()
                            ? instruction.detail()
                            : instruction.names().stream().map(labels::indexOf).toList());
            for (Value operand : instruction.operands()) {
                parts.add(
                        switch (operand) {
                            case Variable variable ->
                                "parameter " + function.variables().indexOf(variable);
                            case Instruction earlier ->
                                "instruction " + function.instructions().indexOf(earlier);
                            default -> operand;
                        });
            }
        }
        return parts;
    }

    @Test
    void parsingWhatWasPrintedGivesTheSameFunction() {
        for (Function function : FUNCTIONS) {
            String text = print(List.of(function));
            assertThat(meaning(parse(text).getFirst())).as(text).isEqualTo(meaning(function));
            assertThat(print(parse(text))).isEqualTo(text);
        }
    }

    @Test
    void llvmAcceptsWhatIsPrintedAndItsOwnPrintingIsReadBack() {
        ChildProcess.Result reprinted = opt(print(FUNCTIONS));
        assertThat(reprinted.errors()).isEmpty();
        List<String> lines = reprinted.output().lines().toList();
        assertThat(opt(print(parse(reprinted.output()))).output().lines().toList())
                .zipSatisfy(lines, (again, line) -> assertThat(again).isEqualTo(line));
    }

    private static ChildProcess.Result opt(String module) {
        return ChildProcess.run(
                Toolchain.discover().find(Tool.OPT).orElseThrow(),
                List.of("-S", "-passes=strip"),
                module,
                Duration.ofMinutes(1));
    }

    /** The switches that lower an operation end in a refusal that names it. */
    @Test
    void everyOperationHasAMeaning() {
        Set<Op> lowered = EnumSet.noneOf(Op.class);
        for (Function function : FUNCTIONS) {
            List<Op> ops = function.instructions().stream().map(Instruction::op).toList();
            if (!lowered.containsAll(ops) && isLowered(function)) {
                lowered.addAll(ops);
            }
        }
        assertThat(lowered).containsExactlyInAnyOrderElementsOf(EnumSet.complementOf(EnumSet.of(Op.CARRY)));
    }

    private static boolean isLowered(Function function) {
        Function nothing = function.withBlocks(
                List.of(new Block(Function.ENTRY, List.of(Instruction.of(Op.UNREACHABLE, Type.VOID, Detail.NONE)))));
        try {
            return new Refinement(Claim.of(new Pair(function, nothing, Layout.DEFAULT)))
                    .target()
                    .undefined()
                    .isOnesConstant();
        } catch (Refusal _) {
            return false;
        }
    }
}
