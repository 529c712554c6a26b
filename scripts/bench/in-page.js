/**
 * Stopwatches that run in the practice table's page. This file can import nothing.
 *
 * @import { Battle } from "../../module/src/battle/battle.js"
 * @import { BattleFile } from "../../module/src/engine/types.js"
 */

/** @returns {typeof import("../../module/src/api.js").api} */
const api = () => /** @type {any} */ (game.modules.get("centuria")).api;
const battle = () => /** @type {Battle} */ (api().currentBattle);
const nextFrame = () => new Promise(requestAnimationFrame);

/** @param {string} path Of a file in the module's `src`. */
function fromModule(path) {
  const main = performance.getEntriesByType("resource").find(({ name }) => name.endsWith("centuria/src/main.js"));
  return import(new URL(path, main?.name).href);
}

/**
 * Times some work, less the waits from the sending of each write until its answer arrives.
 * @param {() => Promise<unknown>} work
 */
async function lessLatency(work) {
  const table = Reflect.get(globalThis, "practiceTable");
  const [{ write }, { callAll }] = [table, Hooks];
  let waited = 0;
  /** @type {{hook: string, since: number} | null} */
  let waiting = null;
  table.write = (/** @type {{action: string, type: string}} */ operation, /** @type {unknown} */ send) => {
    const written = write(operation, send);
    waiting = { hook: operation.action + operation.type, since: performance.now() };
    return written;
  };
  Reflect.set(Hooks, "callAll", (/** @type {string} */ hook, /** @type {unknown[]} */ ...args) => {
    if (hook === waiting?.hook) {
      waited += performance.now() - waiting.since;
      waiting = null;
    }
    return Reflect.apply(callAll, Hooks, [hook, ...args]);
  });
  const start = performance.now();
  await work();
  const ms = performance.now() - start - waited;
  table.write = write;
  Reflect.set(Hooks, "callAll", callAll);
  return ms;
}

/** @param {BattleFile} file */
export async function createBattle(file) {
  await api().createBattle(file);
}

/** @param {number} runs */
export async function forecast(runs) {
  await battle().forecast({ runs });
}

/** Until the window has been laid out and painted. */
export async function openWarRoom() {
  const start = performance.now();
  await api().open();
  await nextFrame();
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}

/** From a click on the war room's Round button until the card is in the chat log. */
export function pressRound() {
  const button = /** @type {HTMLElement} */ (document.querySelector("#centuria-war-room [data-action=round]"));
  const log = /** @type {HTMLElement} */ (document.querySelector(".chat-log"));
  const cards = () => log.querySelectorAll(".round-card").length;
  const before = cards();
  const { promise: posted, resolve } = Promise.withResolvers();
  const observer = new MutationObserver(() => cards() > before && resolve(observer.disconnect()));
  observer.observe(log, { childList: true, subtree: true });
  return lessLatency(() => {
    button.click();
    return posted;
  });
}

/** @param {number} count */
export async function detachAndUndo(count) {
  const target = /** @type {TokenDocument} */ (game.scenes.active?.tokens.getName("Fighter"));
  const unit = battle().units[0].id;
  let tokens = 0;
  const ms = await lessLatency(async () => {
    tokens = (await battle().detach({ unit, target, count })).length;
  });
  await battle().undo();
  return { ms, tokens };
}

export async function wasmBytes() {
  const { engine } = await fromModule("engine/index.js");
  const { memory } = await engine().default();
  return /** @type {number} */ (memory.buffer.byteLength);
}

/** The mean time to read each actor of the world. */
export async function readSheets() {
  const reads = 20;
  const times = [];
  for (const actor of game.actors.contents) {
    const start = performance.now();
    for (let read = 0; read < reads; read++) await api().readActor(actor);
    times.push((performance.now() - start) / reads);
  }
  return times;
}

/** @returns {import("../../module/src/scene/map/draw/battlefield.js").Battlefield | undefined} */
const field = () => Reflect.get(canvas, "centuria").field;

/** @param {string} name */
export async function visit(name) {
  await game.scenes.getName(name)?.activate();
}

export async function layBattle() {
  await battle().send({ showOnScene: { scene: String(canvas.scene?.id) } });
  while (!field()) await nextFrame();
}

/**
 * Pans the canvas a little with each frame.
 * @param {number} scale
 * @param {number} frames
 * @returns The script time of each frame, PIXI's included, and the soldiers on screen as figures.
 */
export async function pan(scale, frames) {
  const app = /** @type {PIXI.Application} */ (canvas.app);
  const { width, height } = /** @type {NonNullable<typeof canvas.dimensions>} */ (canvas.dimensions);
  app.ticker.stop();
  const times = [];
  for (let frame = 0; frame < frames; frame++) {
    await nextFrame();
    canvas.pan({ x: width / 2 + frame, y: height / 2, scale });
    const start = performance.now();
    field()?.update();
    app.render();
    times.push(performance.now() - start);
  }
  const shown = [...(field()?.pieces.values() ?? [])].filter(({ detail }) => detail === "figures");
  return { times, soldiers: shown.reduce((total, { unit }) => total + unit.inRanks, 0) };
}
