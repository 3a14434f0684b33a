// Phrase pairs side by side, under the two sentences that they came from.
import { element } from "./dom.js";

export function drawPhrases({ items, lang, language }) {
  return items.map((match) => drawMatch(match, [lang, language]));
}

function drawMatch({ texts, pairs }, langs) {
  const sentences = langs.map((lang, side) => element("div", { lang }, texts[side]));
  const mark = (spans) =>
    sentences.forEach((sentence, side) => sentence.replaceChildren(...marked(texts[side], spans?.[side])));
  const rows = pairs.map(({ texts: phrases, spans, score }) => {
    const [show, hide] = [() => mark(spans), () => mark()];
    return element(
      "div",
      { class: "pair", tabindex: 0, onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide },
      langs.map((lang, side) => element("div", { lang }, phrases[side])),
      element("span", { class: "score" }, score.toFixed(2)),
    );
  });
  return element("div", { class: "phrases" }, element("div", { class: "pair context" }, sentences), rows);
}

function marked(text, span) {
  if (!span) return [text];
  const characters = [...text]; // offsets count code points
  const part = (...bounds) => characters.slice(...bounds).join("");
  return [part(0, span[0]), element("mark", {}, part(...span)), part(span[1])];
}
