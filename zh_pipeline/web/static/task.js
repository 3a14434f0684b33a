// One task's form, and what happens when it is sent.
import { element } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { Remedies } from "./remedies.js";
import { Refusal, call, download, formatsOf, snapshot, warningsOf } from "./requests.js";
import { Side } from "./side.js";
import { saying } from "./words.js";

const LABELS = { conllu: "CoNLL-U", table: "TXT", text: "TXT", moses: "Moses" };

export class Task {
  /** `draw` turns one document of the API's `view` format into elements. */
  constructor(name, draw) {
    this.name = name;
    this.draw = draw;
    this.section = document.querySelector(`[data-task="${name}"]`);
    this.form = this.section.querySelector("form");
    this.sides = [...this.form.querySelectorAll("[data-side]")].map((side) => new Side(side, name));
    this.status = element("div", { class: "status", role: "status" });
    this.result = element("div", { class: "result", hidden: "" });
    this.section.append(this.status, this.result);

    const examples = Object.entries(EXAMPLES[name]).map(([key, example]) =>
      saying("button", key, { type: "button", class: "chip", onclick: () => this.show(example) }),
    );
    const controls = this.form.querySelector(".controls");
    controls.prepend(saying("button", `${name}Run`, { type: "submit", class: "primary" }));
    this.remedies = new Remedies();
    controls.append(...this.remedies.labels);
    controls.append(element("div", { class: "examples" }, saying("span", "examples"), examples));
    this.form.addEventListener("change", ({ target }) => {
      if (target.matches("select, [type=checkbox]")) this.run();
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.run();
    });
    this.form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.run();
    });
    this.form.addEventListener("upload", () => this.uploaded());
  }

  open() {
    const isUntouched = !this.latest && this.sides.every((side) => side.isEmpty);
    if (isUntouched) this.show(Object.values(EXAMPLES[this.name])[0]);
  }

  show(example) {
    this.remedies.clear();
    for (const [name, value] of Object.entries(example)) {
      const side = this.sides.find((side) => side.name === name);
      if (side) side.showExample(value);
      else this.form.elements[name].value = value;
    }
    this.run();
  }

  uploaded() {
    this.remedies.clear();
    for (const side of this.sides) if (side.isExample) side.box.value = "";
    if (this.sides.some((side) => side.isEmpty)) this.reset(); // its other half may follow
    else this.run();
  }

  reset(...message) {
    this.latest?.abort();
    this.result.hidden = true;
    this.tell(false, ...message);
  }

  async run() {
    if (this.sides[0].isEmpty) return this.reset(saying("span", "empty"));
    this.latest?.abort();
    const { signal } = (this.latest = new AbortController());
    const request = snapshot(this.form, this.sides);
    this.result.setAttribute("aria-busy", "true");
    await this.attempt(async () => {
      const response = await call(this.name, request, "view", signal);
      const view = await response.json();
      const downloads = await this.downloads(request, view);
      signal.throwIfAborted();
      this.result.replaceChildren(
        element("div", { class: "bar" }, saying("span", `${this.name}Hint`, { class: "hint" }), downloads),
        ...this.contents(view),
      );
      this.result.hidden = false;
      this.result.removeAttribute("aria-busy");
      return warningsOf(response);
    });
    if (!signal.aborted && this.result.hasAttribute("aria-busy")) this.result.hidden = true;
  }

  contents({ documents, shortened }) {
    const parts = shortened ? [saying("p", "shortened", { class: "notice" })] : [];
    for (const shown of documents) {
      if (documents.length > 1) parts.push(element("h2", {}, String(shown.id)));
      if (shown.items.length) parts.push(...this.draw(shown));
      else if (!shortened) parts.push(saying("p", "nothing"));
    }
    return documents.length ? parts : [...parts, saying("p", "nothing")];
  }

  async downloads(request, view) {
    const button = (task, format) => ({
      type: "button",
      class: "chip",
      onclick: () => this.attempt(() => download(task, request, format)),
    });
    const isTimed = view.documents.some((shown) => shown.is_timed);
    const formats = (await formatsOf(this.name)).filter((format) => isTimed || format !== "srt");
    const buttons = formats.map((format) =>
      element("button", button(this.name, format), LABELS[format] ?? format.toUpperCase()),
    );
    if (this.name === "align") buttons.push(saying("button", "glossary", button("glossary", "xlsx")));
    return element("div", { class: "downloads" }, saying("span", "download"), buttons);
  }

  async attempt(work) {
    this.tell(false, saying("span", "working"));
    try {
      const warnings = await work();
      this.tell(false, ...warnings.map((text) => element("p", { class: "notice", lang: "en" }, text)));
    } catch (error) {
      if (error instanceof Refusal) {
        this.tell(true, saying("span", "failed"), error.message);
        this.remedies.offer(error.message);
      } else if (error.name !== "AbortError") this.tell(true, saying("span", "unreachable"));
    }
  }

  tell(failed, ...message) {
    this.status.classList.toggle("failed", failed);
    this.status.replaceChildren(...message);
  }
}
