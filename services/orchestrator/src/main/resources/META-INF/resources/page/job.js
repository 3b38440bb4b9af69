// A job as it runs: its stage, each candidate's verdict, and at last its result.
import { getJson } from "./api.js";
import { element, facts, listing, report, title } from "./dom.js";
import { describeCosts, ruleView } from "./rule.js";

const POLL_MILLIS = 250;
const OUTAGE_MILLIS = 2000;
const GOOD = ["accepted", "confirmed", "generalized"];
const BAD = ["invalid", "vacuous", "malformed", "refuted", "faulted", "failed"];

const pause = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

function badge(word) {
  const tone = GOOD.includes(word) ? "good" : BAD.includes(word) ? "bad" : "plain";
  return element("span", { className: `badge ${tone}` }, word.replaceAll("-", " "));
}

const describeInputs = (inputs) => Object.entries(inputs).map(([name, value]) => `${name} = ${value}`).join(", ");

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

function stagesView({ trail, stage, ended }) {
  const changed = new Set(trail.filter((step) => step.change).map((step) => step.stage));
  return [...new Set([...trail.map((step) => step.stage), stage])].map((name) => element("li",
    { className: changed.has(name) ? "good" : "", ariaCurrent: !ended && name === stage ? "step" : null },
    changed.has(name) ? `✓ ${name}` : name));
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

function resultView({ result, instance, verdicts }) {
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
    ? ruleView(result.rule, instance, refutedWidths(verdicts, result.rule))
    : listing(instance, "The instance");
  return [remarks, body];
}

/** The job, or nothing while the server or its database is away. */
async function poll(id, signal) {
  try {
    const job = await getJson(`jobs/${encodeURIComponent(id)}`, signal);
    report(null);
    return job;
  } catch (error) {
    if (signal.aborted || error.status < 500) {
      throw error;
    }
    report(new Error(`No answer (${error.message}). Trying again.`));
    return pause(OUTAGE_MILLIS);
  }
}

export async function followJob(view, signal, id) {
  const status = element("span", { id: "status", role: "status" });
  const stages = element("ol", { id: "stages", ariaLabel: "Stages" });
  const result = element("div", { id: "result" });
  const verdicts = element("ol", { id: "verdicts" });
  view.append(title("Job ", status), stages, result, element("h3", {}, "Candidates and their verdicts"), verdicts);
  for (let shown = "", ended = false; !ended; await pause(POLL_MILLIS)) {
    const job = await poll(id, signal);
    if (job && JSON.stringify(job) !== shown) {
      [shown, ended] = [JSON.stringify(job), job.ended];
      status.replaceChildren(badge(ended ? job.result.status : `at ${job.stage}`));
      stages.replaceChildren(...stagesView(job));
      verdicts.replaceChildren(...job.verdicts.filter((each) => each.verdict !== "fanned-out").map(verdictView));
      result.replaceChildren(...(ended ? resultView(job) : [facts({ "Best so far": job.rule })]));
    }
  }
}
