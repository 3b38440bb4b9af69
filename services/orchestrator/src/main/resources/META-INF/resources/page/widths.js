// The map of the widths at which a rule is proved. A width is written as W=i8, or as W1=i8,W2=i32.
import { element } from "./dom.js";

const FLOATS = ["half", "float", "double"];
const INTEGERS = Array.from({ length: 64 }, (_, index) => `i${index + 1}`);
const STATES = { proved: ["good", "✓"], refuted: ["bad", "✗"], "not proved": ["plain", "·"] };

const distinct = (items) => [...new Set(items)];
const inOrder = new Intl.Collator("en", { numeric: true }).compare;

/** The last variable runs along a row, and each choice of the others is a row. */
export function widthMap(proved, refuted, everyWidth) {
  const known = [...proved, ...refuted].filter((widths) => widths.includes("="));
  const heading = element("h3", {}, "Widths");
  if (known.length === 0) {
    return element("section", {}, heading, element("p", {}, "The rule is proved at its own types, which are fixed."));
  }
  if (everyWidth) {
    return element("section", { id: "widths" }, heading, element("p", { className: "panel good" }, `✓ One proof covers ${everyWidth}, without bound.`));
  }
  const prefixOf = (widths) => widths.slice(0, widths.lastIndexOf("=") + 1);
  const rows = distinct(known.map(prefixOf)).sort(inOrder);
  const seen = distinct(known.map((widths) => widths.slice(prefixOf(widths).length))).sort(inOrder);
  const usual = !seen[0].startsWith("i") ? FLOATS : known[0].includes(",") ? [] : INTEGERS;

  function cell(prefix, type) {
    const at = prefix + type;
    const state = proved.includes(at) ? "proved" : refuted.includes(at) ? "refuted" : "not proved";
    const [className, mark] = STATES[state];
    return element("li", { className, title: `${at}: ${state}`, ariaLabel: `${at}: ${state}` }, `${mark}${type}`);
  }

  return element("section", { id: "widths" }, heading,
    rows.map((prefix) => element("div", { className: "width-row" },
      element("code", {}, prefix.replaceAll(",", " ")),
      element("ul", {}, distinct([...usual, ...seen]).map((type) => cell(prefix, type))))),
    element("p", { className: "quiet" }, Object.entries(STATES).map(([state, [, mark]]) => `${mark} ${state}`).join(", ")));
}
