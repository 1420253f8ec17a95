// What this reviewer decided in this tab, so that each step can be taken back, also after a reload.
import { save, takeBack } from "./outbox.js";
import { recall, remember } from "./remembered.js";
import { reviewer } from "./vocabulary.js";

const MOST_STEPS = 100;

export class Trail {
  #name;
  #steps;
  #path;

  /** Each `place` has its own, so that an undo never reaches what is out of sight. */
  constructor(place, path) {
    this.#path = path;
    this.#name = JSON.stringify(["esglean trail", reviewer, place]);
    this.#steps = recall(this.#name);
  }

  get last() {
    return this.#steps.at(-1);
  }

  /** `undo` gives back `context`: whatever the page needs to return to this moment. `others` go with it. */
  decide(decision, label, context, others = []) {
    const id = save(decision, label, this.#path);
    const along = others.map((other) => save(other, label, this.#path));
    this.#keep([...this.#steps, { id, label, decision, context, along }].slice(-MOST_STEPS));
    return id;
  }

  undo() {
    const step = this.last;
    for (const id of step ? [step.id, ...(step.along ?? [])] : []) this.withdraw(id, step.label);
    return step;
  }

  /** Any decision of this reviewer's, whenever it was made. */
  withdraw(id, label) {
    takeBack(id, label);
    this.#keep(this.#steps.filter((step) => step.id !== id));
  }

  #keep(steps) {
    this.#steps = steps;
    remember(this.#name, steps);
  }
}
