package dev.foldsmith.asm.pattern;

import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.table.A64;
import dev.foldsmith.asm.table.X86;
import dev.foldsmith.ir.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The statements of a file of assembly, as the GNU assembler would split it. */
public record Listing(InstructionSet isa, String text, List<Entry> entries) {
    private static final String STRING = "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"";
    /** A register of x86, or else one of AArch64, outside comments and strings. */
    private static final Pattern REGISTER = Pattern.compile(
            "(?m)//.*|#\\h.*|^\\h*#.*|" + STRING
                    + "|(?<x86>%(?i:[re][a-z\\d]{1,3}|xmm\\w+|[a-d][lhx]|[sd]il?)\\b)|(?<a64>(?<![\\w.$])(?:[xwsdqvXW]\\d\\d?|[xwsdq][A-X]|sp)\\h*,)");

    private static final Pattern LAST_ON_LINE = Pattern.compile("(?>(?s:/\\*.*?\\*/))\\h*+(?:[\\r\\n]|\\z)");
    private static final Pattern KEYED = Pattern.compile("([a-z][a-z -]*):(.*)");
    /** These decide what the lines after them mean. */
    private static final Pattern UNREADABLE = Pattern.compile(
            "(?i)\\.(?:macro|rept|irpc?|if\\w*|include|intel_syntax|code16\\w*|code32|org)\\b|\\w+\\s+\\.req\\b");

    /** Only 32-bit x86 has these, and its registers and conventions are others. */
    private static final Pattern NARROW = Pattern.compile("(?i)(?:push|pop|call|ret)l\\b|[^.(][^(]*+\\(%esp\\b");

    /** A line for the C preprocessor, which an assembler would take for a comment. */
    private static final Pattern PREPROCESSED = Pattern.compile(
            "#(?:(?:if|define)\\h|\\h*+(?:ifn?def\\h|endif\\b|include\\h*+[<\"]|define\\h++[A-Z_]{2}))");

    /** What a statement is. */
    public enum Kind {
        LABEL,
        DIRECTIVE,
        INSTRUCTION,
        COMMENT
    }

    /**
     * A statement, and where it lies in the text.
     *
     * @param text without a label's colon or a comment's sign
     */
    public record Entry(Kind kind, String text, int line, int start, int end) {
        /** What a comment such as {@code live-out: rax} says under that key. */
        public Optional<String> value(String key) {
            Matcher keyed = KEYED.matcher(text);
            return kind == Kind.COMMENT && keyed.matches() && keyed.group(1).equals(key)
                    ? Optional.of(keyed.group(2).strip())
                    : Optional.empty();
        }

        public boolean isDirective(String... names) {
            return kind == Kind.DIRECTIVE && List.of(names).contains(head());
        }

        /** Whether it ends a function or a section, so that the code before it does not run on into what follows. */
        public boolean endsCode() {
            return isDirective(
                    ".size",
                    ".cfi_endproc",
                    ".text",
                    ".data",
                    ".bss",
                    ".section",
                    ".pushsection",
                    ".popsection",
                    ".previous");
        }

        /** The mnemonic, or the directive's name. */
        public String head() {
            return InstructionSet.split(text).getFirst();
        }

        public String operands() {
            return InstructionSet.split(text).getLast();
        }
    }

    /** The registers that the code names tell its architecture. */
    public static Listing of(String text) {
        Matcher register = REGISTER.matcher(text);
        boolean a64 = false;
        while (register.find()) {
            if (register.group("x86") != null) {
                return of(X86.SET, text);
            }
            a64 |= register.group("a64") != null;
        }
        return of(a64 ? A64.SET : X86.SET, text);
    }

    public static Listing of(InstructionSet isa, String text) {
        if (text.indexOf('\0') >= 0) {
            throw Refusal.malformed(0, "the file is not UTF-8 text");
        }
        String plain = isa.comment().equals("#") ? "[^;#/\"\\r\\n]" : "[^;/\"\\r\\n]";
        Matcher statement = Pattern.compile(
                        "(?s:/\\*.*?(?:\\*/|\\z))|(?:#|//)(?<comment>[^\\r\\n]*+)|(?<label>[\\w.$\\p{L}]++|" + STRING
                                + ")\\h*+:|(?<code>(?=[^\\s\\uFEFF])(?:" + plain + "++|" + STRING + "|\"|/(?![/*]))++)")
                .matcher(text);
        List<Entry> entries = new ArrayList<>();
        int line = 1;
        int counted = 0;
        while (statement.find()) {
            for (; counted < statement.start(); counted++) {
                line += text.charAt(counted) == '\n' ? 1 : 0;
            }
            String code = statement.group("code");
            if (code != null) {
                Entry entry = new Entry(
                        code.startsWith(".") ? Kind.DIRECTIVE : Kind.INSTRUCTION,
                        code.strip(),
                        line,
                        counted,
                        counted + code.stripTrailing().length());
                if (UNREADABLE.matcher(code).lookingAt()) {
                    throw Refusal.unsupported(line, "'" + entry.text() + "'");
                }
                if (NARROW.matcher(code).lookingAt()) {
                    throw Refusal.unsupported(line, "32-bit code, as in '" + entry.text() + "',");
                }
                if (text.startsWith("/*", statement.end())
                        && !LAST_ON_LINE
                                .matcher(text)
                                .region(statement.end(), text.length())
                                .lookingAt()) {
                    throw Refusal.unsupported(line, "a comment within a statement");
                }
                entries.add(entry);
            } else if (statement.group("label") != null) {
                entries.add(new Entry(Kind.LABEL, statement.group("label"), line, counted, statement.end()));
            } else if (statement.group("comment") != null) {
                if (PREPROCESSED.matcher(statement.group()).lookingAt()
                        && text.substring(text.lastIndexOf('\n', counted) + 1, counted)
                                .matches("[\\h\\uFEFF]*")) {
                    throw Refusal.cannot(
                            line, "'" + statement.group().strip() + "' is for the C preprocessor: run that first");
                }
                entries.add(
                        new Entry(Kind.COMMENT, statement.group("comment").strip(), line, counted, statement.end()));
            }
        }
        return new Listing(isa, text, entries);
    }

    /** Whether a directive only describes the code, and puts nothing between instructions that they could run into. */
    public static boolean isRemark(String directive) {
        return directive.startsWith(".cfi_")
                || Set.of(
                                ".loc",
                                ".file",
                                ".globl",
                                ".global",
                                ".weak",
                                ".hidden",
                                ".protected",
                                ".local",
                                ".type",
                                ".p2align",
                                ".align",
                                ".balign")
                        .contains(directive);
    }
}
