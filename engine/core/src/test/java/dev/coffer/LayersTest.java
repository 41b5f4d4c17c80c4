package dev.coffer;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayersTest {
    /** From the bottom up. A package may use those before it. */
    private static final List<String> LAYERS = List.of(
            "error",
            "concurrent",
            "encoding",
            "progress",
            "compression",
            "store",
            "cold",
            "parity",
            "crypto",
            "coordination",
            "scratch",
            "chunk",
            "wire",
            "pack",
            "cache",
            "index",
            "records",
            "repository",
            "tree",
            "files",
            "archive",
            "dump",
            "snapshot",
            "browse",
            "restore",
            "scan",
            "backup",
            "exchange",
            "retention",
            "verify",
            "maintenance",
            "erase",
            "replica");

    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.coffer");

    @Test
    void everyPackageHasALayer() {
        classes().should().resideInAnyPackage(packages(LAYERS)).check(ENGINE);
    }

    @Test
    void packagesDependDownwardOnly() {
        for (int i = 0; i < LAYERS.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(List.of(LAYERS.get(i))))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(LAYERS.subList(i + 1, LAYERS.size())))
                    .check(ENGINE);
        }
    }

    @Test
    void theRepositoryHidesPacksAndTheIndex() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(LAYERS.subList(LAYERS.indexOf("repository") + 1, LAYERS.size())))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(List.of("pack", "index")))
                .check(ENGINE);
    }

    @Test
    void onlyTheIndexKnowsRocksDb() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.coffer.index")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.rocksdb..")
                .check(ENGINE);
    }

    private static String[] packages(List<String> layers) {
        return layers.stream().map(layer -> "dev.coffer." + layer + "..").toArray(String[]::new);
    }
}
