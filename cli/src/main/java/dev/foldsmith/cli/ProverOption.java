package dev.foldsmith.cli;

import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.workflow.Options.Prover;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The option that chooses who proves. */
public final class ProverOption {
    @Option(
            names = "--verifier",
            paramLabel = "auto|builtin|alive2",
            description =
                    "Who proves. With auto, the default, the built-in verifier does, and alive-tv checks each rule where it is installed.")
    private Prover prover = Prover.AUTO;

    public Prover chosen() {
        return prover;
    }

    /** The choice, where this machine has what it needs. */
    public Prover available(Toolchain tools, CommandLine call) {
        if (prover == Prover.ALIVE2 && tools.find(Tool.ALIVE_TV).isEmpty()) {
            throw new ParameterException(
                    call, "--verifier alive2 needs alive-tv: put it on PATH, or name it in ALIVE_TV");
        }
        return prover;
    }
}
