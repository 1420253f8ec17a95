// Building elements. Strings always become text, never markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) if (child != null && child !== false) element.append(child);
  return element;
}

/** el("a", { href, class: "chip", onclick }, "text", child). Null and false are left out. */
export const el = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const fill = (element, ...children) => (element.replaceChildren(), filled(element, {}, children));

/** Plain text where there is nowhere to go, as in a page that stands alone. */
export const linked = (href, text, attributes = {}) => el(href ? "a" : "span", { href, ...attributes }, text);

/** Messages put commands in backticks. */
export function coded(message) {
  const parts = message.split("`");
  return parts.length % 2 ? parts.map((part, at) => (at % 2 ? el("code", {}, part) : part)) : [message];
}

/** `share` is from 0 to 1. The app's policy allows no style attribute, but a script may set one. */
export function meter(share) {
  const bar = el("span", { class: "meter", "aria-hidden": "true" });
  bar.style.setProperty("--share", share);
  return bar;
}

/** Of the pairs [name, value], those that have a value. */
export const facts = (pairs) =>
  el("dl", { class: "facts" }, pairs.map(([name, value]) => value != null && el("div", {}, el("dt", {}, name), el("dd", {}, value))));
