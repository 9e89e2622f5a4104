package io.winnow.cluster.plugin;

import static io.winnow.cluster.plugin.InstalledPlugin.within;
import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowPurger;
import java.nio.file.Path;
import java.util.function.Predicate;

/** A purger from a jar. As an {@link InstalledPlugin}'s, its code runs with its own loader as the context class loader. */
public final class InstalledPurger implements RowPurger {
    private final Path origin;
    private final ClassLoader loader;
    private final RowPurger purger;
    private final String name;

    InstalledPurger(Path origin, ClassLoader loader, RowPurger purger) {
        this.origin = origin;
        this.loader = loader;
        this.purger = purger;
        this.name = requireNonNull(within(loader, purger::name), "name() returned null");
    }

    /** Its jar, or its folder of jars. */
    public Path origin() {
        return origin;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Predicate<Row> forTable(TableInfo table) {
        Predicate<Row> test = within(loader, () -> purger.forTable(table));
        return row -> within(loader, () -> test.test(row));
    }
}
