// Topics that a company's peers report on and it does not: a line for each.
import { COMPANY, roughKey, SECTOR, YEAR } from "./columns.js";
import { cellOf, data, field, topics } from "./data.js";
import { el, meter } from "./dom.js";
import { fixed, percent } from "./numbers.js";

export const gapsOf = (row) =>
  topics.filter((topic) => field(row, topic, "gap")).sort((a, b) => field(row, b, "reporting_peers") - field(row, a, "reporting_peers"));

function gapColumn(key, name, value, content, more = {}) {
  const classes = more.class ?? "count";
  const draw = (gap) => el("td", { class: `opens ${classes}` }, content(gap));
  return { key, name, value, draw, opens: ({ row, topic }) => ({ row, topic }), ...more, class: classes };
}

function noGaps(shown) {
  if (shown.every((row) => field(row, topics[0], "percentile") == null)) {
    return ["Too few peers to find gaps", `${data.terms.gap} The note above says what would help.`];
  }
  return ["No gaps", `A gap is ${data.terms.gap[0].toLowerCase()}${data.terms.gap.slice(1)} No company here has one.`];
}

export function gapsView(shown) {
  const share = ({ row, topic }) => field(row, topic, "reporting_peers") / row.peer_count;
  const cell = ({ row, topic }) => cellOf(row, topic);
  const peers = (gap) => [meter(share(gap)), `${gap.row.too_few_peers ? "≈ " : ""}${cell(gap).reporting_peers} of ${gap.row.peer_count}`];
  const measured = (key, name, write, hint) =>
    gapColumn(key, name, ({ row, topic }) => field(row, topic, key), (gap) => write(cell(gap)[key]), { hint });
  const items = shown.flatMap((row) => gapsOf(row).map((topic) => ({ row, topic })));
  return {
    name: "Gaps",
    kind: "gaps",
    noun: "gap",
    about: data.terms.gap,
    columns: [
      COMPANY, SECTOR, YEAR,
      gapColumn("topic", "Topic", ({ topic }) => topic.name, ({ topic }) => el("span", { class: `chip ${topic.group}` }, topic.name), { class: "subject", isText: true }),
      gapColumn("peers", "Peers that report on it", share, peers, { class: "share" }),
      measured("peer_median", "Peers’ median coverage", (value) => fixed(value, 1)),
      measured("passages", "Own passages", fixed, "Too few to count as reporting on the topic"),
      measured("weight", "Weight", (value) => percent(value, 1), "The topic’s share of the company’s risk"),
      measured("points", "Adds to risk", (value) => fixed(value, 1), "The topic’s risk times its weight"),
    ],
    items,
    empty: !items.length && noGaps(shown),
    legend: [el("span", {}, "Open a gap to read what the peers say."), roughKey(shown.filter((row) => row.risk != null))],
  };
}
