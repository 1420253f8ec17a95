// Moving through the list of topics by keyboard.
import { shortcuts } from "../keys.js";

const links = [...document.querySelectorAll(".topics tbody a")];

function move(by) {
  const at = links.indexOf(document.activeElement);
  links[at < 0 ? 0 : Math.min(Math.max(at + by, 0), links.length - 1)]?.focus();
}

shortcuts("Review", [
  { keys: "j", label: "Next topic", run: () => move(1), repeat: true },
  { keys: "k", label: "Previous topic", run: () => move(-1), repeat: true },
  { keys: "Enter", label: "Review it" },
  { keys: "f", label: "Choose a company or report", run: () => document.querySelector("#scope select").focus() },
]);
