package dev.foldsmith.compile;

import dev.foldsmith.tool.Tool;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The languages whose code is compiled to IR. */
public enum Language {
    C("C", Tool.CLANG),
    CPP("C++", Tool.CLANG),
    RUST("Rust", Tool.RUSTC);

    private static final Pattern RUST_FUNCTION =
            Pattern.compile("(?m)^(?!\\h*+;)[^/\\n]{0,200}\\bfn\\h++\\w++\\h*+[(<]");
    private static final Pattern BODY =
            Pattern.compile("\\)\\s*+(?:const\\b|noexcept\\b|\\h|->[\\w :<>]{1,80}+)*+\\s*+\\{");
    private static final Pattern IR =
            Pattern.compile("(?m)^[^/*\"\\n]{0,400}@[\\w.\"]++\\h*+\\(|^\\h*+%[\\w.]++\\h*+=");
    private static final Pattern ONLY_CPP =
            Pattern.compile("::|\\b(?:template|namespace|class)\\b|_cast<|#include\\h*+<\\w++>");
    private static final Set<String> OTHERS = Set.of(
            "go",
            "zig",
            "swift",
            "java",
            "js",
            "javascript",
            "ts",
            "csharp",
            "cs",
            "d",
            "sh",
            "bash",
            "shell",
            "console",
            "asm",
            "diff");

    private final String title;
    private final Tool compiler;

    Language(String title, Tool compiler) {
        this.title = title;
        this.compiler = compiler;
    }

    /** The language of a text. Its fence's tag, which may be empty or wrong, counts only where the text leaves a doubt. */
    public static Optional<Language> of(String text, String tag) {
        if (OTHERS.contains(tag) || IR.matcher(text).find()) {
            return Optional.empty();
        } else if (RUST_FUNCTION.matcher(text).find()) {
            return Optional.of(RUST);
        }
        boolean cpp = tag.matches("cpp|c\\+\\+|cxx|cc|hpp");
        boolean code = text.contains(";")
                && (cpp || tag.equals("c") || BODY.matcher(text).find());
        return code ? Optional.of(cpp || ONLY_CPP.matcher(text).find() ? CPP : C) : Optional.empty();
    }

    public Tool compiler() {
        return compiler;
    }

    @Override
    public String toString() {
        return title;
    }
}
