package io.winnow.system;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleNameEndingWith;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.time.Clock;
import java.time.InstantSource;
import java.util.Set;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** What each module may know, checked on the compiled main code. */
class ModuleBoundariesTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.winnow");

    @Test
    void theSpiUsesOnlyTheJdk() {
        classes()
                .that()
                .resideInAPackage("io.winnow.spi..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("io.winnow.spi..", "java..", "org.jspecify..")
                .check(MAIN);
    }

    @Test
    void builtInTasksUseOnlyTheSpi() {
        classes()
                .that()
                .resideInAPackage("io.winnow.tasks..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "io.winnow.tasks..", "io.winnow.spi..", "java..", "org.jspecify..", "org.apache.datasketches..")
                .check(MAIN);
        slices().matching("io.winnow.tasks.(*)..")
                .should()
                .notDependOnEachOther()
                .check(MAIN);
    }

    @Test
    void builtInTasksAreReachedOnlyAsPlugins() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.winnow.tasks..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.winnow.tasks..")
                .check(MAIN);
    }

    @Test
    void segmentsKnowNoTable() {
        noClasses()
                .that()
                .resideInAPackage("io.winnow.segment..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.winnow.table..")
                .check(MAIN);
    }

    @Test
    void parquetTypesStayInSegmentAndIngest() {
        noClasses()
                .that()
                .resideOutsideOfPackages("io.winnow.segment..", "io.winnow.ingest..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.parquet..", "org.apache.hadoop..")
                .check(MAIN);
    }

    @Test
    void tablesSegmentsIngestionAndCompactKnowNoCluster() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "io.winnow.table..",
                        "io.winnow.segment..",
                        "io.winnow.ingest..",
                        "io.winnow.stream..",
                        "io.winnow.compact..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.winnow.cluster..",
                        "org.apache.helix..",
                        "org.apache.zookeeper..",
                        "jakarta.ws.rs..",
                        "org.glassfish..")
                .check(MAIN);
    }

    @Test
    void onlyTheCommandLineKnowsARoleFromOutside() {
        for (String role : Set.of("io.winnow.controller..", "io.winnow.server..", "io.winnow.minion..")) {
            noClasses()
                    .that()
                    .resideOutsideOfPackages(role, "io.winnow.cli..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(role)
                    .check(MAIN);
        }
    }

    /** So they need neither a shared disk nor credentials. */
    @Test
    void serversAndMinionsReachTheDeepStoreOnlyThroughAController() {
        noClasses()
                .that()
                .resideInAnyPackage("io.winnow.server..", "io.winnow.minion..", "io.winnow.cluster..")
                .should()
                .dependOnClassesThat(resideInAnyPackage("io.winnow.s3..").or(assignableTo(DeepStore.class)))
                .check(MAIN);
    }

    @Test
    void theAwsSdkStaysInItsModule() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.winnow.s3..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("software.amazon..")
                .check(MAIN);
    }

    @Test
    void icebergsLibraryStaysInItsModule() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.winnow.iceberg..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.iceberg..")
                .check(MAIN);
    }

    @Test
    void kafkasClientStaysInItsModule() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.winnow.stream..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.kafka..")
                .check(MAIN);
    }

    /** The fold declares {@link IOException} for the rows that its caller reads on its behalf. */
    @Test
    void decisionsUseNoFilesNetworkOrClock() {
        DescribedPredicate<JavaClass> executing = simpleNameEndingWith("Executor");
        DescribedPredicate<JavaClass> deciding = resideInAnyPackage(
                        "io.winnow.table.commit..", "io.winnow.table.state..", "io.winnow.server.fold..")
                .or(resideInAPackage("io.winnow.tasks..").and(DescribedPredicate.not(executing)))
                .or(simpleName("SweepPlanner"));
        DescribedPredicate<JavaClass> outside = resideInAnyPackage(
                        "java.io..",
                        "java.nio.file..",
                        "java.nio.channels..",
                        "java.net..",
                        "io.winnow.cluster..",
                        "io.winnow.segment..",
                        "io.winnow.table.log..")
                .and(DescribedPredicate.not(belongToAnyOf(IOException.class)))
                .or(belongToAnyOf(DeepStore.class, Clock.class, InstantSource.class));

        noClasses()
                .that(deciding)
                .should()
                .dependOnClassesThat(outside)
                .orShould()
                .accessTargetWhere(describe("it reads the time", ModuleBoundariesTest::readsTheTime))
                .check(MAIN);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(MAIN.stream().map(JavaClass::getPackage).distinct())
                .isNotEmpty()
                .filteredOn(found -> !found.isAnnotatedWith(NullMarked.class))
                .map(JavaPackage::getName)
                .isEmpty();
    }

    private static boolean readsTheTime(JavaAccess<?> access) {
        JavaClass owner = access.getTargetOwner();
        return owner.isEquivalentTo(System.class)
                ? Set.of("currentTimeMillis", "nanoTime").contains(access.getName())
                : owner.getPackageName().equals("java.time") && access.getName().equals("now");
    }
}
