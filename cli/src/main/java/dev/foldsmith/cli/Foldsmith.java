package dev.foldsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Options;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The top command. A subcommand reaches the tools and the standard streams through it, as its {@code @ParentCommand}. */
@Command(
        name = "foldsmith",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Foldsmith.Version.class,
        usageHelpWidth = 100,
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Turns a missed LLVM peephole into a general, proved and profitable rule.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  foldsmith generalize examples/clamp.ll",
            "  foldsmith generalize --out rules examples && foldsmith apply --rules rules module.ll",
            "  foldsmith verify --help",
            "",
            "As services over Kafka: up, down, submit, jobs, outcome, cancel, rules, retract and dead-letters."
        })
public final class Foldsmith {
    /** Every subcommand, in the order of the help. */
    private static final List<Class<?>> COMMANDS = List.of(
            GeneralizeCommand.class,
            DiscoverCommand.class,
            MineCommand.class,
            VerifyCommand.class,
            RecheckCommand.class,
            ApplyCommand.class,
            ExportCommand.class,
            ImpactCommand.class,
            WhyCommand.class,
            BenchCommand.class,
            DoctorCommand.class);

    private final Toolchain tools;
    private final InputStream in;
    private final PrintWriter out;
    private final PrintWriter err;
    private @Nullable Workers workers;

    public Foldsmith(Toolchain tools, InputStream in, PrintWriter out, PrintWriter err) {
        this.tools = tools;
        this.in = in;
        this.out = out;
        this.err = err;
    }

    public static void main(String[] arguments) {
        System.exit(onStandardStreams().run(arguments));
    }

    public static Foldsmith onStandardStreams() {
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
        PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        return new Foldsmith(Toolchain.discover(), System.in, out, err);
    }

    /** Runs one call. The exit status is 0 where every pair succeeded, 1 where some did not, and 2 for a wrong call. */
    public int run(String... arguments) {
        return run(needed(arguments), arguments);
    }

    /** Runs one call of other subcommands, such as those for the services. */
    public int run(List<Class<?>> commands, String... arguments) {
        CommandLine line = new CommandLine(this);
        commands.forEach(line::addSubcommand);
        line.setOut(out)
                .setErr(err)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((problem, _) -> wrongCall(problem))
                .setExecutionExceptionHandler((problem, _, _) -> failure(problem));
        int status = execute(line, arguments);
        out.flush();
        err.flush();
        return status;
    }

    private int execute(CommandLine line, String[] arguments) {
        try {
            return line.execute(arguments);
        } catch (OutOfMemoryError _) {
            return outOfMemory();
        }
    }

    private int outOfMemory() {
        err.println(
                "foldsmith: out of memory, so any output is incomplete; give it more, as with FOLDSMITH_JAVA_OPTIONS=-Xmx4g");
        return ExitCode.SOFTWARE;
    }

    /** Reading a command's options takes time, so only the one that is called is read. */
    private static List<Class<?>> needed(String[] arguments) {
        for (Class<?> command : COMMANDS) {
            if (arguments.length > 0
                    && command.getAnnotation(Command.class).name().equals(arguments[0])) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }

    private int wrongCall(ParameterException problem) {
        err.println("foldsmith: " + problem.getMessage());
        if (problem instanceof UnmatchedArgumentException unmatched) {
            Spelling.suggestion(unmatched).ifPresent(word -> err.println("Did you mean " + word + "?"));
        }
        err.println("See '" + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.USAGE;
    }

    /** Only a bug of Foldsmith's own gets a stack trace. */
    private int failure(Exception problem) throws Exception {
        switch (problem) {
            case Failure failure -> err.println("foldsmith: " + failure.getMessage());
            case IOException io -> err.println("foldsmith: " + Failure.describe(io));
            case UncheckedIOException io ->
                err.println("foldsmith: " + Failure.describe(Objects.requireNonNull(io.getCause())));
            case Exception _ when problem.getCause() instanceof OutOfMemoryError -> outOfMemory();
            default -> throw problem;
        }
        return ExitCode.SOFTWARE;
    }

    public Toolchain tools() {
        return tools;
    }

    /** The workers of a command that needs no model. They are made once, so that all its parts share one prover. */
    synchronized Workers workers() {
        if (workers == null) {
            workers = new Workers(tools);
        }
        return workers;
    }

    /** Their prover, which asks the built-in verifier alone. */
    Prover prover() {
        return workers().prover(Options.Prover.BUILTIN);
    }

    public InputStream in() {
        return in;
    }

    public PrintWriter out() {
        return out;
    }

    public PrintWriter err() {
        return err;
    }

    /** Prints a result at once, and gives up where nobody reads any more. */
    public void print(String result) {
        out.print(result);
        if (out.checkError()) {
            throw new Failure("cannot write to standard output");
        }
    }

    /** The version that the build wrote into the manifest. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Foldsmith.class.getPackage().getImplementationVersion();
            return new String[] {"foldsmith " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
