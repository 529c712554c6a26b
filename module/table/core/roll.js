import { _ } from "../libraries.js";
import { refuse } from "./strict.js";

/** Sums of dice and numbers, which is all that the table's game systems roll. */
export class Roll {
  /** @type {number | undefined} */
  total;

  /** @param {string} formula @param {object} [data] @param {object} [options] */
  constructor(formula, data = {}, options = {}) {
    this.formula = formula;
    this.data = data;
    this.options = options;
  }

  async evaluate() {
    const terms = this.formula.replace(/\[[^\]]*\]|\s/g, "").split(/(?=[+-])/);
    this.total = _.sumBy(terms, (term) => {
      const [, sign, count, faces] = term.match(/^([+-]?)(\d*)(?:d(\d+))?$/) ?? refuse(`the dice term "${term}"`);
      const value = faces ? _.sum(_.times(Number(count || 1), () => _.random(1, Number(faces)))) : Number(count);
      return sign === "-" ? -value : value;
    });
    return this;
  }
}
