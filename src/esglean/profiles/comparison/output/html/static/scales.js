// What the heat map can show, and its colours. Every cell prints its number too.
import { el } from "./dom.js";
import { brief, fixed, signed } from "./numbers.js";

const briefChange = (value) => signed(value).replace("0.", ".");
const ramp = (hue) => [1, 2, 3, 4, 5].map((step) => `${hue}${step}`);
const DIVERGING = ["orange4", "orange2", "even", "blue2", "blue4"];
const NOT_PERFORMANCE = "How much the reports say on a topic, not how well the company does";

/** A value takes the colour after the last of the `steps` that it reaches. */
export const MEASURES = {
  coverage: { name: "Coverage", about: "Passages for each 100 ESG passages", means: NOT_PERFORMANCE, steps: [1, 4, 10, 20], colours: ramp("blue"), write: brief },
  percentile: { name: "Percentile", about: "Percentile of coverage among peers", means: NOT_PERFORMANCE, steps: [20, 40, 60, 80], colours: DIVERGING, write: fixed },
  risk: { name: "Disclosure risk", about: "Disclosure risk; lower is better", steps: [20, 40, 60, 80], colours: ramp("orange"), write: fixed },
  change: { name: "Change", about: "Coverage since the report before, in points", means: NOT_PERFORMANCE, steps: [-3, -1, 1, 3], colours: DIVERGING, write: briefChange },
};

export const colourOf = ({ steps, colours }, value) =>
  value == null ? "unknown" : colours[steps.findLastIndex((step) => value >= step) + 1];

export const keyed = (sample, words) => el("span", { class: "key" }, sample, words);
export const swatch = (classes, text) => el("i", { class: `swatch ${classes}` }, text);

export const meaningKey = ({ means }) => means != null && el("b", {}, means);

export function scaleKey({ about, steps, colours }) {
  const band = (colour, place) => el("i", { class: colour }, place > 0 && el("span", {}, String(steps[place - 1]).replace("-", "−")));
  return el("span", { class: "key" }, about, el("span", { class: "scale" }, colours.map(band)));
}
