// Passages as text, with marks inside them. Rows that come with their cells are set as a table.
import { el } from "../dom.js";

/** The text from `start` to `end`, in code points. Of two spots that overlap, the first wins. */
function spotted(text, spots, start = 0, end = Infinity) {
  const letters = [...text];
  const cut = (from, to) => letters.slice(from, to).join("");
  const overlaps = (one, [from, to]) => one.span[0] < to && one.span[1] > from;
  const inside = spots.filter((one) => one.span && overlaps(one, [start, end]));
  const apart = inside.filter((one, at) => !inside.slice(0, at).some((other) => overlaps(other, one.span)));
  const parts = [];
  for (const { span, kind, title, pick } of apart.sort((a, b) => a.span[0] - b.span[0])) {
    const [from, to] = [Math.max(span[0], start), Math.min(span[1], end)];
    parts.push(cut(start, from), el("mark", { class: `spot ${kind}`, title, onclick: pick }, cut(from, to)));
    start = to;
  }
  return [...parts, cut(start, end)];
}

/** One row for a narrow place. Its cells wrap, each under its heads, so no number is cut. */
export function wrappedRow({ text, cells }, spots) {
  const cell = ({ span, headers }, at) =>
    el("span", { class: "cell", dir: "auto" }, at > 0 && el("small", {}, headers.join(" ")), el("span", {}, spotted(text, spots, ...span)));
  return el("div", { class: "cells" }, cells.map(cell));
}

/** `marks` has each passage's element, and `draw(spots)` marks numbers in them. */
export function typeset(passages) {
  const marks = new Map();
  const pieces = [];
  const piece = (tag, attributes, passage, span = []) => {
    pieces.push([el(tag, attributes), passage, span]);
    return pieces.at(-1)[0];
  };
  const unit = (passage, element) => {
    marks.set(passage.id, element);
    Object.assign(element, { className: "unit" }).dataset.passage = passage.id;
    return element;
  };
  const prose = (passage) => el("p", { "data-role": passage.role, dir: "auto" }, unit(passage, piece("span", {}, passage)));

  function table(passages) {
    const isHeaded = passages.some(({ role, cells }) => role === "row" && cells.some((cell) => cell.headers.length));
    const rows = passages.filter(({ role }) => role === "row" || !isHeaded);
    const cells = rows.flatMap((row) => row.cells);
    const columns = [...new Set(cells.map((cell) => cell.column))].sort((a, b) => a - b);
    const heads = (column) => cells.find((cell) => cell.column === column && cell.headers.length)?.headers ?? [];
    const head = (column) => el("th", { scope: "col" }, heads(column).map((text) => el("div", {}, text)));
    const line = (row) => {
      const datum = (column) => {
        const cell = row.cells.find((one) => one.column === column);
        return cell ? piece("td", { dir: "auto" }, row, cell.span) : el("td");
      };
      return unit(row, el("tr", {}, columns.map(datum)));
    };
    const top = isHeaded && el("thead", {}, el("tr", {}, columns.map(head)));
    return el("div", { class: "grid" }, el("table", {}, top, el("tbody", {}, rows.map(line))));
  }

  const lines = runsOf(passages).map((run) => (run[0].cells?.length ? table(run) : prose(run[0])));
  const draw = (spots) => {
    for (const [element, { id, text }, span] of pieces) element.replaceChildren(...spotted(text, spots.filter((spot) => spot.passage === id), ...span));
  };
  draw([]);
  return { lines, marks, draw };
}

/** Each run is one passage of prose, or rows under the same headers. */
function runsOf(passages) {
  const runs = [];
  for (const passage of passages) {
    const last = runs.at(-1)?.at(-1);
    const isInTable = passage.cells?.length && last?.cells?.length && last.table === passage.table;
    if (isInTable && !(passage.role === "header" && last.role === "row")) runs.at(-1).push(passage);
    else runs.push([passage]);
  }
  return runs;
}
