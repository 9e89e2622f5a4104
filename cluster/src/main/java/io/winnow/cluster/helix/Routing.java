package io.winnow.cluster.helix;

import io.winnow.table.state.TableRef;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** Which servers have which partitions. */
public interface Routing {
    /** The field of a Helix instance config that holds the instance's base URL. */
    String URL_FIELD = "winnowUrl";

    record Endpoint(String instanceId, URI url) {}

    /** The online replicas of each partition that has any, by instance id. */
    Map<Integer, List<Endpoint>> replicas(TableRef table);

    /** Every live server, whatever it has online. */
    List<Endpoint> servers();

    /** The ids of the servers that the cluster knows and that are not live. */
    List<String> absentServers();
}
