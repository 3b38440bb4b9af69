package dev.foldsmith;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.export.Exporter;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verifier;
import dev.foldsmith.worker.Workers;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds the core to what its {@code package-info} files say. */
class ArchitectureTest {
    private static final String ROOT = "dev.foldsmith.";
    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.foldsmith");

    /** A package may use those that are listed for it, and what they may use. */
    private static final Map<String, List<String>> USES = Map.ofEntries(
            entry("ir", List.of()),
            entry("clock", List.of()),
            entry("term", List.of("clock")),
            entry("tool", List.of("clock")),
            entry("syntax", List.of("ir")),
            entry("solve", List.of("term")),
            entry("semantics", List.of("ir", "term")),
            entry("compile", List.of("ir", "tool")),
            entry("input", List.of("compile", "rule")),
            entry("rule", List.of("syntax", "semantics")),
            entry("loop", List.of("rule", "solve")),
            entry("verify", List.of("parametric", "loop", "tool")),
            entry("cost", List.of("loop", "tool")),
            entry("parametric", List.of("rule", "solve")),
            entry("proof", List.of("rule", "verify")),
            entry("host", List.of("rule")),
            entry("analysis", List.of("host")),
            entry("rewrite", List.of("analysis", "verify")),
            entry("compare", List.of("rewrite")),
            entry("learn", List.of("proof")),
            entry("search", List.of("learn", "proof", "rewrite")),
            entry("discover", List.of("learn", "cost", "input", "analysis")),
            entry("export", List.of("proof", "rewrite")),
            entry("workflow", List.of("cost")),
            entry("family", List.of("compare", "search")),
            entry("worker", List.of("discover", "family", "workflow")),
            entry("mine", List.of("worker", "export")),
            entry("llm", List.of("worker")));

    private static Set<String> reachable(String name) {
        Set<String> names = new HashSet<>(Set.of(name));
        USES.get(name).forEach(used -> names.addAll(reachable(used)));
        return names;
    }

    @Test
    void everyPackageIsListedAndDescribed() {
        assertThat(CORE.stream().map(JavaClass::getPackageName).distinct())
                .isNotEmpty()
                .allSatisfy(name -> {
                    assertThat(USES).containsKey(name.substring(ROOT.length()));
                    assertThat(Path.of("src/main/java", name.replace('.', '/'), "package-info.java"))
                            .exists();
                });
    }

    @Test
    void aPackageUsesOnlyWhatItMay() {
        for (String name : USES.keySet()) {
            String[] forbidden = USES.keySet().stream()
                    .filter(other -> !reachable(name).contains(other))
                    .map(other -> ROOT + other)
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(ROOT + name)
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(forbidden)
                    .allowEmptyShould(true)
                    .check(CORE);
        }
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching(ROOT + "(*)..").should().beFreeOfCycles().check(CORE);
    }

    @Test
    void theCoreKnowsNoTransportAndNoFramework() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.kafka..",
                        "com.mongodb..",
                        "org.bson..",
                        "io.quarkus..",
                        "io.smallrye..",
                        "jakarta..",
                        "org.eclipse.microprofile..",
                        "picocli..")
                .check(CORE);
    }

    @Test
    void theWorkflowRunsNothingAndReadsNoClock() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + "workflow")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        ROOT + "tool", ROOT + "clock", "java.time..", "java.nio.file..", "java.util.concurrent..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Profitability.class, System.class)
                .check(CORE);
    }

    @Test
    void onlyTheProverMakesVerifiers() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Prover.class)
                .should()
                .callConstructorWhere(target(owner(assignableTo(Verifier.class).and(not(equivalentTo(Prover.class))))))
                .check(CORE);
    }

    @Test
    void theProverIsHandedDown() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Prover.class, Workers.class, Exporter.class)
                .should()
                .callConstructorWhere(target(owner(equivalentTo(Prover.class))))
                .check(CORE);
    }

    @Test
    void effortsAreNamedInOnePlace() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "solve")
                .should()
                .callMethod(Effort.class, "of", long.class)
                .orShould()
                .callConstructor(Effort.class, long.class, long.class)
                .check(CORE);
    }

    @Test
    void processesAndZ3EachHaveOneDoor() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "tool")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(ProcessBuilder.class)
                .check(CORE);
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "solve")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.microsoft.z3..")
                .check(CORE);
    }
}
