package io.winnow.system.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Api;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.testcontainers.containers.Container.ExecResult;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.ImageFromDockerfile;
import org.testcontainers.junit.jupiter.Testcontainers;

/** The image itself, where there is an engine to build it. {@link ComposeIT} covers what needs none. */
@Testcontainers(disabledWithoutDocker = true)
class ImageIT {
    private static final String SECRET = "winnow:" + UUID.randomUUID();

    @RegisterExtension
    final Processes processes = new Processes();

    @Test
    void runsRolesAndMergesTheFlightsWithoutRoot() throws Exception {
        ImageFromDockerfile image = new ImageFromDockerfile()
                .withFileFromPath(".", Distribution.unpack(processes))
                .withDockerfilePath("docker/Dockerfile");
        try (Network network = Network.newNetwork();
                GenericContainer<?> zooKeeper = role(image, network, "zookeeper", "clientPortAddress=zookeeper");
                GenericContainer<?> controller = role(
                        image,
                        network,
                        "controller",
                        "controller.host=controller",
                        "controller.zk.str=zookeeper:2181",
                        "access.openHealth=true")) {
            zooKeeper.start();
            controller.start();

            assertThat(controller.execInContainer("id", "-u").getStdout()).isEqualTo("10001\n");
            Api.waitFor("the controller to be healthy")
                    .until(() -> controller.execInContainer("healthy", "controller:9000"), ImageIT::succeeded);
            ExecResult demo = controller.execInContainer("winnow", "demo");
            assertThat(demo).matches(ImageIT::succeeded);
            assertThat(demo.getStdout() + demo.getStderr()).contains("All 6,335 visible rows are unchanged");
        }
    }

    private static GenericContainer<?> role(ImageFromDockerfile image, Network network, String... command) {
        return new GenericContainer<>(image)
                .withNetwork(network)
                .withNetworkAliases(command[0])
                .withEnv("WINNOW_ADMIN_CREDENTIALS", SECRET)
                .withEnv("WINNOW_ZOOKEEPER_CREDENTIALS", SECRET)
                .withCommand(command)
                .waitingFor(Wait.forLogMessage(".* is ready at .*\\n", 1).withStartupTimeout(Duration.ofMinutes(2)));
    }

    private static boolean succeeded(ExecResult result) {
        return result.getExitCode() == 0;
    }
}
