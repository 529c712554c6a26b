const ENTITIES = new Map([
  ["amp", "&"],
  ["lt", "<"],
  ["gt", ">"],
  ["quot", '"'],
  ["apos", "'"],
  ["#39", "'"],
  ["rsquo", "'"],
  ["ndash", "-"],
  ["mdash", "-"],
]);

/**
 * A description as plain text, one paragraph to a line, in linear time. It is for reading rules, not for making HTML safe.
 * @param {unknown} html
 */
export function htmlToText(html) {
  return String(html ?? "")
    .replace(/\s+/g, " ")
    .replace(/<\/?(?:p|br|hr|li|div|section|tr|h\d)\b[^<>]*>/gi, "\n")
    .replace(/<\/?[a-z][^<>]*>/gi, "")
    .replace(/&(#?\w{1,8});/g, (_, name) => ENTITIES.get(name) ?? " ")
    .replaceAll("’", "'")
    .replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "))
    .trim();
}

const NUMBER_WORDS = [
  "one",
  "two",
  "three",
  "four",
  "five",
  "six",
  "seven",
  "eight",
  "nine",
  "ten",
  "eleven",
  "twelve",
];

/** @param {string} word Such as `three`, `twice` or `3`. */
export function numberFromWord(word) {
  if (/^\d{1,3}$/.test(word)) return Number(word);
  return NUMBER_WORDS.indexOf(word) + 1 || ["once", "twice", "thrice"].indexOf(word) + 1 || undefined;
}
