package dev.foldsmith.asm.job;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final String ROOT = "dev.foldsmith.asm.";
    /** A package may use only those before it. */
    private static final List<String> ORDER =
            List.of("isa", "table", "pattern", "check", "widen", "apply", "stoke", "job");

    @Test
    void aPackageUsesOnlyThoseBelowIt() {
        JavaClasses classes = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("dev.foldsmith.asm");
        for (int i = 0; i < ORDER.size(); i++) {
            noClasses()
                    .that()
                    .resideInAPackage(ROOT + ORDER.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(Stream.concat(
                                    ORDER.stream().skip(i + 1L).map(name -> ROOT + name),
                                    Stream.of("com.microsoft.z3.."))
                            .toArray(String[]::new))
                    .check(classes);
        }
    }
}
