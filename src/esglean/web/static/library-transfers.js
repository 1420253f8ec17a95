// Files on their way in or out, and what became of them.
import { UNREACHABLE, failure } from "./api.js";
import { coded, el } from "./dom.js";

const panel = document.getElementById("transfers");
const list = panel.querySelector("ul");
const limit = document.getElementById("adding").dataset;
let sending = 0;

/** A line that stays until it is cleared. `tone` is good, warning, error, or empty. */
export function note(tone, label, message) {
  list.append(el("li", { class: "ended" }, el("span", { class: `badge ${tone}` }, label), el("span", {}, coded(message))));
  panel.hidden = false;
}

/** A line with a bar, for as long as `work(words, bar)` lasts. Earlier successes make way for it. */
export async function underWay(message, work) {
  for (const old of list.querySelectorAll("li:has(.good)")) old.remove();
  const [words, bar] = [el("span", {}, message), el("progress", { "aria-label": message })];
  const line = el("li", {}, bar, words);
  list.prepend(line);
  panel.hidden = false;
  try {
    return await work(words, bar);
  } finally {
    line.remove();
    panel.hidden = !list.children.length;
  }
}

/** Sends a file as the body. Not by fetch, which tells nothing of an upload's progress. */
export function upload(url, file, sent = () => {}) {
  sending += 1;
  return new Promise((resolve, reject) => {
    // A browser hides a refusal that arrives while it is still sending.
    if (file.size > Number(limit.mostBytes)) return reject(failure(limit.tooLarge, 413));
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => sent(loaded);
    request.onerror = () => reject(failure(`It could not be sent. ${UNREACHABLE}`, 0));
    request.onload = () => {
      const { status, response } = request;
      if (status === 200) resolve(response);
      else reject(failure(response?.error ?? `The app answered ${status}.`, status));
    };
    request.send(file);
  }).finally(() => (sending -= 1));
}

export const about = (file, { message }) => (message.includes(file.name) ? message : `${file.name}: ${message}`);

panel.querySelector("button").addEventListener("click", () => {
  for (const line of list.querySelectorAll(".ended")) line.remove();
  panel.hidden = !list.children.length;
});
addEventListener("beforeunload", (event) => sending && event.preventDefault());
