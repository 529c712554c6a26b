/**
 * The Forecast tab.
 *
 * @import { Battle } from "../../battle/battle.js"
 * @import { ArmyForecast, Forecast } from "../../engine/types.js"
 * @import { Survey } from "../war-room/survey.js"
 */
import { counted, number, t } from "../../text.js";
import { strengthChart } from "./strength-chart.js";

/** A longer forecast fights this many times the battles of the last, up to the most. */
const [LONGER, MOST_RUNS] = [10, 100_000];
/** The least chance that earns each verdict. @type {[number, string][]} */
const VERDICTS = [
  [0.95, "certain"],
  [0.75, "likely"],
  [0.6, "edge"],
];

export class ForecastPanel {
  #redraw;
  /** @type {{forecast: Forecast, rev: number} | undefined} */
  #last;
  /** @type {{stop: AbortController, runs: number, done: number} | undefined} */
  #running;

  /** @param {() => Promise<unknown>} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** Unless there is a forecast of the battle as it stands, or nothing to foretell. @param {Battle} battle */
  async runIfDue(battle) {
    if (!this.#running && this.#last?.rev !== battle.rev && !obstacle(battle)) await this.run(battle);
  }

  /** @param {Battle} battle @param {{long?: boolean}} [options] */
  async run(battle, { long = false } = {}) {
    this.cancel();
    const runs = long && this.#last ? Math.min(LONGER * this.#last.forecast.runs, MOST_RUNS) : undefined;
    const running = { stop: new AbortController(), runs: 1, done: 0 };
    const { rev } = battle;
    const { signal } = running.stop;
    this.#running = running;
    /** @param {number} done @param {number} runs */
    const onProgress = (done, runs) => {
      Object.assign(running, { done, runs });
      this.#redraw();
    };
    try {
      onProgress(0, 1);
      const forecast = await battle.forecast({ runs, signal, onProgress });
      if (!signal.aborted) this.#last = { forecast, rev };
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (this.#running === running) this.#running = undefined;
      await this.#redraw();
    }
  }

  cancel() {
    this.#running?.stop.abort();
  }

  forget() {
    this.cancel();
    this.#last = undefined;
  }

  /** @param {Survey} survey */
  context(survey) {
    const [last, running] = [this.#last, this.#running];
    const reason = obstacle(survey.battle);
    return {
      obstacle: reason && t(`Analysis.Forecast.${reason}`),
      progress: running && {
        ...running,
        label: t("Analysis.Forecast.Progress", { done: number(running.done) }),
      },
      stale: last && last.rev !== survey.rev,
      forecast: last && !reason && wordForecast(last.forecast, survey),
      chart: strengthChart(survey.view),
    };
  }
}

/** @param {Battle} battle */
function obstacle({ view }) {
  if (view.outcome) return "Over";
  return !view.opposed && "NoEnemy";
}

/** Never "100%" or "0%" for what only nearly always happened. @param {number} chance */
function wordChance(chance) {
  if (chance > 0.99 && chance < 1) return t("Analysis.Forecast.Over99");
  if (chance > 0 && chance < 0.01) return t("Analysis.Forecast.Under1");
  return `${number(Math.round(chance * 100))}%`;
}

/** @param {Forecast} forecast @param {Survey} survey */
function wordForecast({ runs, rounds, undecidedChance, armies }, survey) {
  const present = armies.filter(({ soldiers }) => soldiers > 0);
  const sides = [...Map.groupBy(present, ({ id }) => survey.army(id)?.side).values()].map((allies) => ({
    name: game.i18n.getListFormatter().format(allies.map(({ name }) => name)),
    colour: survey.army(allies[0].id)?.colour,
    chance: allies[0].winChance,
  }));
  const undecided =
    undecidedChance > 0 ? [{ name: t("Analysis.Forecast.Undecided"), colour: undefined, chance: undecidedChance }] : [];
  const [best] = sides.toSorted((one, other) => other.chance - one.chance);
  const verdict =
    undecidedChance > best.chance ? "undecided" : (VERDICTS.find(([least]) => best.chance >= least)?.[1] ?? "close");
  const length = { low: number(rounds.low), high: number(rounds.high) };
  return {
    verdict: t(`Analysis.Forecast.Verdict.${verdict}`, { name: best.name }),
    length: counted(`Analysis.Forecast.${rounds.low === rounds.high ? "SureLength" : "Length"}`, rounds.median, length),
    odds: [...sides, ...undecided].map((side) => ({
      ...side,
      label: wordChance(side.chance),
      width: 100 * side.chance,
    })),
    armies: present.map((army) => wordArmy(army, survey)),
    error: t("Analysis.Forecast.Error", {
      runs: number(runs),
      points: number(Math.max(0.1, ...present.map(({ winError }) => 100 * winError)), 1),
      soldiers: number(Math.ceil(Math.max(...present.map(({ survivors }) => survivors.error)))),
    }),
  };
}

/** @param {ArmyForecast} army @param {Survey} survey */
function wordArmy({ id, name, soldiers, meanSurvivors, survivors, histogram }, survey) {
  const tallest = Math.max(...histogram);
  return {
    id,
    name,
    colour: survey.army(id)?.colour,
    soldiers: number(soldiers),
    mean: t("Analysis.Forecast.Survive", { mean: number(Math.round(meanSurvivors)), soldiers: number(soldiers) }),
    spread: t("Analysis.Forecast.Spread", { low: number(survivors.low), high: number(survivors.high) }),
    bars: histogram.map((share, place) => ({
      height: share > 0 ? Math.max(3, (100 * share) / tallest).toFixed(1) : 0,
      label: t("Analysis.Forecast.Bar", {
        chance: wordChance(share),
        from: number(Math.round((soldiers * place) / histogram.length)),
        to: number(Math.round((soldiers * (place + 1)) / histogram.length)),
      }),
    })),
  };
}
