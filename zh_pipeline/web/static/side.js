// One input: a box to type in, or a file that takes its place.
import { element } from "./dom.js";
import { saying } from "./words.js";

const ENCODINGS = ["UTF-8", "Big5", "GB18030", "UTF-16LE", "Windows-1252"];

export class Side {
  file = null;

  constructor(holder, task) {
    const { side, label, lang } = holder.dataset;
    const id = `${task}-${side}`;
    this.name = side;
    this.box = element("textarea", { id, lang, spellcheck: "false" });
    this.fileName = element("span");
    const remove = saying("button", "remove", { type: "button", class: "quiet" });
    remove.addEventListener("click", () => this.choose(null));
    this.encoding = element(
      "select",
      { name: side === "file" ? "encoding" : "other_encoding" },
      saying("option", "automatic", { value: "" }),
      ENCODINGS.map((name) => element("option", {}, name)),
    );
    const encoding = element("label", {}, saying("span", "encoding"), " ", this.encoding);
    this.card = element("div", { class: "file", hidden: "" }, this.fileName, encoding, remove);

    const picker = element("input", { type: "file", hidden: "" });
    picker.addEventListener("change", () => {
      this.choose(picker.files[0]);
      picker.value = ""; // or the same file could not be chosen again
    });
    const upload = saying("button", "upload", { type: "button", class: "quiet" });
    upload.addEventListener("click", () => picker.click());
    holder.addEventListener("dragover", (event) => {
      if (event.dataTransfer.types.includes("Files")) event.preventDefault();
    });
    holder.addEventListener("drop", (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      this.choose(event.dataTransfer.files[0]);
    });
    const caption = element("div", { class: "caption" }, saying("label", label, { for: id }), upload);
    holder.append(caption, picker, this.box, this.card);
  }

  /** Whether the box still holds an example, which the user's own file is not meant to meet. */
  get isExample() {
    return !this.file && this.box.value === this.example;
  }

  get isEmpty() {
    return !this.file && !this.box.value.trim();
  }

  showExample(text) {
    this.choose(null);
    this.box.value = this.example = text;
  }

  choose(file) {
    this.file = file ?? null;
    this.fileName.textContent = file?.name ?? "";
    this.encoding.value = "";
    this.box.hidden = Boolean(file);
    this.card.hidden = !file;
    if (file) this.box.dispatchEvent(new Event("upload", { bubbles: true }));
  }
}
