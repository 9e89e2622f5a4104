package io.winnow.tasks.layout.refresh;

import io.winnow.spi.execute.Sql;
import java.util.ArrayList;
import java.util.List;

/** A query over {@link Sql#INPUT} in steps, each of which selects from the one before. */
final class Steps {
    private final List<String> earlier = new ArrayList<>();
    private String last = Sql.INPUT;

    void add(String selectList) {
        add(selectList, "");
    }

    /** @param clauses what follows the FROM of the step before */
    void add(String selectList, String clauses) {
        String name = Sql.quote("winnow$step" + earlier.size());
        earlier.add("%s AS (SELECT %s FROM %s %s)".formatted(name, selectList, last, clauses));
        last = name;
    }

    /** The whole query. There must be a step before this last one. */
    String select(String selectList, String clauses) {
        return "WITH %s SELECT %s FROM %s %s".formatted(String.join(", ", earlier), selectList, last, clauses);
    }
}
