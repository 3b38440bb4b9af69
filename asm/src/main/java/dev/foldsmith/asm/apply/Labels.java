package dev.foldsmith.asm.apply;

import dev.foldsmith.asm.isa.Atom;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.pattern.Listing;
import dev.foldsmith.asm.table.A64;
import dev.foldsmith.ir.Refusal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a file says of its labels, and who refers to them. */
final class Labels {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_.][\\w.$]*+");
    /** An address in the code that moves as instructions before it are rewritten. */
    private static final Pattern COUNTED = Pattern.compile("(?!\\*)(?:#?[-+]?(?:0x\\p{XDigit}+|\\d+)|\\.|.*[-+].*)");

    /** The same in any other instruction. */
    private static final Pattern COUNTED_OPERAND =
            Pattern.compile("(?:^|,)\\h*+\\*?(?:\\.\\h*+[-+]|-?(?:0x\\p{XDigit}++|[1-9]\\d*+)\\(%rip\\))");

    /** What compilers call a piece of a function that lies in another section. Control comes there with a frame made. */
    private static final Pattern PART = Pattern.compile(".+\\.(?:cold|eh|__part)(?:\\.\\d+)?");

    /** The operands of a directive that aligns whatever that costs. */
    private static final Pattern ALIGNMENT = Pattern.compile("(\\d\\d?)(?:\\h*+,[^,]*+)?");

    /** For each label of the file, what its address is known to be a multiple of. */
    private final Map<String, Long> alignments = new HashMap<>();

    private final Set<String> global = new HashSet<>();
    private final Set<String> functions = new HashSet<>();
    private final Set<String> jumpedTo = new HashSet<>();
    private final Set<String> mentioned = new HashSet<>();
    private boolean otherConvention;

    Labels(Listing listing) {
        boolean debugging = false;
        long alignment = 1;
        for (Listing.Entry entry : listing.entries()) {
            alignment = alignmentAfter(entry, alignment, listing.isa());
            if (entry.kind() == Listing.Kind.LABEL) {
                alignments.put(entry.text(), alignment);
            } else if (entry.kind() == Listing.Kind.INSTRUCTION) {
                note(
                        entry,
                        listing.isa().control(entry.head(), entry.operands()).orElse(null));
            } else if (entry.kind() == Listing.Kind.DIRECTIVE) {
                switch (entry.head()) {
                    case ".section", ".pushsection", ".popsection", ".previous", ".text", ".data" ->
                        debugging = entry.operands().startsWith(".debug");
                    case ".globl", ".global", ".weak" -> global.addAll(names(entry.operands()));
                    case ".type" ->
                        functions.addAll(
                                entry.operands().contains("function")
                                        ? names(entry.operands()).subList(0, 1)
                                        : List.of());
                    case ".seh_proc", ".def", ".variant_pcs" -> otherConvention = true;
                    case ".size", ".ascii", ".asciz", ".string" -> {}
                    default ->
                        mentioned.addAll(
                                debugging || Listing.isRemark(entry.head()) ? List.of() : names(entry.operands()));
                }
            }
        }
    }

    /** It leaves out {@code .align} on x86-64, which counts bytes, and where no instruction needs it. */
    private static long alignmentAfter(Listing.Entry entry, long before, InstructionSet isa) {
        if (entry.isDirective(".p2align", ".balign") || (entry.isDirective(".align") && isa == A64.SET)) {
            Matcher operands = ALIGNMENT.matcher(entry.operands());
            int count = operands.matches() ? Integer.parseInt(operands.group(1)) : 0;
            return entry.isDirective(".balign") ? Math.max(1, count) : 1L << count;
        }
        return entry.kind() == Listing.Kind.LABEL
                        || entry.kind() == Listing.Kind.COMMENT
                        || entry.isDirective(".size", ".type", ".globl", ".global", ".hidden")
                ? before
                : 1;
    }

    boolean isAligned(Atom.Symbol symbol, int bytes) {
        return alignments.getOrDefault(symbol.name(), 1L) % bytes == 0 && symbol.offset() % bytes == 0;
    }

    private void note(Listing.Entry entry, InstructionSet.@Nullable Control control) {
        if ((control != null && COUNTED.matcher(control.target()).matches())
                || COUNTED_OPERAND.matcher(entry.operands()).find()) {
            throw Refusal.unsupported(
                    entry.line(), "a jump or an address by a count of bytes, as in '" + entry.text() + "',");
        } else if (control != null
                && control.transfer() != InstructionSet.Transfer.CALL
                && NAME.matcher(control.target()).matches()) {
            jumpedTo.add(control.target());
            return;
        }
        if (control != null && control.transfer() == InstructionSet.Transfer.CALL) {
            functions.add(control.target());
        }
        names(entry.text()).stream().skip(1).forEach(mentioned::add);
    }

    private static List<String> names(String text) {
        return NAME.matcher(text).results().map(MatchResult::group).toList();
    }

    /** Whether callers enter there. A name that nothing here refers to has no other use. */
    boolean isFunction(String label) {
        return !PART.matcher(label).matches()
                && (global.contains(label)
                        || functions.contains(label)
                        || (!label.startsWith(".") && !isNumeric(label) && !isReferredTo(label)));
    }

    private static boolean isNumeric(String label) {
        return !NAME.matcher(label).matches();
    }

    /** Whether control may come there in ways that the file does not show. */
    boolean isAddressTaken(String label) {
        return mentioned.contains(label)
                || isNumeric(label)
                || PART.matcher(label).matches();
    }

    boolean isReferredTo(String label) {
        return mentioned.contains(label) || jumpedTo.contains(label);
    }

    boolean isGlobal(String label) {
        return global.contains(label);
    }

    /** Whether only this file calls it, so that its compiler was free to pass values as it liked. */
    boolean hasOwnConvention(String label) {
        return otherConvention
                || label.matches("\\d+[fb]")
                || (alignments.containsKey(label) && !global.contains(label) && isReferredTo(label));
    }
}
