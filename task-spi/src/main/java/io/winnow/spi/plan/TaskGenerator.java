package io.winnow.spi.plan;

/** Chooses work for one table. It must be a pure function: the same call serves as a dry run. */
@FunctionalInterface
public interface TaskGenerator {
    /**
     * Every subtask must lower something finite, such as segments or invalid rows, so that an idle table comes to
     * rest. Each segment should appear once in the plan: as an input, a drop or a skip.
     */
    Plan plan(PlanRequest request);
}
