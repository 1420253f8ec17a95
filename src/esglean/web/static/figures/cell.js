// The page of one figure. It stays on screen after a decision, and shows what became of it.
import { onOutcome, waiting } from "../deciding/outbox.js";
import { embedded } from "../deciding/vocabulary.js";
import { shortcuts } from "../keys.js";
import { showError } from "../messages.js";
import { onStatus } from "../work.js";
import { Desk, fetchCell } from "./desk.js";

const first = embedded("cell");
const asked = new URLSearchParams(location.search);
const desk = new Desk(["figure", first.figure.key], {
  onAnswer: (figure) => desk.foresee(figure),
  onUndo: (cell) => (desk.foresee(cell.figure), refresh()), // one that was refused has no outcome
});
let turn = 0;

async function refresh() {
  const mine = ++turn;
  const cell = !waiting().length && (await fetchCell(first.figure).catch((error) => void showError(error)));
  if (cell && mine === turn && !waiting().length) desk.update(cell);
}

onOutcome(refresh);
onStatus((_, ended) => ended && refresh());
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
shortcuts("Key figure", desk.shortcuts());
desk.show(first, (one) => String(one.passage?.id) === asked.get("passage"));
