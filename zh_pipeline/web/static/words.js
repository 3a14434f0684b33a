// Everything that the page says, in Traditional Chinese and in English.
import { element } from "./dom.js";

const WORDS = {
  otherLanguage: ["English", "中文"],
  parse: ["剖析", "Parse"],
  summarize: ["摘要", "Summarize"],
  align: ["對齊", "Align"],
  phrases: ["詞組對", "Phrases"],
  parseLead: [
    "斷詞、標記詞性與專有名詞，並畫出依存句法樹。繁體、簡體皆可。",
    "Find the words, tags, names and dependency trees of Traditional or Simplified Chinese.",
  ],
  summarizeLead: [
    "從文章、逐字稿或字幕中挑出最重要的句子。",
    "Pick the sentences that carry an article, a transcript or subtitles.",
  ],
  alignLead: [
    "把中文與譯文逐句對齊並連結詞語。也可以只在中文欄上傳一個雙語檔案。",
    "Pair a Chinese text with its translation, down to the words. One bilingual file will do too.",
  ],
  phrasesLead: [
    "從主題相同的中文與越南文文章中，找出互為翻譯的詞組。",
    "Find the phrases that translate each other in Chinese and Vietnamese texts on one subject.",
  ],
  parseRun: ["開始剖析", "Parse"],
  summarizeRun: ["產生摘要", "Summarize"],
  alignRun: ["開始對齊", "Align"],
  phrasesRun: ["找出詞組", "Find phrases"],
  parseHint: ["箭頭由中心語指向依存語；色塊為專有名詞。", "Arrows lead from heads. Names are tinted."],
  summarizeHint: [
    "底色越深越重要；畫底線的句子入選摘要。",
    "Darker sentences matter more. The underlined ones are the summary.",
  ],
  alignHint: [
    "指向詞語可見其對應；點選信心分數可展開連線。",
    "Point at a word to see its counterpart. Open a confidence to see the links.",
  ],
  phrasesHint: ["指向詞組，可見它在句中的位置。", "Point at a pair to see it in its sentences."],
  chinese: ["中文", "Chinese"],
  translation: ["譯文（英文或越南文）", "Translation (English or Vietnamese)"],
  english: ["英文", "English"],
  vietnamese: ["越南文", "Vietnamese"],
  encoding: ["編碼", "Encoding"],
  input_format: ["輸入格式", "Input format"],
  column: ["欄位", "Column"],
  automatic: ["自動", "Automatic"],
  unit: ["單位", "Unit"],
  sentence: ["句子", "Sentence"],
  clause: ["子句", "Clause"],
  paragraph: ["段落", "Paragraph"],
  length: ["長度", "Length"],
  query: ["主題（選填）", "Topic (optional)"],
  keywords: ["關鍵詞", "Keywords"],
  summary: ["摘要", "Summary"],
  fullText: ["全文", "Full text"],
  unaligned: ["未對齊", "unaligned"],
  upload: ["上傳檔案", "Upload a file"],
  remove: ["移除", "Remove"],
  examples: ["範例", "Examples"],
  download: ["下載", "Download"],
  glossary: ["術語表", "Glossary"],
  news: ["新聞", "News"],
  talk: ["口語", "Conversation"],
  simplified: ["簡體", "Simplified"],
  meeting: ["會議", "Meeting"],
  addition: ["譯文有增添", "Added text"],
  working: ["處理中…", "Working…"],
  empty: ["請輸入文字、上傳檔案，或選一個範例。", "Type a text, upload a file, or pick an example."],
  nothing: ["沒有找到結果。", "Nothing was found."],
  failed: ["無法處理：", "That did not work: "],
  unreachable: [
    "連不上伺服器，或檔案已變動。請確認 zh-pipeline serve 仍在執行。",
    "The server did not answer, or the file has changed. Is zh-pipeline serve still running?",
  ],
  shortened: [
    "這裡只顯示開頭的部分，完整結果請下載。",
    "Only the beginning is shown here. A download has everything.",
  ],
  privacy: ["文字只在這台電腦上處理，不會保存。", "Your text is processed on this computer, and is not kept."],
  api: ["API 規格（OpenAPI）", "The API (OpenAPI)"],
};

const preferred = localStorage.getItem("language") ?? navigator.language;
let isChinese = preferred.startsWith("zh");

const say = (key) => WORDS[key][isChinese ? 0 : 1];

/** Make an element whose text follows the page's language. */
export const saying = (tag, key, attributes = {}) =>
  element(tag, { ...attributes, "data-say": key }, say(key));

export function showLanguage() {
  document.documentElement.lang = isChinese ? "zh-Hant" : "en";
  for (const node of document.querySelectorAll("[data-say]")) {
    node.textContent = say(node.dataset.say);
  }
}

export function switchLanguage() {
  isChinese = !isChinese;
  localStorage.setItem("language", isChinese ? "zh" : "en");
  showLanguage();
}
