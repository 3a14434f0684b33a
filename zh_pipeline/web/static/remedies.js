// Options that few inputs need. Each appears once a refusal has named it.
import { element } from "./dom.js";
import { saying } from "./words.js";

const KINDS = ["text", "subtitles", "jsonl", "conllu"];

export class Remedies {
  constructor() {
    const kinds = KINDS.map((kind) => element("option", {}, kind));
    this.fields = [
      element("select", { name: "input_format" }, saying("option", "automatic", { value: "" }), kinds),
      element("input", { name: "column", size: 10 }),
    ];
    this.labels = this.fields.map((field) =>
      element("label", { hidden: "" }, saying("span", field.name), field),
    );
  }

  offer(refusal) {
    for (const field of this.fields) {
      if (refusal.includes(field.name)) field.parentElement.hidden = false;
    }
  }

  clear() {
    for (const field of this.fields) {
      field.value = "";
      field.parentElement.hidden = true;
    }
  }
}
