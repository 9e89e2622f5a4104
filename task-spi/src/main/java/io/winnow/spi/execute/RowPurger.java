package io.winnow.spi.execute;

import io.winnow.spi.data.TableInfo;
import java.util.function.Predicate;

/**
 * Code that says which rows must go. Controllers and minions find implementations with {@link java.util.ServiceLoader}
 * among the plugins, and share each instance between threads.
 */
public interface RowPurger {
    /** What a task's settings call it: letters and digits only. */
    String name();

    /** Called once for each subtask. The test is given every stored row, on one thread. */
    Predicate<Row> forTable(TableInfo table);
}
