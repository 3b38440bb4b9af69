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

const STANDINGS = {
  stale: "Being proved again: its proof is of another verifier",
  unconfirmed: "Withheld: alive-tv has not confirmed it, which is mandatory here",
};

/** Why a stored rule may not be used. Nothing where it may. */
export const objection = ({ standing, retraction }) => (retraction ? `Retracted: ${retraction}` : STANDINGS[standing]);

/** The functions with any freeze that the proof needs, below those lines of the file that limit the claim. */
function claim({ file, frozen }) {
  const limits = file.match(/^; (widths|assumes):.*\n/gm) ?? [];
  return limits.join("") + (frozen ?? file.replace(/^;.*\n/gm, "").trim());
}

function everyWidth({ file }) {
  const predicate = file.match(/^; widths: (.*)$/m);
  return predicate ? `every width where ${predicate[1]}` : "every width";
}

/** A rule with an objection is shown with that, and has neither proofs nor exports. */
export function ruleView(rule, instance, { subject, refuted = [], objection }) {
  return element("article", {},
    element("code", { id: "rule", className: "panel" }, rule.text),
    objection
      ? element("p", { id: "objection", className: "panel bad" }, objection)
      : facts({
        "Proved by": (rule.verifier === "builtin" ? "the built-in verifier" : rule.verifier) + ALIVE2[rule.alive2],
        "Proved at": rule.everyWidth ? everyWidth(rule) : undefined,
        Cost: describeCosts(rule.costs),
      }),
    element("div", { className: "sides" }, side("Instance", instance), side("Rule", claim(rule))),
    !objection && [widthMap(rule.widths, refuted), exportsView(subject)]);
}
