/**
 * The Compare tab: the index card of two types of troop, their balance, and the AC table.
 *
 * @import { Battle } from "../../battle/battle.js"
 * @import { Balance, Figures, IndexCard, KindView, Profile, Rules, TableRow, UnitView } from "../../engine/types.js"
 * @import { Survey } from "../war-room/survey.js"
 */
import { engine } from "../../engine/index.js";
import { balance } from "../../engine/workers.js";
import { showError } from "../../errors.js";
import { number, t } from "../../text.js";
import { vitals } from "../war-room/context/troops.js";

/** @typedef {{kind: KindView, profile: Profile}} Side */

const MEASURES = /** @type {const} */ (["byHits", "byDamage", "byOdds"]);

export class ComparePanel {
  /** The ids of the two types. @type {(number | undefined)[]} */
  #kinds = [];
  /** Finding even odds fights many battles, so the answers are kept until the question changes. */
  #answered = { question: "", answers: {} };
  /** It comes a moment after the other answers. @type {Balance | undefined} */
  #balance;
  /** @type {AbortController | undefined} */
  #balancing;
  #redraw;

  /** @param {() => Promise<unknown>} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {number} place 0 or 1 @param {number} kind */
  choose(place, kind) {
    this.#kinds[place] = kind;
  }

  /** Two types from among these units, or their type and that of their target. @param {Survey} survey @param {UnitView[]} units */
  chooseUnits({ byId }, units) {
    const targets = units.flatMap((unit) => byId.get(unit.orderedTarget ?? unit.target ?? 0) ?? []);
    this.#kinds = [...new Set([...units, ...targets].map((unit) => unit.kind))].slice(0, 2);
  }

  swap() {
    this.#kinds.reverse();
  }

  /** @param {Battle} battle @returns {{name: string, csv: string}} */
  table(battle) {
    const [{ kind, profile }] = this.#sides(battle);
    return { name: kind.name, csv: engine().acTableCsv(battle.view.rules, profile) };
  }

  /** The chosen two, or else the first type and the first of its enemies. @param {Battle} battle @returns {Side[]} */
  #sides({ view, profiles }) {
    const kinds = musteredKinds(view.kinds);
    /** @param {KindView} kind */
    const sideOf = (kind) => view.armies.find(({ id }) => id === kind.army)?.side;
    const first = kinds.find(({ id }) => id === this.#kinds[0]) ?? kinds[0];
    if (!first) return [];
    const second =
      kinds.find(({ id }) => id === this.#kinds[1]) ?? kinds.find((kind) => sideOf(kind) !== sideOf(first)) ?? first;
    return [first, second].flatMap((kind) => {
      const stored = profiles.find(({ id }) => id === kind.profile);
      return stored ? { kind, profile: stored.profile } : [];
    });
  }

  /** @param {Survey} survey */
  context(survey) {
    const { battle, view, armies } = survey;
    const sides = this.#sides(battle);
    if (sides.length < 2) return {};
    this.#kinds = sides.map(({ kind }) => kind.id);
    const twins = sides[0].kind.name === sides[1].kind.name;
    const names = sides.map(({ kind }) => (twins ? `${kind.name} (${survey.army(kind.army)?.name})` : kind.name));
    const question = JSON.stringify([view.rules, view.options, names, sides.map(({ profile }) => profile)]);
    if (question !== this.#answered.question) {
      this.#answered = { question, answers: answer(battle, sides, names) };
      this.#findBalance(view.rules, sides);
    }
    const kinds = Map.groupBy(musteredKinds(view.kinds), (kind) => kind.army);
    return {
      ...this.#answered.answers,
      balancing: !this.#balance,
      balance: MEASURES.map((measure) => ({
        label: t(`Analysis.Balance.${measure}`),
        soldiers: this.#balance ? wordMatch(this.#balance[measure]) : "…",
      })),
      pickers: sides.map(({ kind, profile }, place) => ({
        place,
        label: t(`Analysis.Compare.${place === 0 ? "First" : "Second"}`),
        vitals: vitals(profile),
        armies: armies.map(({ id, name }) => ({
          name,
          kinds: kinds.get(id)?.map(({ id, name }) => ({ id, name, chosen: id === kind.id })),
        })),
      })),
    };
  }

  /** @param {Rules} rules @param {Side[]} sides */
  async #findBalance(rules, [first, second]) {
    this.#balancing?.abort();
    this.#balancing = new AbortController();
    const { signal } = this.#balancing;
    this.#balance = undefined;
    try {
      this.#balance = await balance(rules, first.profile, second.profile, signal);
      await this.#redraw();
    } catch (error) {
      if (!signal.aborted) showError(error);
    }
  }
}

/** @param {number | null | undefined} soldiers */
function wordMatch(soldiers) {
  return soldiers == null ? t("Analysis.Balance.None") : number(soldiers, soldiers < 10 ? 1 : 0);
}

/** @param {KindView[]} kinds */
const musteredKinds = (kinds) =>
  kinds.filter(({ count }) => count.mustered > 0).sort((one, other) => one.id - other.id);

const TENTHS = new Intl.NumberFormat(game.i18n.lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
/** Always with its decimal, so that columns line up. @param {number} value */
const figure = (value) => TENTHS.format(value);

/** @param {Figures} figures */
const wordFigures = ({ hits, criticals, damage, casualties = 0 }) => ({
  hits: figure(hits),
  criticals: figure(criticals),
  damage: figure(damage),
  casualties: figure(casualties),
});

/** @param {TableRow} row */
const wordRow = ({ ac, standing, moving }) => ({ ac, standing: wordFigures(standing), moving: wordFigures(moving) });

/** @param {Battle} battle @param {Side[]} sides @param {string[]} names */
function answer({ view: { rules, options } }, [first, second], names) {
  const card = engine().indexCard(rules, options, first.profile, second.profile);
  const named = { first: names[0], second: names[1] };
  return {
    ...named,
    card: [card.first, card.second].map((row, place) => ({ name: names[place], ...wordRow(row) })),
    ...wordTactics(card, named),
    table: engine()
      .acTable(rules, first.profile)
      .map((row) => ({ ...wordRow(row), faced: row.ac === card.first.ac })),
  };
}

/** @param {IndexCard} card @param {{first: string, second: string}} named */
function wordTactics({ tactics, bestForFirst, bestForSecond }, named) {
  return {
    tactics: tactics.map(({ tactic, firstDamage, secondDamage, firstFells, secondFells }) => ({
      name: t(`Analysis.Tactic.${tactic}`, named),
      sides: [
        { fells: figure(firstFells), damage: number(firstDamage, 0), best: tactic === bestForFirst },
        { fells: figure(secondFells), damage: number(secondDamage, 0), best: tactic === bestForSecond },
      ],
    })),
    advice: [
      { tactic: bestForFirst, own: "firstSkirmishes", name: named.first, enemy: named.second },
      { tactic: bestForSecond, own: "secondSkirmishes", name: named.second, enemy: named.first },
    ].map(({ tactic, own, ...values }) =>
      t(`Analysis.Advice.${tactic === "stand" ? "stand" : tactic === own ? "skirmish" : "pursue"}`, values),
    ),
  };
}
