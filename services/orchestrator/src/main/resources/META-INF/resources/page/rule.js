// A rule beside its instance, with what is proved of it and its exports.
import { element, facts, listing } from "./dom.js";
import { exportsView } from "./exports.js";
import { widthMap } from "./widths.js";

const ALIVE2 = { confirmed: "; confirmed by alive-tv", unconfirmed: "; alive-tv gave no answer", unchecked: "" };

export function describeCosts(costs) {
  const uops = costs?.uopsBefore === undefined ? "" : `${costs.uopsBefore} → ${costs.uopsAfter} uOps, `;
  return costs && `${uops}${costs.instructionsBefore} → ${costs.instructionsAfter} instructions (${costs.model})`;
}

const side = (name, text) => element("section", {}, element("h3", {}, name), listing(text.trim(), name));

/** A retracted rule is shown with the reason, and has neither proofs nor exports. */
export function ruleView(rule, instance, refuted, retraction) {
  return element("article", {},
    element("code", { id: "rule", className: "panel" }, rule.text),
    retraction
      ? element("p", { className: "panel bad" }, `Retracted: ${retraction}`)
      : facts({
        "Proved by": (rule.verifier === "builtin" ? "the built-in verifier" : rule.verifier) + ALIVE2[rule.alive2],
        Cost: describeCosts(rule.costs),
      }),
    element("div", { className: "sides" }, side("Instance", instance), side("Rule", rule.file.replace(/^;.*\n/gm, ""))),
    !retraction && [widthMap(rule.widths, refuted), exportsView(rule.id)]);
}
