// A rule's relatives, and where it fires in real code.
import { describeInputs, element, facts, listing } from "./dom.js";

const entry = (relation, text, about) => element("li", {},
  element("strong", {}, relation), element("code", { className: "candidate" }, text), facts(about));

const folded = (summary, entries) => entries.length > 0
  && element("details", {}, element("summary", {}, `${summary}: ${entries.length}`), element("ul", { className: "entries" }, entries));

/** Each member is described by the given function, since it has a proof and a cost of its own. */
export function familyView({ family, members = [], falseRelatives = [] }, describe) {
  return members.length + falseRelatives.length > 0 && element("section", { id: "family" },
    element("h3", {}, "Family"),
    family && listing(family, "The family"),
    folded("Relatives, each proved by itself", members.map((member) => entry(member.relation, member.text, describe(member)))),
    folded("Relatives that are false", falseRelatives.map(({ relation, text, reason, counterexample }) =>
      entry(relation, text, { Reason: reason, Counterexample: describeInputs(counterexample) }))));
}

export const countSites = (sites = []) => sites.reduce((sum, { count }) => sum + count, 0);

export function sitesView(sites) {
  return sites.length > 0 && element("section", { id: "sites" },
    element("h3", {}, "Sites in real code"),
    sites.map(({ tree, count, places }) => element("div", {},
      `${count} in ${tree}${places.length < count ? ", such as" : ""}`, listing(places.join("\n"), `Sites in ${tree}`))));
}
