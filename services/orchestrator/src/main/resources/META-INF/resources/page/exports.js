// A rule in each of its exported forms, ready to copy.
import { getText } from "./api.js";
import { element, listing } from "./dom.js";

const FORMATS = {
  markdown: "Comment", alive2: "Alive2 proof", patch: "Patch", description: "Pull request", cpp: "C++",
  lit: "Lit test", plugin: "Plugin", file: "Rule file",
};

/** The subject is rule=ID for a stored rule, or job=ID for the rule that a job shows. */
export function exportsView(subject) {
  const text = Object.assign(listing("", "The export"), { id: "export", hidden: true });
  const message = element("span", { id: "export-message", role: "status" });
  const copy = element("button", { id: "copy", className: "primary", disabled: true, onclick: copyText }, "Copy");
  const buttons = Object.entries(FORMATS).map(([format, name]) =>
    element("button", { value: format, ariaPressed: "false", onclick: () => choose(format) }, name));
  let wanted;
  let loading = false;

  /** The server finishes an export even where nobody waits for it, so only one is asked for at a time. */
  async function choose(format) {
    wanted = format;
    buttons.forEach((button) => (button.ariaPressed = String(button.value === format)));
    text.hidden = copy.disabled = true;
    message.textContent = "Writing…";
    if (loading) {
      return;
    }
    loading = true;
    const answer = await getText(`exports/${format}?${subject}`).catch((error) => error);
    loading = false;
    if (wanted !== format) {
      choose(wanted);
    } else if (answer instanceof Error) {
      message.textContent = answer.message;
    } else {
      text.textContent = answer;
      text.hidden = copy.disabled = false;
      message.textContent = "";
    }
  }

  /** Browsers keep the clipboard from pages that are neither local nor served over HTTPS. */
  async function copyText() {
    try {
      await navigator.clipboard.writeText(text.textContent);
      message.textContent = "Copied.";
    } catch {
      getSelection().selectAllChildren(text);
      message.textContent = "The text is selected: press Ctrl+C.";
    }
  }

  return element("section", {}, element("h3", {}, "Export"), element("div", { className: "row" }, buttons, copy, message), text);
}
