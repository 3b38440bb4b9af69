package dev.foldsmith.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLI = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackagesOf(Foldsmith.class);

    @Test
    void theCommandLineHoldsNoGeneralizationLogic() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.foldsmith.search", "dev.foldsmith.learn", "dev.foldsmith.semantics", "dev.foldsmith.term")
                .check(CLI);
    }

    @Test
    void theCommandLineNeedsNoBrokerDatabaseOrFramework() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.kafka..", "com.mongodb..", "io.quarkus..")
                .check(CLI);
    }
}
