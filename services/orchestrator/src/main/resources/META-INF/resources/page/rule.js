// A rule beside its instance, with what is proved of it and its exports.
import { element, facts, listing } from "./dom.js";
import { exportsView } from "./exports.js";
import { familyView, sitesView } from "./family.js";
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
function claim(frozen, section) {
  const limits = section.match(/^; (widths|assumes):.*\n/gm) ?? [];
  return limits.join("") + (frozen ?? section.replace(/^;.*\n/gm, "").trim());
}

function everyWidth(section) {
  const predicate = section.match(/^; widths: (.*)$/m);
  return predicate ? `every width where ${predicate[1]}` : "every width";
}

const evidence = (rule, widths) => ({
  "Proved by": (rule.verifier === "builtin" ? "the built-in verifier" : rule.verifier) + ALIVE2[rule.alive2],
  "Proved at": widths,
  Cost: describeCosts(rule.costs),
});

const describeMember = (member) =>
  evidence(member, member.everyWidth ? everyWidth(member.file) : member.file.match(/^; proved: (.*)$/m)?.[1]);

/** A rule with an objection is shown with that, and has neither proofs nor exports. */
export function ruleView(rule, instance, { subject, refuted = [], sites = [], objection }) {
  // A family's file has a section for each member, the rule's own first.
  const [own] = rule.file.split(/^(?=; foldsmith-rule)/m);
  return element("article", {},
    element("code", { id: "rule", className: "panel" }, rule.text),
    objection ? element("p", { id: "objection", className: "panel bad" }, objection) : facts(evidence(rule)),
    element("div", { className: "sides" }, side("Instance", instance), side("Rule", claim(rule.frozen, own))),
    !objection && [
      widthMap(rule.widths, refuted, rule.everyWidth && everyWidth(own)),
      familyView(rule, describeMember),
      sitesView(sites),
      exportsView(subject),
    ]);
}
