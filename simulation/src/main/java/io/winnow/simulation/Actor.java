package io.winnow.simulation;

/** One life of one process. A dead one may run on to the end of its call, but nothing that it does has any effect. */
final class Actor {
    final String name;
    /** Whether other requests get in while one waits. A server's lock and a minion's pause let none in. */
    final boolean serves;

    boolean dead;
    int pauses;

    Actor(String name, boolean serves) {
        this.name = name;
        this.serves = serves;
    }

    boolean answers() {
        return !dead && pauses == 0;
    }
}
