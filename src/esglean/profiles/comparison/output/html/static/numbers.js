// Numbers as people read them.

const FORMATS = [0, 1, 2].map((digits) => new Intl.NumberFormat("en-GB", { minimumFractionDigits: digits, maximumFractionDigits: digits }));
const EXACT = new Intl.NumberFormat("en-GB", { maximumSignificantDigits: 12 });
const ROUNDED = new Intl.NumberFormat("en-GB", { maximumSignificantDigits: 4 });
const UNITS = { percent: "%", count: "" };
export const NONE = "–";

export const fixed = (number, digits = 0) => (number == null ? NONE : FORMATS[digits].format(number).replace("-", "−"));

/** In at most three characters. What is not zero never shows as zero. */
export const brief = (number) => (!number || number >= 9.95 ? fixed(number) : number < 0.05 ? "<.1" : fixed(number, 1));

export function signed(number, digits) {
  if (number == null) return NONE;
  const size = fixed(Math.abs(number), digits ?? (Math.abs(number) < 0.95 ? 1 : 0));
  return /[1-9]/.test(size) ? `${number < 0 ? "−" : "+"}${size}` : "0";
}

export const percent = (share, digits = 0) => (share == null ? NONE : `${fixed(100 * share, digits)}%`);
export const growth = (share) => (share == null ? NONE : `${signed(100 * share, Math.abs(share) < 0.0995 ? 1 : 0)}%`);
export const exact = (value) => EXACT.format(value).replace("-", "−");
export const amount = (value) => (Math.abs(value) >= 1000 ? fixed(value) : ROUNDED.format(value).replace("-", "−"));
export const unitOf = (metric) => (Object.hasOwn(UNITS, metric.unit) ? UNITS[metric.unit] : metric.unit);
export const counted = (number, noun, plural = `${noun}s`) => `${fixed(number)} ${number === 1 ? noun : plural}`;
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
