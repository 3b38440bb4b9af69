package dev.foldsmith.rewrite;

import dev.foldsmith.IrFile;
import dev.foldsmith.rule.Rule;
import org.junit.jupiter.api.Test;

class MemoryTest {
    private static final Rule NARROW = Rules.named("narrow-load");

    @Test
    void pointerRulesNeedTheirLayoutAndAnInvalidNull() {
        String function = IrFile.read("rewrite/hosts/memory/writes-between")
                .function("nothing")
                .module();
        Applying.module(NARROW, "target datalayout = \"E\"\n" + function).doesNotFire();
        Applying.module(NARROW, "target datalayout = \"e-p:128:128:128:64\"\n" + function)
                .doesNotFire();
        Applying.module(NARROW, function.replace(" {", " null_pointer_is_valid {"))
                .doesNotFire();
    }
}
