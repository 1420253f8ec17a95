// Slow questions to the server, asked only once the reader has stayed a moment.
import { get } from "../api.js";

/**
 * Returns start(work). `work(ask)` runs after the pause. Starting again cancels it, and from then
 * on its `ask` throws, so a stale answer is never shown.
 */
export function afterPause(milliseconds, onFailure) {
  let timer, controller;
  return (work) => {
    clearTimeout(timer);
    controller?.abort();
    const { signal } = (controller = new AbortController());
    const ask = async (path, query) => {
      const answer = await get(path, query, { signal });
      signal.throwIfAborted();
      return answer;
    };
    const fail = (error) => signal.aborted || onFailure(error);
    if (work) timer = setTimeout(() => work(ask).catch(fail), milliseconds);
  };
}
