// Keyboard shortcuts, and the help that lists them.
import { el } from "./dom.js";

const SEQUENCE_MS = 1500;
const NAMES = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc", " ": "Space" };
const groups = [];
let prefix = { key: "", at: 0 };

/**
 * Each shortcut is { keys, label, run, repeat }. `keys` are values of event.key, or "g x".
 * The help has `shown` in their place, if given.
 * One without `run` is only listed. A key that is held down acts once, unless `repeat` is set.
 */
export function shortcuts(title, list) {
  groups.unshift({ title, list: list.map((one) => ({ ...one, keys: [one.keys].flat() })) });
}

export function showHelp() {
  const dialog = document.getElementById("help-dialog");
  const drawn = (key) =>
    (key === " " ? [key] : key.split(" ")).flatMap((one) => [" ", el("kbd", {}, NAMES[one] ?? one)]);
  const line = ({ keys, shown, label }) =>
    el("div", {}, el("dt", {}, label), el("dd", {}, (shown ? [shown] : keys).flatMap((key, at) => [at > 0 && " or", ...drawn(key)])));
  const sections = groups.map(({ title, list }) =>
    el("section", {}, el("h3", {}, title), el("dl", {}, list.map(line))),
  );
  dialog.querySelector(".key-groups").replaceChildren(...sections);
  dialog.showModal();
}

function belongsToControl({ key, target }) {
  if (target.matches?.("input:not([type=checkbox], [type=radio]), textarea, select")) return true;
  return (key === "Enter" || key === " ") && target.matches?.("a[href], button, summary, input");
}

document.addEventListener("keydown", (event) => {
  const isChord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState?.("AltGraph");
  if (isChord || event.isComposing || event.defaultPrevented || event.key === "Shift") return;
  if (document.querySelector("dialog[open]")) return;
  if (belongsToControl(event)) {
    if (event.key === "Escape") event.target.blur(); // so that the shortcuts work again
    return;
  }
  const isSecond = prefix.key && event.timeStamp - prefix.at < SEQUENCE_MS;
  const key = isSecond ? `${prefix.key} ${event.key}` : event.key;
  prefix = { key: key === "g" ? key : "", at: event.timeStamp };
  const found = groups.flatMap((group) => group.list).find((one) => one.run && one.keys.includes(key));
  if (!found) return;
  event.preventDefault();
  if (found.repeat || !event.repeat) found.run(event);
});
