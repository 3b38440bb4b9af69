// A rule in each of its exported forms, ready to copy.
import { getText } from "./api.js";
import { element, listing } from "./dom.js";

const FORMATS = { markdown: "Comment", alive2: "Alive2 proof", cpp: "C++", lit: "Lit test", plugin: "Plugin", file: "Rule file" };

export function exportsView(id) {
  const text = Object.assign(listing("", "The export"), { id: "export", hidden: true });
  const message = element("span", { id: "export-message", role: "status" });
  const copy = element("button", { id: "copy", className: "primary", disabled: true, onclick: copyText }, "Copy");
  const buttons = Object.entries(FORMATS).map(([format, name]) =>
    element("button", { value: format, ariaPressed: "false", onclick: () => show(format) }, name));
  let loading = new AbortController();

  async function show(format) {
    loading.abort();
    const { signal } = (loading = new AbortController());
    buttons.forEach((button) => (button.ariaPressed = String(button.value === format)));
    text.hidden = copy.disabled = true;
    message.textContent = "Writing…";
    try {
      text.textContent = await getText(format === "file" ? `rules/${id}/file` : `exports/${format}?rule=${id}`, signal);
      text.hidden = copy.disabled = false;
      message.textContent = "";
    } catch (error) {
      if (!signal.aborted) {
        message.textContent = error.message;
      }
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
