package dev.foldsmith.tool;

import java.util.Locale;

/** The outside programs that Foldsmith can use. It works without any of them. */
public enum Tool {
    LLC,
    LLVM_MCA,
    OPT,
    LLVM_DIS,
    CLANG,
    CLANG_FORMAT,
    RUSTC,
    ALIVE_TV;

    /** The program's name, without a version suffix. */
    public String command() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
