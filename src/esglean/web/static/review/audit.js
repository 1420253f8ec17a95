// Starting an audit, and showing why it doubts a label.
import { get, post } from "../api.js";
import { el } from "../dom.js";
import { showError } from "../messages.js";
import { onStatus, refreshStatus } from "../work.js";

export function auditButton() {
  const button = el("button", { type: "button" });
  const draw = (isBusy) => Object.assign(button, { disabled: isBusy, textContent: isBusy ? "Auditing…" : "Audit the decisions" });
  draw(false);
  button.addEventListener("click", () => post("/api/audit").then(refreshStatus, showError));
  onStatus(({ running, waiting }) => draw([running, ...waiting].includes("audit")));
  return button;
}

export function showDoubtCount(link) {
  const show = ({ waiting }) => (link.textContent = `${waiting.toLocaleString("en-GB")} doubted, to confirm or change`);
  const count = () => get("/api/audit").then(show, showError);
  onStatus((_, ended) => ended && count());
  count();
}

export function showDoubt(part, doubt) {
  if (!doubt) return part.replaceChildren();
  const [confirm, change] = doubt.given ? "ar" : "ra";
  const earlier = doubt.file
    ? `${doubt.file} ${doubt.given ? "gives" : "does not give"} it this topic.`
    : `This was ${doubt.given ? "accepted" : "rejected"} earlier.`;
  part.replaceChildren(
    el("p", {}, el("b", {}, earlier), ` ${doubt.reason}`),
    el("p", { class: "small" }, el("kbd", {}, confirm), " confirms that decision, and ", el("kbd", {}, change), " changes it."),
  );
}
