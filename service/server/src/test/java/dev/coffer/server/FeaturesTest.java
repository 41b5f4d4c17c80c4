package dev.coffer.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class FeaturesTest {
    static final JavaClasses SERVER = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.coffer.server");

    @Test
    void featuresHaveNoCycles() {
        slices().matching("dev.coffer.server.(*)..").should().beFreeOfCycles().check(SERVER);
    }

    @Test
    void reactorStaysAtTheEdge() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.coffer.server.http")
                .and()
                .haveSimpleNameNotEndingWith("Configuration")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("reactor..", "io.netty..")
                .check(SERVER);
    }

    @Test
    void theServerKnowsNothingOfPacksOrTheIndex() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.coffer.pack..", "dev.coffer.index..")
                .check(SERVER);
    }
}
