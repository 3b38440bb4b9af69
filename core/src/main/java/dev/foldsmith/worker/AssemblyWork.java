package dev.foldsmith.worker;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Request;
import java.util.ServiceLoader;
import java.util.function.LongSupplier;

/** Generalizes a pair of assembly. The module asm provides it as a service, so that the core need not know that module. */
public interface AssemblyWork {
    /** The request to price the rule, or the rejection of the pair. */
    Message generalize(Request.Lift request, LongSupplier millis);

    static AssemblyWork installed() {
        return ServiceLoader.load(AssemblyWork.class, AssemblyWork.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> Refusal.unsupported(0, "assembly, without the module asm,"));
    }
}
