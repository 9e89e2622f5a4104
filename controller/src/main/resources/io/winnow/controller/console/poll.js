import {patch} from "./dom.js";
import {notice} from "./widgets.js";

const SHORTEST_PAUSE_MS = 1500;
const PAUSE_PER_WORK = 5;

/**
 * Runs the job until the signal ends it, while the tab is in view. A slow job runs less often, so an open console takes
 * at most a sixth of a thread. A failure shows in errorBox until a run succeeds. Returns a function that runs it at once.
 */
export function poll(signal, errorBox, job) {
  let wake = () => {};
  let again = false;
  const now = () => {
    again = true;
    wake();
  };
  document.addEventListener("visibilitychange", now, {signal});
  addEventListener("changed", now, {signal});
  (async () => {
    while (!signal.aborted) {
      const began = performance.now();
      again = false;
      try {
        if (!document.hidden) await job();
        patch(errorBox);
      } catch (error) {
        if (!signal.aborted) patch(errorBox, notice(error.message, "bad"));
      }
      const pause = again ? 0 : Math.max(SHORTEST_PAUSE_MS, Math.min(60_000, PAUSE_PER_WORK * (performance.now() - began)));
      await new Promise(resolve => {
        wake = resolve;
        setTimeout(resolve, pause);
      });
    }
  })();
  return now;
}
