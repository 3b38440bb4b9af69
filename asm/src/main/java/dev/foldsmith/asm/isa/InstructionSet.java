package dev.foldsmith.asm.isa;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An architecture: its table, which reads and prints instructions, and its conventions. Threads may share it. */
public abstract class InstructionSet {
    private static final Pattern TOKEN = Pattern.compile("""
            (?<word>%?[A-Za-z_.][\\w.$@]*+)(?<offset>[-+][1-9]\\d{0,9}\\b)?
            |(?<real>-?\\d++\\.\\d++(?:e[-+]?\\d++)?)
            |(?<sign>[-+]?)(?:0[xX](?<hex>\\p{XDigit}++)|0[bB](?<binary>[01]++)|(?<octal>0[0-7]*+)|(?<decimal>[1-9]\\d*+))\\b
            |\\S""", Pattern.COMMENTS);
    private static final Map<String, Integer> RADIXES = Map.of("hex", 16, "binary", 2, "octal", 8, "decimal", 10);
    /** The linker rewrites the code around other relocations, such as those of thread-local variables. */
    private static final Pattern SYMBOL = Pattern.compile("(?!\\.$)[\\w.$]+(@GOTPCREL)?");

    private static final Pattern VARIABLE = Pattern.compile("[CS][1-9]\\d?");
    private static final Pattern BLANKS = Pattern.compile("\\s+");

    private final OpcodeTable table;
    private final Set<String> keywords;
    private final Map<String, List<Opcode>> byMnemonic = new HashMap<>();
    private final Map<String, Map<String, List<Opcode>>> byShape = new ConcurrentHashMap<>();
    private final Map<String, Named> registers = new HashMap<>();

    /** What a register's name means. */
    public record Named(Register register, RegisterView view) {
        public Places places() {
            return view.of(register);
        }
    }

    /** Where control goes after a line that the table lacks. */
    public enum Transfer {
        JUMP,
        BRANCH,
        CALL,
        RETURN,
        /** It does nothing that can be seen, but must stay where it is. */
        MARKER
    }

    /**
     * A jump, call or return.
     *
     * @param reads what decides a branch
     * @param target the last operand, or empty
     */
    public record Control(Transfer transfer, Places reads, String target) {}

    /**
     * The standard calling convention.
     *
     * @param preserved what a caller gets back unchanged, the stack pointer included
     * @param results what may hold a result
     */
    public record Convention(Register stackPointer, Register framePointer, Places preserved, Places results) {}

    /** The keywords are the words of templates. */
    protected InstructionSet(OpcodeTable table, List<RegisterView> views, Set<String> keywords) {
        this.table = table;
        this.keywords = keywords;
        table.rows.forEach(row -> byMnemonic
                .computeIfAbsent(row.mnemonic(), _ -> new ArrayList<>())
                .add(row));
        for (RegisterView view : views) {
            for (int number = 0; number < Register.LIMIT; number++) {
                registers.put(view.names().apply(number), new Named(new Register(view.vector(), number), view));
            }
        }
        registers.remove("");
    }

    /** The name that {@code --target} has for it. */
    public abstract String name();

    /** What starts a comment. */
    public abstract String comment();

    public abstract List<String> flags();

    public abstract Convention convention();

    /** The views by which a whole register is named, a general one's first. */
    protected abstract List<RegisterView> wholeViews();

    /** What the mnemonic does to the flow of control, unless it is none that does anything to it. */
    public abstract Optional<Control> control(String mnemonic, String operands);

    /** The same effect with a register in place of the operand in memory, as the text of an instruction. */
    public abstract Optional<String> withRegister(Insn access, Register register);

    /** The operands with what may be left out, such as an offset of zero, written out. */
    protected abstract String spelledOut(String operands);

    /** The inverse. */
    protected abstract String abridged(String operands);

    /** Whether fields that each fit also go together. */
    protected abstract boolean fitTogether(Insn insn);

    /** What the address of an instruction's symbol must be a multiple of, for a linker to encode it. */
    public int symbolAlignment(Insn insn) {
        return 1;
    }

    public List<Opcode> opcodes() {
        return table.rows;
    }

    public boolean isEncodable(Insn insn) {
        for (int i = 0; i < insn.atoms().size(); i++) {
            if (!insn.opcode().fields().get(i).admits(insn.atoms().get(i))) {
                return false;
            }
        }
        return fitTogether(insn);
    }

    /** The register of that name, with or without its sigil. A variable's name is in mixed case. */
    public Optional<Named> register(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return Stream.of(name, lower, "%" + name, "%" + lower)
                .map(registers::get)
                .filter(Objects::nonNull)
                .findFirst();
    }

    public String name(Register register) {
        return wholeViews().get(register.vector() ? 1 : 0).names().apply(register.number());
    }

    /** The registers of one kind that can be named, without variables. */
    public List<Register> registers(boolean vector) {
        return IntStream.range(0, Register.ZERO.number())
                .mapToObj(number -> new Register(vector, number))
                .filter(register -> !name(register).isEmpty())
                .toList();
    }

