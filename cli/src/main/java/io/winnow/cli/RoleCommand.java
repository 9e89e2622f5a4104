package io.winnow.cli;

import io.winnow.cluster.zk.ZooKeeperNode;
import io.winnow.cluster.zk.ZooKeeperSettings;
import io.winnow.controller.Controller;
import io.winnow.controller.ControllerSettings;
import io.winnow.minion.Minion;
import io.winnow.minion.MinionSettings;
import io.winnow.server.Server;
import io.winnow.server.ServerSettings;
import io.winnow.spi.settings.Setting;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** One role in one process. */
abstract class RoleCommand implements Callable<Integer> {
    @Mixin
    PropertiesFile properties = new PropertiesFile();

    @Override
    public Integer call() throws IOException, InterruptedException {
        return Foreground.run(this::start);
    }

    abstract Foreground.Running start() throws IOException;

    Map<String, String> read(List<Setting<?>> honoured) {
        Map<String, String> given = properties.read(honoured);
        PropertiesFile.logEffective(honoured, given);
        return given;
    }

    @Command(name = "zookeeper", description = "Run a single ZooKeeper server.")
    static final class OfZooKeeper extends RoleCommand {
        @Override
        Foreground.Running start() throws IOException {
            ZooKeeperNode node = ZooKeeperNode.start(ZooKeeperSettings.parse(read(ZooKeeperSettings.DECLARED)));
            return new Foreground.Running(node::close, "ZooKeeper is ready at " + node.connectString());
        }
    }

    @Command(name = "controller", description = "Run a controller: the REST API, commits and scheduling.")
    static final class OfController extends RoleCommand {
        @Override
        Foreground.Running start() throws IOException {
            Map<String, String> given = read(PluginSetup.withFolder(ControllerSettings.DECLARED));
            ControllerSettings settings = ControllerSettings.parse(given);
            Controller controller = Controller.start(settings, PluginSetup.load(given), Clock.systemDefaultZone());
            return new Foreground.Running(controller::close, "The controller is ready at " + controller.url());
        }
    }

    @Command(name = "server", description = "Run a server: primary-key indexes and validDocIds.")
    static final class OfServer extends RoleCommand {
        @Override
        Foreground.Running start() throws IOException {
            Server server = Server.start(ServerSettings.parse(read(ServerSettings.DECLARED)));
            return new Foreground.Running(server::close, server.instanceId() + " is ready at " + server.url());
        }
    }

    @Command(name = "minion", description = "Run a minion: it carries out tasks.")
    static final class OfMinion extends RoleCommand {
        @Override
        Foreground.Running start() throws IOException {
            Map<String, String> given = read(PluginSetup.withFolder(MinionSettings.DECLARED));
            Minion minion = Minion.start(MinionSettings.parse(given), PluginSetup.load(given), Clock.systemUTC());
            return new Foreground.Running(minion::close, minion.instanceId() + " is ready at " + minion.url());
        }
    }
}
