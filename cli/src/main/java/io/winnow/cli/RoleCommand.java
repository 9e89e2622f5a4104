package io.winnow.cli;

import io.winnow.cluster.Plugins;
import io.winnow.cluster.zk.ZooKeeperNode;
import io.winnow.cluster.zk.ZooKeeperSettings;
import io.winnow.controller.Controller;
import io.winnow.controller.ControllerSettings;
import io.winnow.minion.Minion;
import io.winnow.minion.MinionSettings;
import io.winnow.server.Server;
import io.winnow.server.ServerSettings;
import io.winnow.table.store.LocalStore;
import java.io.IOException;
import java.time.Clock;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** One role in one process. */
abstract class RoleCommand implements Callable<Integer> {
    @Mixin
    PropertiesFile properties = new PropertiesFile();

    @Override
    public Integer call() throws IOException, InterruptedException {
        run();
        return 0;
    }

    abstract void run() throws IOException, InterruptedException;

    @Command(name = "zookeeper", description = "Run a single ZooKeeper server.")
    static final class OfZooKeeper extends RoleCommand {
        @Override
        void run() throws IOException, InterruptedException {
            ZooKeeperNode node =
                    ZooKeeperNode.start(ZooKeeperSettings.parse(properties.read(ZooKeeperSettings.DECLARED)));
            Foreground.run(node::close, "ZooKeeper is ready at " + node.connectString());
        }
    }

    @Command(name = "controller", description = "Run a controller: the REST API, commits and scheduling.")
    static final class OfController extends RoleCommand {
        @Override
        void run() throws IOException, InterruptedException {
            ControllerSettings settings = ControllerSettings.parse(properties.read(ControllerSettings.DECLARED));
            Controller controller = Controller.start(
                    settings, Plugins.fromClassPath(), new LocalStore(settings.dataDir()), Clock.systemDefaultZone());
            Foreground.run(controller::close, "The controller is ready at " + controller.url());
        }
    }

    @Command(name = "server", description = "Run a server: primary-key indexes and validDocIds.")
    static final class OfServer extends RoleCommand {
        @Override
        void run() throws IOException, InterruptedException {
            Server server = Server.start(ServerSettings.parse(properties.read(ServerSettings.DECLARED)));
            Foreground.run(server::close, server.instanceId() + " is ready at " + server.url());
        }
    }

    @Command(name = "minion", description = "Run a minion: it carries out tasks.")
    static final class OfMinion extends RoleCommand {
        @Override
        void run() throws IOException, InterruptedException {
            MinionSettings settings = MinionSettings.parse(properties.read(MinionSettings.DECLARED));
            Minion minion = Minion.start(settings, Plugins.fromClassPath(), Clock.systemUTC());
            Foreground.run(minion::close, minion.instanceId() + " is ready at " + minion.url());
        }
    }
}
