/** Turns a formula as Foundry's sheets write it into plain dice. */

import { valueAt } from "./data.js";
import { flat, hasDice, withType } from "./terms.js";
import { knownDamageType } from "./vocabulary.js";

/** @import { Term } from "./terms.js" */

/**
 * A system's own formula functions, such as `sizeRoll`. One may return a formula.
 * @typedef {Record<string, (...values: number[]) => number | string>} Functions
 */

const LONGEST_FORMULA = 1000;
const MOST_STEPS = 2000;
const DEEPEST_NESTING = 40;
const TOKEN =
  /\d*\.?\d+|d(?:\d+|%)(?:[a-z]+[<>=]*\d*)*|d(?=\s*[(@])|@[\w.]+(?:-[a-z][\w.]*)*|[a-z][\w.]*|\[[^[\]]*\]|[<>!=]=+|\S/gi;

/** @type {Functions} */
const FUNCTIONS = {
  abs: Math.abs,
  ceil: Math.ceil,
  floor: Math.floor,
  max: Math.max,
  min: Math.min,
  round: Math.round,
  trunc: Math.trunc,
  clamp: (value, low, high) => Math.min(Math.max(value, low), high),
};

/** @type {Map<string, (a: any, b: any) => boolean>} */
export const COMPARISONS = new Map([
  ["<", (a, b) => a < b],
  ["<=", (a, b) => a <= b],
  [">", (a, b) => a > b],
  [">=", (a, b) => a >= b],
  ["==", (a, b) => a === b],
  ["===", (a, b) => a === b],
  ["!=", (a, b) => a !== b],
  ["!==", (a, b) => a !== b],
]);

/** A formula that cannot be made into plain dice. The message is the part that is at fault. */
export class FormulaError extends Error {}

/**
 * @param {string | number | null | undefined} formula Blank gives no terms.
 * @param {object} [data] What `@references` point into. A value may be a formula itself.
 * @param {Functions} [functions]
 * @returns {Term[]}
 * @throws {FormulaError}
 */
export function resolveFormula(formula, data = {}, functions = {}) {
  return new Parser(String(formula ?? ""), {
    data,
    functions: { ...FUNCTIONS, ...functions },
    steps: 0,
    depth: 0,
  }).whole();
}

/**
 * Resolves a formula that has no dice, rounding down.
 * @param {string | number | null | undefined} formula Blank gives 0.
 * @param {object} [data]
 * @param {Functions} [functions]
 * @throws {FormulaError}
 */
export function resolveNumber(formula, data, functions) {
  return Math.floor(numberOf(resolveFormula(formula, data, functions)));
}

/** @param {Term[]} terms */
function numberOf(terms) {
  const dice = terms.find((term) => hasDice([term]));
  if (dice) throw new FormulaError(`${dice.count}d${dice.faces}`);
  return terms.reduce((sum, term) => sum + term.count, 0);
}

/**
 * @param {Term[]} terms
 * @param {number} factor
 */
function scaled(terms, factor) {
  // Twice 1d6 is not 2d6, so dice can only be kept, dropped or subtracted.
  if (![1, 0, -1].includes(factor)) numberOf(terms);
  return terms.map((term) => ({ ...term, count: term.count * factor }));
}

class Parser {
  /**
   * @param {string} text
   * @param {{data: object, functions: Functions, steps: number, depth: number}} context Shared with the formulas that this one refers to.
   */
  constructor(text, context) {
    if (text.length > LONGEST_FORMULA) throw new FormulaError(`${text.slice(0, 20)}…`);
    this.text = text;
    /** @type {string[]} */
    this.tokens = text.match(TOKEN) ?? [];
    this.context = context;
  }

  /** @returns {Term[]} */
  whole() {
    const terms = this.tokens.length ? this.choice() : [];
    if (this.tokens.length) throw new FormulaError(this.tokens[0]);
    if (terms.some((term) => !Number.isFinite(term.count))) throw new FormulaError(this.text);
    return terms;
  }

  /** @param {string[]} options */
  accept(...options) {
    return options.includes(this.tokens[0]) ? this.tokens.shift() : undefined;
  }

  /** @param {string} token */
  expect(token) {
    if (!this.accept(token)) throw new FormulaError(this.tokens[0] ?? this.text);
  }

  /** @returns {Term[]} */
  choice() {
    const condition = this.comparison();
    if (!this.accept("?")) return condition;
    const ifTrue = this.choice();
    this.expect(":");
    const ifFalse = this.choice();
    return numberOf(condition) ? ifTrue : ifFalse;
  }

  comparison() {
    const left = this.sum();
    const compare = COMPARISONS.get(this.tokens[0]);
    if (!compare) return left;
    this.tokens.shift();
    return [flat(Number(compare(numberOf(left), numberOf(this.sum()))))];
  }

  sum() {
    const terms = this.product();
    while (this.tokens[0] === "+" || this.tokens[0] === "-") terms.push(...this.product());
    return terms;
  }

  product() {
    let terms = this.signed();
    for (let sign = this.accept("*", "/"); sign; sign = this.accept("*", "/")) {
      const right = this.signed();
      if (sign === "/") terms = [flat(numberOf(terms) / numberOf(right))];
      else terms = hasDice(right) ? scaled(right, numberOf(terms)) : scaled(terms, numberOf(right));
    }
    return terms;
  }

  signed() {
    let factor = 1;
    for (let sign = this.accept("+", "-"); sign; sign = this.accept("+", "-")) factor *= sign === "-" ? -1 : 1;
    let terms = this.dice();
    while (this.tokens[0]?.startsWith("[") && this.tokens[0].endsWith("]")) {
      const labels = String(this.tokens.shift()).slice(1, -1).split(",");
      terms = withType(terms, labels.map(knownDamageType).find(Boolean));
    }
    return scaled(terms, factor);
  }

  /** @returns {Term[]} */
  dice() {
    const atDie = () => /^d(\d|%|$)/i.test(this.tokens[0] ?? "");
    const before = atDie() ? [flat(1)] : this.atom();
    if (!atDie()) return before;
    const [, digits, modifier] = /^d(\d+|%)?(.*)/i.exec(String(this.tokens.shift())) ?? [];
    const faces = Math.floor(digits ? Number(digits.replace("%", "100")) : numberOf(this.atom()));
    if (!Number.isFinite(faces)) throw new FormulaError(this.text);
    return faces < 1 ? [] : [{ count: Math.floor(numberOf(before)), faces, ...(modifier && { modifier }) }];
  }

  /** @returns {Term[]} */
  atom() {
    const { context } = this;
    if (++context.steps > MOST_STEPS || ++context.depth > DEEPEST_NESTING) throw new FormulaError(this.text);
    const terms = this.value(this.tokens.shift() ?? "");
    context.depth--;
    return terms;
  }

  /**
   * @param {string} token
   * @returns {Term[]}
   */
  value(token) {
    if (/^\.?\d/.test(token)) return [flat(Number(token))];
    if (token.startsWith("@")) return this.reference(token);
    if (token !== "(") return this.call(token);
    const terms = this.choice();
    this.expect(")");
    return terms;
  }

  /** @param {string} token */
  reference(token) {
    const value = valueAt(this.context.data, token.slice(1));
    if (value === undefined || typeof value === "function") throw new FormulaError(token);
    const text = typeof value === "boolean" ? String(Number(value)) : String(value ?? 0);
    if (text.startsWith("[object")) throw new FormulaError(token);
    return new Parser(text, this.context).whole();
  }

  /** @param {string} token */
  call(token) {
    const name = token.replace(/^Math\./, "");
    const { functions } = this.context;
    if (!Object.hasOwn(functions, name)) throw new FormulaError(token || this.text);
    this.expect("(");
    const values = [];
    do values.push(numberOf(this.choice()));
    while (this.accept(","));
    this.expect(")");
    const result = functions[name](...values);
    return typeof result === "number" ? [flat(result)] : new Parser(result, this.context).whole();
  }
}
