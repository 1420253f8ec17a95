// The review state of one question: who answered, when, and whether another reviewer differs.
import { signature } from "../deciding/answers.js";
import { button } from "../deciding/controls.js";
import { reviewer } from "../deciding/vocabulary.js";
import { el } from "../dom.js";
import { withdraw } from "./actions.js";

export function stateLine(name, verdict, verbs = ["Accepted", "Rejected"]) {
  if (!verdict) return null;
  if (verdict.isPending) return el("p", { class: "state" }, "Not saved yet");
  const verb = verbs[verdict.accepted ? 0 : 1];
  return el(
    "p",
    { class: "state" },
    el("span", {}, `${verb} by ${signature(verdict)}`),
    verdict.disputed && el("a", { class: "badge warning", href: "/disagreements" }, "Disputed"),
    verdict.reviewer === reviewer && button(`undo ${name}`, "Undo", null, () => withdraw(verdict, `${verb} ${name}`), { class: "plain" }),
  );
}
