// Moving through the list of topics by keyboard.
import { shortcuts } from "../keys.js";
import { auditButton, showDoubtCount } from "./audit.js";

const links = [...document.querySelectorAll(".topics tbody a")];

function move(by) {
  const at = links.indexOf(document.activeElement);
  links[at < 0 ? 0 : Math.min(Math.max(at + by, 0), links.length - 1)]?.focus();
}

const [card, audit] = [document.getElementById("audit"), auditButton()];
card.append(audit);
showDoubtCount(card.querySelector("a"));

shortcuts("Review", [
  { keys: "j", label: "Next topic", run: () => move(1), repeat: true },
  { keys: "k", label: "Previous topic", run: () => move(-1), repeat: true },
  { keys: "Enter", label: "Review it" },
  { keys: "f", label: "Choose a company or report", run: () => document.querySelector("#scope select").focus() },
  { keys: "d", label: "Audit the decisions", run: () => audit.click() },
]);
