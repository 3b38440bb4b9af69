package dev.foldsmith.compile;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Sandbox;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns untrusted code into IR text. Nothing is assembled, linked or run. Threads may share it. */
public final class Compilers {
    private static final Pattern ERROR = Pattern.compile(
            "(?m)^(?:(?:<stdin>|<anon>):(\\d{1,9}):\\d++: |.*?: )?(?:fatal )?error(?:\\[\\w++])?: (.*)");

    /** What the compilers say of a file that is out of reach. Whether it exists is not passed on. */
    private static final Pattern ABOUT_A_FILE =
            Pattern.compile("os error|couldn't read|file not found|file for module|cannot open file");

    private static final Pattern OUT_OF_MEMORY =
            Pattern.compile("out of memory|bad_alloc|memory allocation of|more memory than");
    private static final Pattern RELEASE = Pattern.compile("LLVM (?:version: )?(\\d{1,3})\\.");
    private static final String TIDYING = "function(sroa),cgscc(inline),function(sroa,simplifycfg,dce)";

    /** Inlining would leave markers of alias scopes, which only InstCombine clears away. */
    private static final String NO_SCOPES = "-enable-noalias-to-md-conversion=false";

    private static final int MAX_MESSAGE = 300;

    private final Toolchain tools;
    private final Map<Tool, Clang> clang = new ConcurrentHashMap<>();
    private final Map<Tool, Rustc> rustc = new ConcurrentHashMap<>();

    public Compilers(Toolchain tools) {
        this.tools = tools;
    }

    /** The code at {@code -O2}. A refusal has the line within the code, where the compiler names one. */
    public String optimized(Language language, String code) {
        return output(
                language,
                language == Language.RUST
                        ? rustc().compile(code, List.of())
                        : clang(language).compile(language, code, List.of()));
    }

    /** The code with its variables as values and its calls inlined, but with nothing folded by InstCombine. */
    public Optional<String> unfolded(Language language, String code) {
        Optional<ChildProcess.Result> result = language == Language.RUST
                ? Optional.of(rustc().compile(
                                code,
                                List.of("-Cno-prepopulate-passes", "-Cpasses=" + TIDYING, "-Cllvm-args=" + NO_SCOPES)))
                : tools.find(Tool.OPT)
                        .map(opt -> new Sandbox(opt, List.of())
                                .run(
                                        List.of("-S", "-passes=" + TIDYING, NO_SCOPES),
                                        Map.of(),
                                        Map.of(),
                                        clang(language)
                                                .compile(language, code, List.of("-Xclang", "-disable-llvm-passes"))
                                                .output()));
        return result.filter(ChildProcess.Result::succeeded).map(ChildProcess.Result::output);
    }

    /**
     * The options for the LLVM that a compiler's banner names. From release 22 on, {@code -O2} ends by dropping the assumes
     * that nothing used, and those are what a report of a missed fold is often about.
     */
    static List<String> keepingAssumes(String banner) {
        Matcher release = RELEASE.matcher(banner);
        return release.find() && Integer.parseInt(release.group(1)) >= 22
                ? List.of("-opt-disable=drop-unnecessary-assumes")
                : List.of();
    }

    /** The code with its private and inline functions made ordinary ones, of which a compiler leaves a body. */
    public static String exposed(Language language, String code) {
        return language == Language.RUST
                ? code.replaceAll("#\\[inline(\\(always\\))?]", "")
                        .replaceAll("(?m)^(?=(?:const |unsafe |extern \"C\" ){0,3}fn )", "pub ")
                : code.replaceAll("(?m)^(?:(?:static|inline|constexpr)\\h++){1,3}(?=[^=;\\n]{1,200}\\()", "");
    }

    private Rustc rustc() {
        return rustc.computeIfAbsent(Tool.RUSTC, _ -> new Rustc(find(Language.RUST)));
    }

    private Clang clang(Language language) {
        return clang.computeIfAbsent(Tool.CLANG, _ -> new Clang(find(language)));
    }

    private Path find(Language language) {
        String needs = "the input is " + language + " code, and ";
        String remedy = ", or give the LLVM IR";
        Path program = tools.find(language.compiler())
                .orElseThrow(() -> Refusal.cannot(
                        0,
                        needs + language.compiler().command() + " was not found: install it as 'foldsmith doctor' says"
                                + remedy));
        if (!Sandbox.isAvailable()) {
            throw Refusal.cannot(
                    0, needs + "without Landlock it could read your files: use Linux 5.13 or later" + remedy);
        }
        return program;
    }

    private static String output(Language language, ChildProcess.Result result) {
        String compiler = language.compiler().command();
        if (result.succeeded()) {
            return result.output();
        } else if (result.ending() == ChildProcess.Ending.TIMED_OUT) {
            throw Refusal.cannot(0, compiler + " ran past the limit of " + Sandbox.LIMIT.toSeconds() + " seconds");
        } else if (OUT_OF_MEMORY.matcher(result.errors()).find()) {
            throw Refusal.cannot(0, compiler + " ran past the limit on memory");
        }
        Matcher error = ERROR.matcher(result.errors());
        if (!error.find()) {
            throw Refusal.cannot(0, compiler + " failed: " + shortened(result.failure()));
        }
        int line = error.group(1) == null ? 0 : Integer.parseInt(error.group(1));
        throw ABOUT_A_FILE.matcher(error.group(2)).find()
                ? Refusal.cannot(
                        line,
                        "the code asks for a file, and " + compiler
                                + " is shown only the standard library: paste in what the code needs")
                : Refusal.malformed(line, compiler + ": " + shortened(error.group(2)));
    }

    private static String shortened(String message) {
        return message.substring(0, Math.min(message.length(), MAX_MESSAGE));
    }
}
