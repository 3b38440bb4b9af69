package dev.foldsmith;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tests' IR files are LLVM's IR, and not only what Foldsmith's lenient reader takes. */
class IrFilesTest {
    private static final Path OPT = Toolchain.discover().find(Tool.OPT).orElseThrow();
    private static final Pattern OWN_GLOBAL = Pattern.compile("@(?!llvm\\.)(\\w[\\w.]*)");

    /** What a module has only once, or numbers for itself. */
    private static final Pattern MODULE_WIDE = Pattern.compile("(?m)^(target |attributes |[!%]|declare .*@llvm\\.)");

    /** To start opt once and not for each file, files are joined, with their globals named after them. */
    @ParameterizedTest
    @ValueSource(strings = {"cost", "discover", "folds", "rewrite", "worker"})
    void optReadsEachFile(String folder) {
        List<IrFile> files = IrFile.under(folder);
        assertThat(files).isNotEmpty();
        StringBuilder joined = new StringBuilder();
        for (IrFile file : files) {
            if (MODULE_WIDE.matcher(file.text()).find()) {
                assertThat(errors(file.text())).as(file.name()).isEmpty();
            } else {
                joined.append(OWN_GLOBAL.matcher(file.text()).replaceAll("@\"" + file.name() + ":$1\""));
            }
        }
        if (!errors(joined.toString()).isEmpty()) {
            assertThat(files).allSatisfy(file -> assertThat(errors(file.text())).isEmpty());
        }
    }

    private static String errors(String module) {
        return ChildProcess.run(OPT, List.of("-disable-output"), module, Duration.ofMinutes(5))
                .errors();
    }
}
