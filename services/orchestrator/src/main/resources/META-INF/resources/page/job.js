// A job as it runs: its stage, each candidate's verdict, and at last its result.
import { follow, getJson, postJson } from "./api.js";
import { badge, describeInputs, element, facts, listing, report, title } from "./dom.js";
import { edit, sentAs } from "./draft.js";
import { describeCosts, ruleView } from "./rule.js";

const POLL_MILLIS = 250;
const LEGEND = "✓ advanced the rule, ▸ runs now. A stage without a mark found nothing to change.";

function verdictView({ stage, verdict, reason, millis, candidate, widths }) {
  const about = [candidate?.change, candidate?.proposer, `${millis} ms`].filter(Boolean).join(" · ");
  return element("li", {},
    element("div", { className: "row" },
      element("strong", {}, stage), badge(verdict), element("span", { className: "quiet" }, about)),
    candidate && element("code", { className: "candidate" }, candidate.text),
    facts({
      Reason: reason,
      Counterexample: describeInputs(candidate?.counterexample ?? {}),
      Cost: describeCosts(candidate?.costs),
      Widths: widths && `${widths.proved.length} proved, ${widths.refuted.length} refuted`,
    }));
}

function stagesView({ trail, stage, queued, ended }) {
  const changed = new Set(trail.filter((step) => step.change).map((step) => step.stage));
  const running = !queued && !ended && stage;
  return [...new Set([...trail.map((step) => step.stage), running])].filter(Boolean).map((name) => element("li",
    { className: changed.has(name) ? "good" : "", ariaCurrent: name === running ? "step" : null },
    name === running ? "▸ " : changed.has(name) && "✓ ", name));
}

/** A job may try the widths of several rules, so the refutations come from the last round that proved this one's. */
function refutedWidths(verdicts, rule) {
  const rounds = Map.groupBy(verdicts.filter((each) => each.widths), (each) => each.round);
  const all = (round, kind) => round.flatMap((each) => each.widths[kind]);
  const own = [...rounds.values()].findLast((round) => rule.widths.every((at) => all(round, "proved").includes(at)));
  return all(own ?? [], "refuted");
}

function describeModel(trail) {
  const uses = trail.map((step) => step.llm).filter(Boolean);
  const sum = (figure) => uses.reduce((total, use) => total + figure(use), 0);
  return uses.length > 0
    && `${uses[0].model}; calls: ${sum((use) => use.calls)}, tokens: ${sum((use) => use.promptTokens + use.replyTokens)}`;
}

const withheldView = ({ rule, standing }) => element("span", {},
  element("a", { href: `#rule/${rule}` }, rule), ` is ${standing}. The verdicts below are as they were given, and prove nothing now.`);

function resultView({ id, result, instance, verdicts, sites }) {
  const remarks = facts({
    Reason: result.reason,
    Rule: result.withheld && withheldView(result.withheld),
    Counterexample: describeInputs(result.counterexample),
    Cost: !result.rule && describeCosts(result.instanceCosts),
    Model: describeModel(result.trail),
    Notes: [
      result.reused && "a stored rule answered",
      result.exhausted && "the budget ran out",
      ...result.notes,
    ].filter(Boolean).join("; "),
  });
  const body = result.rule
    ? ruleView({ ...result.rule, costs: result.reused ? result.instanceCosts : result.rule.costs }, instance, {
      refuted: refutedWidths(verdicts, result.rule),
      sites,
      subject: `job=${id}`,
    })
    : listing(instance, "The instance");
  return [remarks, body];
}

function actionView({ id, ended, instance }) {
  return ended
    ? element("button", { id: "edit", onclick: () => edit(sentAs(id) ?? instance) }, "Edit and send again")
    : element("button", { id: "cancel", onclick: () => postJson(`jobs/${id}/cancellation`).catch(report) }, "Cancel");
}

export function followJob(view, signal, id) {
  const status = element("span", { id: "status", role: "status" });
  const name = element("span", { id: "source", className: "quiet" });
  const action = element("span");
  const stages = element("ol", { id: "stages", ariaLabel: "Stages" });
  const legend = element("p", { id: "legend", className: "quiet", hidden: true }, LEGEND);
  const result = element("div", { id: "result" });
  const heading = element("h3", { hidden: true }, "Candidates and their verdicts");
  const verdicts = element("ol", { id: "verdicts" });
  view.append(element("div", { className: "row" }, title("Job ", status), name, action), stages, legend, result, heading, verdicts);

  function show(job) {
    status.replaceChildren(badge(job.ended ? job.result.status : job.queued ? "queued" : `at ${job.stage}`));
    name.textContent = job.source;
    if (job.ended || !action.firstChild) {
      action.replaceChildren(actionView(job));
    }
    stages.replaceChildren(...stagesView(job));
    verdicts.replaceChildren(...job.verdicts.filter((each) => each.verdict !== "fanned-out").map(verdictView));
    result.replaceChildren(...(job.ended ? resultView(job) : [facts({ "Best so far": job.rule })]));
    [legend.hidden, heading.hidden] = [!stages.firstChild, !verdicts.firstChild];
    return job.ended;
  }

  return follow(() => getJson(`jobs/${encodeURIComponent(id)}`, signal), show, signal, POLL_MILLIS);
}
