/** What a GM waits for at the table. */
import { setTimeout as sleep } from "node:timers/promises";
import { openWorld, timeInModule } from "../browser.js";
import { agree, median } from "../measure.js";
import { articleBattle, sample } from "../product.js";
import { duration, size, under } from "../row.js";

/** @import { BattleFile } from "../../../module/src/engine/types.js" */

const GREAT_BATTLE = "hundred-thousand";
/** The module fetches the war room's scripts five seconds after the world is ready. */
const PREFETCH_MS = 6000;

/**
 * @template T
 * @param {number} count
 * @param {() => Promise<T>} work
 */
async function repeat(count, work) {
  const results = [];
  while (results.length < count) results.push(await work());
  return results;
}

async function openGreatBattle() {
  const world = await openWorld(sample(GREAT_BATTLE));
  await world.run("openWarRoom");
  await world.page.evaluate("ui.sidebar.changeTab('chat')");
  return world;
}

/** By a GM who has looked at the war room for a few seconds. */
async function firstRound() {
  const world = await openGreatBattle();
  await sleep(PREFETCH_MS);
  const ms = await world.run("pressRound");
  await world.close();
  return ms;
}

export async function* round() {
  const world = await openGreatBattle();
  const press = async () => ({ ms: await world.run("pressRound"), writes: await world.settle() });
  const rounds = await repeat(21, press);
  const profiled = 5;
  const inModule = await timeInModule(world.page, () => repeat(profiled, press));
  const memory = await world.run("wasmBytes");
  await world.close();

  yield under("Round button to card, 100,000 a side", median(rounds.map(({ ms }) => ms)), 16);
  yield { work: "All of that round's script, with the war room's redraw", ours: duration(inModule / profiled) };
  const most = (/** @type {string} */ type) =>
    Math.max(...rounds.map(({ writes }) => writes.filter((write) => write.type === type).length));
  const [states, messages] = [most("JournalEntry"), most("ChatMessage")];
  const holds = states === 1 && messages === 1 && rounds.every(({ writes }) => writes.length === 2);
  yield { work: "Its state writes and messages", ours: `${states} and ${messages}`, target: "1 and 1", holds };
  const sent = rounds.map(({ writes }) => writes.reduce((total, { bytes }) => total + bytes, 0));
  yield under(`The most sent for one of ${rounds.length} rounds`, Math.max(...sent), 100e3, size);
  yield under("WASM memory after them", memory, 64e6, size);
  const first = await repeat(3, firstRound);
  yield under("Round button to card, the first after a page load", median(first), 16);
}

export async function* detach() {
  const count = 24;
  // Pikes reach from a second rank, so that this many have room around one PC.
  const armies = ["pikeman", "swordsman"].map((name) => ({ name, troops: [{ profile: name, soldiers: 10_000 }] }));
  const world = await openWorld({ distance: 0, armies });
  const tries = await repeat(7, async () => {
    const { ms, tokens } = await world.run("detachAndUndo", count);
    agree("the soldiers detached", tokens, count);
    await world.settle();
    return ms;
  });
  await world.close();
  yield under(`${count} soldiers detached, 10,000 a side`, median(tries), 50);
}

export async function* startUp() {
  const world = await openWorld(sample(GREAT_BATTLE));
  const address = world.page.url();
  await world.page.close();
  const tries = await repeat(3, async () => {
    // A new tab has compiled nothing. It is taken to the table's origin first, so that the profiler stays with it.
    const tab = await world.page.context().newPage();
    await tab.goto(new URL("host.json", address).href);
    const ms = await timeInModule(tab, async () => {
      await tab.goto(address);
      await tab.evaluate("import('./main.js').then(() => game.modules.get('centuria').api.ready)");
    });
    await tab.close();
    return ms;
  });
  await world.close();
  yield under("Start-up with 100,000 a side stored, main thread", median(tries), 50);
}

export async function* warRoom() {
  const world = await openWorld(articleBattle(100_000));
  await sleep(PREFETCH_MS);
  const ms = await world.run("openWarRoom");
  await world.close();
  yield under("First opening of the war room, 2,000 units", ms, 200);
}

/** 100 units in a block that fits on the screen. @returns {BattleFile} */
function parade() {
  const { profiles, armies } = articleBattle(5000);
  const place = (/** @type {number} */ index) => ({ x: 55 * ((index % 13) - 6), y: 55 * Math.floor(index / 13) - 190 });
  const troops = (/** @type {string} */ profile, /** @type {number} */ first) =>
    Array.from({ length: 50 }, (_, index) => ({ profile, soldiers: 100, at: place(first + index) }));
  return { profiles, armies: armies.map(({ name }, side) => ({ name, troops: troops(name, 50 * side) })) };
}

export async function* miniatures() {
  const [zoom, frames] = [0.9, 31];
  const world = await openWorld(parade(), { canvas: true });
  await world.run("visit", "The Open Plain");
  await world.settle();
  const empty = median((await world.run("pan", zoom, frames)).times);
  await world.run("layBattle");
  const { times, soldiers } = await world.run("pan", zoom, frames);
  await world.close();
  agree("the miniatures on screen", soldiers, 10_000);
  const row = under("Script that 10,000 miniatures add to a frame of a pan", median(times) - empty, 4);
  yield { ...row, baseline: `${duration(empty)}, the empty scene` };
}

export async function* sheet() {
  const times = [];
  for (const system of ["dnd5e", "pf2e", "D35E", "pf1"]) {
    const world = await openWorld(null, { system });
    times.push(...(await world.run("readSheets")));
    await world.close();
  }
  yield under(`Reading the slowest of ${times.length} sheets in four game systems`, Math.max(...times), 5);
}
