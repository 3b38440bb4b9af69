package dev.foldsmith.asm.apply;

import dev.foldsmith.asm.pattern.Listing;
import java.util.regex.Pattern;

/** Follows a file, and tells where an instruction means more than its row says. It then counts as unknown. */
final class Shelter {
    /** An instruction of words alone, such as {@code lock} or {@code data16 rex64}. */
    private static final Pattern MAY_BE_PREFIX = Pattern.compile("[\\w.\\s]*+");

    /** The least step of the stack pointer after which a compiler touches the stack to meet its guard page. It is GCC's on AArch64. */
    private static final int PROBED_BYTES = 1024;

    private boolean prefixed;
    private boolean mayProbe;

    /** Its exact instructions may be a signal to a tool, or be patched when the program runs. */
    private boolean inlineAssembly;
    /** GCC's labels enclose what may throw. Under {@code -fnon-call-exceptions} a fault does, and a landing pad goes on. */
    private boolean mayThrow;

    void enter(Listing.Entry entry) {
        String text = entry.text();
        if (entry.kind() == Listing.Kind.COMMENT) {
            inlineAssembly = text.equals("APP") || (inlineAssembly && !text.equals("NO_APP"));
        } else if (entry.kind() == Listing.Kind.LABEL) {
            mayThrow = text.startsWith(".LEHB") || (mayThrow && !text.startsWith(".LEHE"));
        }
    }

    boolean covers(KnownInsn known) {
        return prefixed
                || inlineAssembly
                || (mayProbe && known.footprint().touchesMemory())
                || (mayThrow
                        && (known.footprint().touchesMemory()
                                || known.footprint().mayFault()));
    }

    /** Any data may be a prefix, and a directive such as {@code .reloc} also changes the instruction after it. */
    void leave(FlowGraph.Node node) {
        Listing.Entry entry = node.entry();
        boolean instruction = entry.kind() == Listing.Kind.INSTRUCTION;
        KnownInsn.Offset step = node.known() == null ? null : node.known().stackAfter();
        mayProbe = instruction ? step != null && !step.ofFrame() && step.constant() <= -PROBED_BYTES : mayProbe;
        if (node.role() == FlowGraph.Role.UNKNOWN) {
            prefixed = instruction ? MAY_BE_PREFIX.matcher(entry.text()).matches() : !entry.endsCode();
        } else if (instruction || node.role() == FlowGraph.Role.ENTRY) {
            prefixed = false;
        }
    }
}
