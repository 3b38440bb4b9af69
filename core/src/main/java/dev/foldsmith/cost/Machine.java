package dev.foldsmith.cost;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A named processor, so that costs do not depend on the host. */
record Machine(String target, String cpu) {
    /** Empty where the target is unknown. */
    static Optional<Machine> of(CostOptions options) {
        String cpu = options.cpu();
        return switch (options.target().toLowerCase(Locale.ROOT)) {
            case "x86_64", "x86-64", "amd64" -> Optional.of(new Machine("x86_64", cpu.isEmpty() ? "skylake" : cpu));
            case "aarch64", "arm64" -> Optional.of(new Machine("aarch64", cpu.isEmpty() ? "neoverse-v2" : cpu));
            default -> Optional.empty();
        };
    }

    List<String> arguments() {
        return List.of("-mtriple=" + target + "-unknown-linux-gnu", "-mcpu=" + cpu);
    }

    @Override
    public String toString() {
        return target + " " + cpu;
    }
}
