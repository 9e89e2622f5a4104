/** The tasks that work through a table by time bucket: MergeRollupTask and RealtimeToOfflineSegmentsTask. */
@NullMarked
package io.winnow.tasks.mergerollup;

import org.jspecify.annotations.NullMarked;
