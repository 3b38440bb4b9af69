package dev.foldsmith.asm.table;

import dev.foldsmith.asm.isa.Atom;
import dev.foldsmith.asm.isa.Encoding;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.Opcode;
import dev.foldsmith.asm.isa.OpcodeTable;
import dev.foldsmith.asm.isa.OperandForm;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.asm.isa.RegisterView;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** AArch64, under the standard procedure call convention. */
public final class A64 extends InstructionSet {
    private static final Pattern NO_OFFSET = Pattern.compile("\\[\\s*(\\w+)\\s*](?!\\s*,)");
    private static final Pattern ZERO_OFFSET = Pattern.compile(", #0](?!!)");
    private static final Pattern BRANCH =
            Pattern.compile("b\\.?(" + String.join("|", A64Operands.CONDITION_NAMES) + "|cs|cc)");
    private static final Pattern TRANSFER = Pattern.compile("(ld|st)u?r(s?)([bhw]?)");
    private static final Map<String, String> SYNONYMS = Map.of("cs", "hs", "cc", "lo", "fp", "x29", "lr", "x30");
    private static final Pattern SYNONYM = Pattern.compile("(?<![\\w.$:])(cs|cc|fp|lr)(?![\\w.$])");
    private static final Set<String> BIT_FIELDS = Set.of("ubfx", "sbfx", "ubfiz", "sbfiz", "bfi", "bfxil");
    /** x18 belongs to the platform, and a return reads x30. */
    private static final Convention AAPCS = new Convention(
            A64Operands.SP,
            Register.general(29),
            IntStream.range(8, 16)
                    .mapToObj(number -> new Register(true, number).places(0, Long.BYTES))
                    .reduce(Places.of(IntStream.rangeClosed(18, 31).mapToObj(Register::general)), Places::or),
            Places.of(IntStream.range(0, 16).mapToObj(index -> new Register(index >= 8, index % 8))));

    public static final InstructionSet SET = new A64();

    private A64() {
        super(
                table(),
                List.of(
                        A64Operands.X,
                        A64Operands.W,
                        A64Operands.S,
                        A64Operands.D,
                        A64Operands.Q,
                        A64Operands.BYTES,
                        A64Operands.DOUBLES),
                Stream.concat(
                                A64Operands.CONDITION_NAMES.stream(),
                                Stream.of(
                                        "lsl", "lsr", "asr", "ror", "uxtb", "uxth", "uxtw", "sxtb", "sxth", "sxtw",
                                        "lo12"))
                        .collect(Collectors.toSet()));
    }

    private static OpcodeTable table() {
        OpcodeTable table = new OpcodeTable();
        A64Integers.addTo(table);
        A64Floats.addTo(table);
        return table;
    }

    @Override
    public String name() {
        return "aarch64";
    }

    @Override
    public String comment() {
        return "//";
    }

    @Override
    public List<String> flags() {
        return List.of("n", "z", "c", "v");
    }

    @Override
    public Convention convention() {
        return AAPCS;
    }

    @Override
    protected List<RegisterView> wholeViews() {
        return List.of(A64Operands.X, A64Operands.Q);
    }

    /** A vector register may also be named as {@code v0}. */
    @Override
    public Optional<Named> register(String name) {
        return super.register(SYNONYMS.getOrDefault(name, name)).or(() -> super.register(name + ".16b"));
    }

    @Override
    public Optional<Control> control(String mnemonic, String operands) {
        String target = operands.substring(operands.lastIndexOf(',') + 1).strip();
        return switch (mnemonic) {
            case "b" -> Optional.of(new Control(Transfer.JUMP, Places.NONE, target));
            case "br" -> Optional.of(new Control(Transfer.JUMP, Places.NONE, "*" + target));
            case "bl" -> Optional.of(new Control(Transfer.CALL, Places.NONE, target));
            case "blr" -> Optional.of(new Control(Transfer.CALL, Places.NONE, "*" + target));
            case "ret" ->
                Optional.of(new Control(Transfer.RETURN, Places.NONE, "")).filter(_ -> operands.isEmpty());
            case "bti" -> Optional.of(new Control(Transfer.MARKER, Places.NONE, ""));
            case "cbz", "cbnz", "tbz", "tbnz" ->
                register(operands.split(",", 2)[0].strip())
                        .map(tested -> new Control(Transfer.BRANCH, tested.places(), target));
            default ->
                Optional.of(new Control(Transfer.BRANCH, Places.FLAGS, target))
                        .filter(_ -> BRANCH.matcher(mnemonic).matches());
        };
    }

    @Override
    public Optional<String> withRegister(Insn access, Register register) {
        Matcher kind = TRANSFER.matcher(access.opcode().mnemonic());
        if (!kind.matches() || !(access.opcode().fields().getFirst() instanceof Encoding.OfRegister field)) {
            return Optional.empty();
        }
        String data = field.view().names().apply(access.registers().getFirst().number());
        String slot =
                (kind.group(3).isEmpty() ? field.view() : A64Operands.W).names().apply(register.number());
        String load = kind.group(3).isEmpty() ? "mov" : (kind.group(2).isEmpty() ? "uxt" : "sxt") + kind.group(3);
        return Optional.of(kind.group(1).equals("st") ? "mov " + slot + ", " + data : load + " " + data + ", " + slot);
    }

    /** A load or a store holds the low bits of its symbol divided by its size. */
    @Override
    public int symbolAlignment(Insn insn) {
        Opcode opcode = insn.opcode();
        return opcode.memoryOperand() >= 0 && opcode.fields().contains(Encoding.SYMBOL)
                ? opcode.operands().get(opcode.memoryOperand()).width() / Byte.SIZE
                : 1;
    }

    @Override
    protected String spelledOut(String operands) {
        return NO_OFFSET
                .matcher(SYNONYM.matcher(operands).replaceAll(word -> SYNONYMS.get(word.group())))
                .replaceAll("[$1, #0]");
    }

    @Override
    protected String abridged(String operands) {
        return ZERO_OFFSET.matcher(operands).replaceAll("]");
    }

    /** It also rules out what the architecture calls unpredictable: one register for two results, or as data and stepping base. */
    @Override
    protected boolean fitTogether(Insn insn) {
        Opcode opcode = insn.opcode();
        List<Atom> atoms = insn.atoms();
        int memory = opcode.memoryOperand();
        if (memory >= 0) {
            boolean steps = opcode.operands().get(memory).kind() == OperandForm.Kind.STEPPING;
            return !(steps && atoms.subList(0, memory).contains(atoms.get(memory)))
                    && !(opcode.mnemonic().equals("ldp") && atoms.get(0).equals(atoms.get(1)));
        } else if (BIT_FIELDS.contains(opcode.mnemonic())
                && atoms.get(2) instanceof Atom.Immediate(long position)
                && atoms.get(3) instanceof Atom.Immediate(long length)) {
            return position + length <= opcode.operands().getFirst().width();
        }
        return !(atoms.contains(A64Operands.SP) && atoms.contains(Register.ZERO));
    }
}