    /** The mnemonic in lower case, and the operands. */
    public static List<String> split(String text) {
        String[] parts = BLANKS.split(text.strip(), 2);
        return List.of(parts[0].toLowerCase(Locale.ROOT), parts.length > 1 ? parts[1] : "");
    }

    public boolean knows(String mnemonic) {
        return byMnemonic.containsKey(mnemonic) || table.aliases.containsKey(mnemonic);
    }

    /** The instruction, if the table has it. Only a rule may have variables. */
    public Optional<Insn> read(String text, boolean inRule) {
        List<String> parts = split(text);
        if (!knows(parts.getFirst())) {
            return Optional.empty();
        }
        List<Atom> atoms = new ArrayList<>();
        StringBuilder shape = new StringBuilder();
        for (Matcher token = TOKEN.matcher(spelledOut(parts.getLast())); token.find(); ) {
            shape.append(readToken(token, atoms, inRule));
        }
        List<Insn> fitting = shapes(parts.getFirst()).getOrDefault(shape.toString(), List.of()).stream()
                .filter(row -> row.fields().size() == atoms.size() && losesNoBits(row, atoms))
                .map(row -> new Insn(row, atoms).map(atom -> atom))
                .filter(this::isEncodable)
                .toList();
        return fitting.stream()
                .findFirst()
                .filter(first -> fitting.getLast()
                        .opcode()
                        .mnemonic()
                        .equals(first.opcode().mnemonic()));
    }

    private Map<String, List<Opcode>> shapes(String word) {
        return byShape.computeIfAbsent(
                word,
                _ -> Stream.concat(Stream.of(word), table.aliases.getOrDefault(word, List.of()).stream())
                        .flatMap(mnemonic -> byMnemonic.getOrDefault(mnemonic, List.of()).stream())
                        .collect(Collectors.groupingBy(row -> row.fill(
                                        0,
                                        row.operands().size(),
                                        i -> row.fields().get(i).shape())
                                .replace(" ", "")
                                .replace("#", ""))));
    }

    /** The token's part of the shape. No row has a question mark. */
    private String readToken(Matcher token, List<Atom> atoms, boolean inRule) {
        String word = token.group("word");
        if (token.group("real") != null) {
            atoms.add(new Atom.Real(Double.parseDouble(token.group())));
            return Encoding.OfReal.SHAPE;
        } else if (token.group("sign") != null) {
            String base = RADIXES.keySet().stream()
                    .filter(name -> token.group(name) != null)
                    .findFirst()
                    .orElseThrow();
            BigInteger value = new BigInteger(token.group("sign") + token.group(base), RADIXES.getOrDefault(base, 0));
            atoms.add(new Atom.Immediate(value.longValue()));
            return value.bitLength() > Long.SIZE ? "?" : Encoding.OfNumber.SHAPE;
        } else if (word == null) {
            return token.group().replace("#", "");
        }
        String whole = token.group();
        String lower = whole.toLowerCase(Locale.ROOT);
        Named named = registers.getOrDefault(whole, registers.get(lower));
        // A variable comes first, since S1 also names a register of AArch64.
        if (inRule && VARIABLE.matcher(whole).matches()) {
            Atom.Unknown variable = new Atom.Unknown(whole);
            atoms.add(variable);
            return variable.isSymbol() ? Encoding.SYMBOL.shape() : Encoding.OfNumber.SHAPE;
        } else if (named != null && (inRule || !named.register().isVariable())) {
            atoms.add(named.register());
            return new Encoding.OfRegister(named.view(), 0).shape();
        } else if (keywords.contains(lower)) {
            return lower;
        }
        atoms.add(new Atom.Symbol(word, Long.parseLong(Objects.requireNonNullElse(token.group("offset"), "0"))));
        return SYMBOL.matcher(word).matches() ? Encoding.SYMBOL.shape() : "?";
    }

    /** An integer may be written signed or unsigned. */
    private static boolean losesNoBits(Opcode row, List<Atom> atoms) {
        return IntStream.range(0, atoms.size())
                .noneMatch(i -> row.fields().get(i) instanceof Encoding.OfNumber field
                        && atoms.get(i) instanceof Atom.Immediate(long value)
                        && field.wrap(value) != value
                        && value >>> field.bits() != 0);
    }

    public String print(Insn insn) {
        return (insn.opcode().mnemonic() + " "
                        + print(insn, 0, insn.opcode().operands().size()))
                .strip();
    }

    /** What names the memory that an instruction touches: its operand or, for a push or a pop, itself. */
    public String printAccess(Insn insn) {
        int operand = insn.opcode().memoryOperand();
        return operand < 0 ? print(insn) : print(insn, operand, operand + 1);
    }

    private String print(Insn insn, int from, int to) {
        return abridged(insn.opcode().fill(from, to, i -> switch (insn.atoms().get(i)) {
            case Register register ->
                ((Encoding.OfRegister) insn.opcode().fields().get(i))
                        .view()
                        .names()
                        .apply(register.number());
            case Atom.Immediate(long value) -> Long.toString(value);
            case Atom.Real(double value) -> Double.toString(value);
            case Atom.Symbol(String name, long offset) -> name + (offset > 0 ? "+" : "") + (offset == 0 ? "" : offset);
            case Atom.Unknown(String name) -> name;
        }));
    }
}
