package dev.foldsmith.asm.apply;

import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.pattern.Listing;
import dev.foldsmith.ir.Refusal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a file says of its labels, and who refers to them. */
final class Labels {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_.][\\w.$]*+");
    /** An address in the code that moves as instructions before it are rewritten. */
    private static final Pattern COUNTED = Pattern.compile("(?!\\*)(?:#?[-+]?(?:0x\\p{XDigit}+|\\d+)|\\.|.*[-+].*)");

    private final Set<String> defined = new HashSet<>();
    private final Set<String> global = new HashSet<>();
    private final Set<String> functions = new HashSet<>();
    private final Set<String> jumpedTo = new HashSet<>();
    private final Set<String> mentioned = new HashSet<>();
    private boolean otherConvention;

    Labels(Listing listing) {
        boolean debugging = false;
        for (Listing.Entry entry : listing.entries()) {
            if (entry.kind() == Listing.Kind.LABEL) {
                defined.add(entry.text());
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
                    case ".seh_proc", ".variant_pcs" -> otherConvention = true;
                    case ".size", ".ascii", ".asciz", ".string" -> {}
                    default ->
                        mentioned.addAll(
                                debugging || Listing.isRemark(entry.head()) ? List.of() : names(entry.operands()));
                }
            }
        }
    }

    private void note(Listing.Entry entry, InstructionSet.@Nullable Control control) {
        if (control != null && COUNTED.matcher(control.target()).matches()) {
            throw Refusal.unsupported(entry.line(), "a jump by a count of bytes, as in '" + entry.text() + "',");
        } else if (control != null
                && control.transfer() != InstructionSet.Transfer.CALL
                && NAME.matcher(control.target()).matches()) {
            jumpedTo.add(control.target());
            return;
        }
        if (control != null && control.transfer() == InstructionSet.Transfer.CALL) {
            functions.add(control.target());
        }
        mentioned.addAll(names(entry.operands()));
    }

    private static List<String> names(String text) {
        return NAME.matcher(text).results().map(MatchResult::group).toList();
    }

    /** Whether callers enter there. A name that nothing here refers to has no other use. */
    boolean isFunction(String label) {
        return global.contains(label)
                || functions.contains(label)
                || (!label.startsWith(".") && !isNumeric(label) && !isReferredTo(label));
    }

    private static boolean isNumeric(String label) {
        return !NAME.matcher(label).matches();
    }

    /** Whether control may come there in ways that the file does not show. */
    boolean isAddressTaken(String label) {
        return mentioned.contains(label) || isNumeric(label);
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
                || (defined.contains(label) && !global.contains(label) && isReferredTo(label));
    }
}
