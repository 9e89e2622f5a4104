package io.winnow.compact;

import static java.util.Objects.requireNonNullElse;

import io.winnow.s3.S3Failure;
import io.winnow.segment.DamagedSegmentException;
import io.winnow.segment.OutputTooLargeException;
import io.winnow.segment.Progress;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/** Plans and runs a compaction. Interrupting the calling thread stops it, and leaves nothing behind. */
public final class Compactor {
    private final Resources resources;

    public Compactor(Resources resources) {
        this.resources = resources;
    }

    /** Reads the footers of IN, and writes nothing. */
    public Plan plan(CompactSettings settings) throws IOException, InterruptedException {
        try {
            Listing listing = settings.places().list(settings);
            return Planner.plan(settings, Survey.of(settings.in(), listing, resources.threads()));
        } catch (WinnowException e) {
            throw settings.places().inUsersTerms(e);
        }
    }

    /** @param progress is told a fraction that never falls, by one thread at a time */
    public Outcome run(Plan plan, DoubleConsumer progress) throws IOException, InterruptedException {
        Places places = plan.settings().places();
        try {
            Outcome outcome = runLocally(plan, progress);
            places.deliver();
            return outcome;
        } catch (WinnowException e) {
            throw places.inUsersTerms(e);
        }
    }

    private Outcome runLocally(Plan plan, DoubleConsumer progress) throws IOException, InterruptedException {
        try (Staging staging = new Staging(Destination.check(plan.settings()))) {
            List<Totals> written =
                    write(plan, staging.root(), new Meter(plan.totals().bytes(), progress));
            staging.publish();
            return new Outcome(plan, written);
        } catch (DamagedSegmentException e) {
            throw Problems.damaged(e);
        } catch (OutputTooLargeException e) {
            throw new WinnowException(
                    ErrorCode.TOO_LARGE,
                    "A file with a single row takes " + Words.count(e.neededBytes(), "byte")
                            + ", and --target-size allows "
                            + Words.number(plan.settings().targetBytes()) + ". Raise it.",
                    e);
        } catch (FileSystemException | S3Failure e) {
            // The command line has words for these.
            throw e;
        } catch (IOException e) {
            throw new WinnowException(
                    ErrorCode.INTERNAL,
                    "Cannot compact into " + plan.settings().out() + ": "
                            + requireNonNullElse(e.getMessage(), e.toString())
                            + ". Check the disks and their free space, and run again.",
                    e);
        } catch (OutOfMemoryError e) {
            throw new WinnowException(
                    ErrorCode.TOO_LARGE,
                    "The pages of the inputs do not fit in memory. Give Java more, as in JAVA_OPTS=-Xmx8g.",
                    e);
        }
    }

    private List<Totals> write(Plan plan, Path root, Meter meter) throws IOException, InterruptedException {
        List<Plan.Folder> folders = plan.folders();
        FolderCompactor compactor = new FolderCompactor(plan, root);
        long[] bytes =
                folders.stream().mapToLong(folder -> folder.totals().bytes()).toArray();
        // The largest start first, so that none is left to run alone at the end.
        List<Integer> order = IntStream.range(0, bytes.length)
                .boxed()
                .sorted(Comparator.comparingLong(i -> -bytes[i]))
                .toList();
        Allotment allotment = new Allotment(
                resources.threads(), order.stream().mapToLong(i -> bytes[i]).toArray());
        List<Integer> turns = IntStream.range(0, bytes.length).boxed().toList();
        List<Totals> results = Parallel.map(turns, resources.threads(), turn -> {
            int i = order.get(turn);
            int threads = allotment.take(turn);
            try (Closeable fetched = plan.settings().places().fetch(folders.get(i))) {
                return compactor.compact(folders.get(i), resources.part(threads), meter.part(bytes[i]));
            } finally {
                allotment.giveBack(threads);
            }
        });
        Totals[] written = new Totals[bytes.length];
        for (int i = 0; i < written.length; i++) {
            written[order.get(i)] = results.get(i);
        }
        return List.of(written);
    }

    /** Adds up the progress of the folders, each weighted by its bytes. */
    private static final class Meter {
        private final long total;
        private final DoubleConsumer listener;
        private long done;

        Meter(long total, DoubleConsumer listener) {
            this.total = total;
            this.listener = listener;
        }

        Progress part(long bytes) {
            AtomicLong counted = new AtomicLong();
            return fraction -> {
                Parallel.stopIfInterrupted();
                long reached = (long) (fraction * bytes);
                advance(reached - counted.getAndAccumulate(reached, Math::max));
            };
        }

        private synchronized void advance(long bytes) {
            if (bytes > 0) {
                done += bytes;
                listener.accept((double) done / total);
            }
        }
    }
}
