// npm run screenshots: plays a little of a battle on the practice table, and writes the pictures in docs/images.
/** @import { Locator, Page } from "playwright-core" */
import { mkdir, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import UPNG from "upng-js";
import { buildWasm } from "./lib/build-wasm.js";

const HOST = new URL("../module/tests/support/host.js", import.meta.url);
const IMAGES = new URL("../docs/images/", import.meta.url);
/** A palette makes the files a third of the size. */
const COLOURS = 160;
const MOST_ROUNDS = 10;

const BATTLE = {
  name: "Harrow Field",
  rules: "5e",
  preset: "longBattle",
  distance: 0,
  armies: [
    { name: "The Free Cities", colour: "#3b82c4", friendly: true },
    { name: "The Red Horde", colour: "#d1495b" },
  ],
};
/** The army, actor, headcount and name of each wing. */
const WINGS = [
  [1, "Spearman", 5500, "Shield Wall"],
  [1, "Veteran", 2500, "Old Guard"],
  [1, "Archer", 2000, "Bowmen"],
  [2, "Raider", 7000, "Warbands"],
  [2, "Beastman", 2700, "Wild Hunt"],
  [2, "Ogre", 300, "Ogres"],
];

/**
 * Musters the armies, and puts the Fighter in the middle of the front line. It runs in the page.
 * @param {{file: object, wings: any[][]}} plan
 */
async function muster({ file, wings }) {
  const { api } = /** @type {any} */ (game.modules.get("centuria"));
  const battle = await api.createBattle(file);
  const compendium = /** @type {any} */ (game.packs.contents[0]).index;
  for (const [army, name, soldiers, wing] of wings) {
    const actor = [...game.actors, ...compendium].find((actor) => actor.name === name).uuid;
    /** @type {{id: number}[]} */
    const units = await battle.muster({ army, actor, soldiers });
    await battle.send({ formWing: { name: wing, units: units.map(({ id }) => id) } });
  }
  /** @type {import("../module/src/engine/types.js").UnitView[]} */
  const ours = battle.units.filter((/** @type {{wing: number}} */ { wing }) => wing === 1);
  const [front] = ours.sort((one, other) => one.y - other.y || Math.abs(one.x) - Math.abs(other.x));
  await battle.send({ setHero: { hero: api.heroSheet(game.actors.getName("Fighter")), unit: front.id } });
}

/** Stands the party in the open, behind the Fighter, and looks at them. It runs in the page. */
async function placeParty() {
  const places = { Fighter: [2400, 1500], Cleric: [2200, 1800], Wizard: [2400, 1900], Rogue: [2700, 1800] };
  for (const [name, [x, y]] of Object.entries(places)) await canvas.scene?.tokens.getName(name)?.update({ x, y });
  canvas.pan({ x: 1830, y: 1560, scale: 0.54 });
}

/** A sample with ground to fight over, some rounds in. It runs in the page. */
async function openFord() {
  const { api } = /** @type {any} */ (game.modules.get("centuria"));
  const battle = await api.createBattle((await api.sampleBattles())["the-ford"]);
  for (let round = 0; round < 4; round++) await battle.round();
}

parseArgs({});
buildWasm();
await mkdir(IMAGES, { recursive: true });
const host = await (await import(HOST.href)).startHost();
try {
  await play(await host.open({ viewport: { width: 1600, height: 900 } }));
} finally {
  await host.close();
}

/** @param {any} table */
async function play(table) {
  /** @type {Page} */
  const page = await table.join("gm");
  const room = page.locator("#centuria-war-room");
  const card = page.locator(".chat-log .round-card").last();

  /** @param {Locator} within @param {string} selector */
  async function click(within, selector) {
    await within.locator(selector).first().click();
    await table.settle();
  }

  /** @param {string} name @param {Page | Locator} subject */
  async function shoot(name, subject) {
    // Away from any tooltip, and long enough for the miniatures to take their places.
    await page.mouse.move(1590, 5);
    await page.waitForTimeout(1500);
    const image = UPNG.decode(new Uint8Array(await subject.screenshot()).buffer);
    const small = Buffer.from(UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, COLOURS));
    await writeFile(new URL(`${name}.png`, IMAGES), small);
    console.log(`docs/images/${name}.png, ${Math.round(small.length / 1000)} kB`);
  }

  /** @param {string} name */
  async function shootDialog(name) {
    const dialog = page.locator(`#centuria-${name}`);
    await shoot(name, dialog);
    await click(dialog, "[data-action=close]");
  }

  await page.evaluate(muster, { file: BATTLE, wings: WINGS });
  await page.evaluate(placeParty);
  await page.keyboard.press("Shift+B");
  await click(room, ".troop-type");
  await shootDialog("editor");

  const detach = "[data-centuria-action=detach]";
  for (let round = 0; round < MOST_ROUNDS && !(await card.locator(detach).first().isVisible()); round++)
    await click(room, "[data-action=round]");
  await click(card, "[data-centuria-action=armyWorking]");
  await shootDialog("working");
  await click(card, "[data-centuria-action=detachDialog]");
  await shootDialog("detach");

  await click(card, detach);
  await table.clickCanvas("Fighter", { button: "right" });
  await click(page.locator("#token-hud"), "[data-centuria-action=bringHere]");
  await shoot("hero", page);

  await page.evaluate(openFord);
  await table.settle();
  await click(room, "[data-tab=map]");
  await shoot("map", room);
  await click(room, "[data-tab=forecast]");
  await room.getByText("rolled battles").waitFor();
  await shoot("forecast", room);
}
