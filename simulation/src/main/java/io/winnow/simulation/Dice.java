package io.winnow.simulation;

import java.util.List;
import java.util.SplittableRandom;

/** Every choice of a history. */
record Dice(SplittableRandom random) {
    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    /** Both ends included. */
    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    <T> T among(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
