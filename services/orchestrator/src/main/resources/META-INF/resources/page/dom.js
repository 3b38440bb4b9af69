// The only way in which the page makes elements. A string becomes a text node, and never markup.

/** A child that is false, null, undefined or empty is left out. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export const byId = (id) => document.getElementById(id);

/** A view's title, which takes the focus when the view opens. */
export const title = (...children) => element("h2", { tabIndex: -1 }, ...children);

/** A block of code that the keyboard can scroll. */
export const listing = (text, ariaLabel) => element("pre", { tabIndex: 0, role: "region", ariaLabel }, text);

/** A list of terms and their values, without those that have none. */
export function facts(entries) {
  const rows = Object.entries(entries).filter(([, value]) => value);
  return element("dl", {}, rows.flatMap(([term, value]) => [element("dt", {}, term), element("dd", {}, value)]));
}

/** Shows what went wrong, or clears the last problem. Leaving a view is no problem. */
export function report(error) {
  if (error?.name !== "AbortError") {
    Object.assign(byId("problem"), { hidden: !error, textContent: error?.message ?? "" });
  }
}

const GOOD = ["accepted", "confirmed", "generalized"];
const BAD = ["invalid", "vacuous", "malformed", "refuted", "faulted", "failed"];

/** A status or a verdict. */
export function badge(word) {
  const tone = GOOD.includes(word) ? "good" : BAD.includes(word) ? "bad" : "plain";
  return element("span", { className: `badge ${tone}` }, word.replaceAll("-", " "));
}

export const describeInputs = (inputs = {}) => Object.entries(inputs).map(([name, value]) => `${name} = ${value}`).join(", ");
