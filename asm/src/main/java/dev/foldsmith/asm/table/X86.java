package dev.foldsmith.asm.table;

import dev.foldsmith.asm.isa.Encoding;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.OpcodeTable;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.asm.isa.RegisterView;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** x86-64 in AT&T's syntax, under the System V convention. */
public final class X86 extends InstructionSet {
    private static final Pattern NO_OFFSET = Pattern.compile("(^|,)\\s*\\(");
    private static final Pattern NO_SCALE = Pattern.compile("(\\([^(),]*,[^(),]*)\\)");
    private static final Pattern ZERO_OFFSET = Pattern.compile("(?<=^| )0(?=\\()");
    private static final Convention SYSTEM_V = new Convention(
            X86Operands.RSP,
            X86Operands.RBP,
            Places.of(Stream.of(3, 4, 5, 12, 13, 14, 15).map(Register::general)),
            Places.of(Stream.of(X86Operands.RAX, X86Operands.RDX, new Register(true, 0), new Register(true, 1))));

    public static final InstructionSet SET = new X86();

    private X86() {
        super(
                table(),
                List.of(
                        X86Operands.QUAD,
                        X86Operands.LONG,
                        X86Operands.WORD,
                        X86Operands.BYTE,
                        X86Operands.HIGH,
                        X86Operands.VECTOR),
                Set.of("%rip"));
    }

    private static OpcodeTable table() {
        OpcodeTable table = new OpcodeTable();
        X86Integers.addTo(table);
        X86Floats.addTo(table);
        return table;
    }

    @Override
    public String name() {
        return "x86_64";
    }

    @Override
    public String comment() {
        return "#";
    }

    @Override
    public List<String> flags() {
        return List.of("cf", "pf", "af", "zf", "sf", "of");
    }

    @Override
    public Convention convention() {
        return SYSTEM_V;
    }

    @Override
    protected List<RegisterView> wholeViews() {
        return List.of(X86Operands.QUAD, X86Operands.VECTOR);
    }

    @Override
    public Optional<Control> control(String mnemonic, String operands) {
        return switch (mnemonic) {
            case "jmp", "jmpq" -> Optional.of(new Control(Transfer.JUMP, Places.NONE, operands));
            case "call", "callq" -> Optional.of(new Control(Transfer.CALL, Places.NONE, operands));
            case "ret", "retq" ->
                Optional.of(new Control(Transfer.RETURN, Places.NONE, "")).filter(_ -> operands.isEmpty());
            case "endbr64" -> Optional.of(new Control(Transfer.MARKER, Places.NONE, ""));
            default ->
                X86Operands.CONDITIONS.stream()
                        .filter(condition ->
                                mnemonic.startsWith("j") && condition.names().contains(mnemonic.substring(1)))
                        .findFirst()
                        .map(condition -> new Control(Transfer.BRANCH, condition.reads(), operands));
        };
    }

    @Override
    public Optional<String> withRegister(Insn access, Register register) {
        int operand = access.opcode().memoryOperand();
        return Optional.of(access)
                .filter(_ -> operand >= 0)
                .map(this::print)
                .map(text -> text.replace(
                        printAccess(access),
                        X86Operands.view(access.opcode().operands().get(operand).width())
                                .names()
                                .apply(register.number())));
    }

    @Override
    protected String spelledOut(String operands) {
        return NO_SCALE.matcher(NO_OFFSET.matcher(operands).replaceAll("$1 0(")).replaceAll("$1,1)");
    }

    @Override
    protected String abridged(String operands) {
        return ZERO_OFFSET.matcher(operands).replaceAll("").replace(",1)", ")");
    }

    /** A high byte cannot stand in an instruction that needs a REX prefix. */
    @Override
    protected boolean fitTogether(Insn insn) {
        boolean high = false;
        boolean prefixed = false;
        for (int i = 0; i < insn.atoms().size(); i++) {
            if (insn.opcode().fields().get(i) instanceof Encoding.OfRegister field
                    && insn.atoms().get(i) instanceof Register register) {
                high |= field.view() == X86Operands.HIGH;
                prefixed |= !register.isVariable() && register.number() >= (field.view() == X86Operands.BYTE ? 4 : 8);
            }
        }
        return !high || !(prefixed || insn.opcode().mnemonic().endsWith("q"));
    }
}
