// The heat map of companies by topic.
import { COMPANY, RISK, roughKey, SECTOR, YEAR } from "./columns.js";
import { field, topics, yearBefore } from "./data.js";
import { el } from "./dom.js";
import { counted } from "./numbers.js";
import { colourOf, keyed, meaningKey, MEASURES, scaleKey, swatch } from "./scales.js";
import { state } from "./state.js";

function topicColumn(topic, show) {
  const measure = MEASURES[show];
  const edge = topics[topic.place - 1]?.group === topic.group ? "" : " first";

  function draw({ row }) {
    const [value, passages] = [field(row, topic, show), field(row, topic, "passages")];
    const isEmpty = show === "coverage" && !passages;
    const isGap = field(row, topic, "gap");
    const isRough = topic.rough || (row.too_few_peers && (show === "percentile" || show === "risk"));
    const classes = `opens ${isEmpty ? "nothing" : colourOf(measure, value)}${isGap ? " gap" : ""}${isRough ? " rough" : ""}${edge}`;
    const title = `${row.company}, ${topic.name}: ${counted(passages, "passage")}${isGap ? ". A gap: its peers report on it" : ""}`;
    return el("td", { class: classes, title }, measure.write(show === "coverage" && passages ? value || 0.01 : value));
  }

  return {
    key: `topic.${topic.id}`, name: topic.name, class: `slanted ${topic.group}${edge}`, hint: `${topic.name}. ${topic.description}`,
    value: ({ row }) => field(row, topic, show), draw, opens: ({ row }) => ({ row, topic }),
  };
}

export function heatView(shown) {
  const show = Object.hasOwn(MEASURES, state.show) ? state.show : "coverage";
  return {
    name: `${MEASURES[show].name} of each company by topic`,
    kind: "heat",
    choices: { chosen: show, all: Object.entries(MEASURES).map(([id, { name }]) => [id, name]) },
    columns: [COMPANY, SECTOR, YEAR, RISK, ...topics.map((topic) => topicColumn(topic, show))],
    items: shown.map((row) => ({ row })),
    legend: [
      scaleKey(MEASURES[show]),
      show === "coverage" && keyed(swatch("nothing", "0"), "No passage"),
      show === "change" && shown.some((row) => !yearBefore(row)) && keyed(swatch("unknown", "–"), "No earlier report"),
      keyed(swatch("nothing gap"), "Gap: peers report on it"),
      roughKey(shown),
      meaningKey(MEASURES[show]),
    ],
  };
}
