/**
 * A small battle from start to finish, through the same code as a real one.
 *
 * @import { Checks } from "../check.js"
 */

import { createBattle } from "../../battle/battles.js";
import { ready } from "../../battle/index.js";
import { onLevel } from "../../foundry/levels.js";
import { standInData } from "../../scene/soldier-actors.js";
import { combatantOf, combatOn, newCombat } from "../../scene/tracker.js";
import { currentAdapter } from "../../systems/index.js";
import { expectHook, expectSame, expectSoon, needed, Skipped } from "../check.js";
import { created, GRID, IDS, NAME, PROFILE } from "../scratch.js";

const SIDE = 30 * GRID;
const DETACHED = 3;
const WOUND = 3;

/** @param {string} _id */
async function createActor(_id) {
  const data = { ...standInData(PROFILE), _id, name: NAME, ownership: { default: 0 } };
  return created(await Actor.implementation.create(/** @type {any} */ (data), { keepId: true }));
}

/** @param {TokenDocument} token */
export const hitPoints = (token) => currentAdapter().hitPoints(token.actor);

/** @param {TokenDocument} token @param {number} amount */
const strike = (token, amount) => currentAdapter().applyDamage(token, [[{ amount, type: "slashing" }]], []);

/** @type {Checks} */
export const PLAY = {
  engine: () => ready,

  async scene(scratch) {
    const grid = { type: CONST.GRID_TYPES.SQUARE, size: GRID, distance: 5, units: "ft" };
    const data = { _id: IDS.scene, name: NAME, width: SIDE, height: SIDE, grid, navigation: false, active: false };
    const scene = created(await Scene.implementation.create(data, { keepId: true }));
    scratch.scene = scene;
    expectSame("scene.id", scene.id, IDS.scene);
    const { x, y } = scene.dimensions.sceneRect;
    const place = { x: x + SIDE / 2, y: y + SIDE / 2, actorLink: true, ...onLevel(scene, null) };
    const token = await (await createActor(IDS.hero)).getTokenDocument(place, { parent: scene });
    const [hero] = (await scene.createEmbeddedDocuments("Token", [token.toObject()])) ?? [];
    scratch.hero = created(hero);
  },

  async sheet(scratch) {
    scratch.actor = await createActor(IDS.soldier);
    expectSame("actor.id", scratch.actor.id, IDS.soldier);
    if (currentAdapter().id === "generic") throw new Skipped("noReader");
    // Some game systems work out a new actor's totals a moment later.
    const read = () => currentAdapter().read(scratch.actor).profile;
    await expectSoon("profile.ac", () => read().ac, PROFILE.ac);
    expectSame("profile.melee[0].bonus", read().melee?.[0]?.bonus, PROFILE.melee?.[0].bonus);
  },

  async unit(scratch) {
    const actor = needed(scratch.actor);
    const armies = [{ name: "A", friendly: true, troops: [{ profile: "test", soldiers: 100 }] }, { name: "B" }];
    const file = { name: NAME, rules: currentAdapter().rules, distance: 0, options: { morale: false }, armies };
    const battle = await createBattle({ ...file, profiles: { test: PROFILE } });
    scratch.battle = battle;
    // The rest of the test needs a unit even where the sheet cannot be read.
    const { profile, warnings } = currentAdapter().read(actor);
    const whole = warnings.some(({ kind }) => kind === "missing") ? PROFILE : { ...PROFILE, ...profile };
    const source = JSON.stringify({ actorUuid: actor.uuid });
    await battle.send({ muster: { army: 2, profile: whole, source, soldiers: 100 } });
    expectSame(
      "units.inRanks",
      battle.units.map(({ inRanks }) => inRanks),
      [100, 100],
    );
    scratch.unit = battle.units[1].id;
  },

  async round({ battle, unit }) {
    needed(unit);
    await needed(battle).round();
    expectSame("view.round", battle?.view.round, 1);
    expectSame(
      "units.dead > 0",
      battle?.units.some(({ dead }) => dead > 0),
      true,
    );
  },

  async card({ battle }) {
    const message = game.messages.get(needed(battle?.view.reportId));
    expectSame("message.flags.centuria.card", message?.flags.centuria?.card, "round");
    const update = () => message?.update({ flags: { centuria: { selfTest: true } } });
    const [, element] = await expectHook("renderChatMessageHTML", (shown) => shown === message, update);
    const undo = '.message-content [data-centuria-action="undo"]';
    await expectSoon(undo, () => Boolean(element.querySelector(undo)), true);
  },

  async detach(scratch) {
    const [battle, unit, target, scene] = [
      needed(scratch.battle),
      needed(scratch.unit),
      needed(scratch.hero),
      needed(scratch.scene),
    ];
    const combat = await newCombat(scene);
    // Were it another, the soldiers would join a combat of the GM's.
    expectSame("combatOn(scene).id", combatOn(scene)?.id, combat.id);
    const tokens = await battle.detach({ unit, target, count: DETACHED });
    expectSame("tokens.length", tokens.length, DETACHED);
    scratch.soldiers = tokens;
    for (const [index, { id, hp, roll, initiative }] of battle.view.soldiers.entries()) {
      expectSame("token.actorLink", tokens[index].actorLink, false);
      expectSame("hitPoints(token)", hitPoints(tokens[index]), { value: hp, max: roll.baseHp });
      expectSame("combatant.initiative", combatantOf(id)?.initiative, initiative);
    }
  },

  async wound({ battle, soldiers }) {
    const [token] = needed(soldiers);
    const left = hitPoints(token).value - WOUND;
    const isHis = (/** @type {Actor} */ actor) => actor.token === token;
    await expectHook("updateActor", isHis, () => strike(token, WOUND));
    await expectSoon("hitPoints(token).value", () => hitPoints(token).value, left);
    await expectSoon("soldier.hp", () => battle?.view.soldiers.find(({ id }) => id === token.id)?.hp, left);
  },

  async kill(scratch) {
    const [battle, unit, [token]] = [needed(scratch.battle), needed(scratch.unit), needed(scratch.soldiers)];
    const { dead } = battle.unit(unit);
    await strike(token, hitPoints(token).value);
    await expectSoon("unit.dead", () => battle.unit(unit).dead, dead + 1);
    await expectSoon("scene.tokens.size", () => scratch.scene?.tokens.size, DETACHED + 2);
    await expectSoon("combatantOf(body)", () => Boolean(combatantOf(token.id)), false);
    scratch.fallen = token;
  },

  async undo(scratch) {
    const [battle, unit, token] = [needed(scratch.battle), needed(scratch.unit), needed(scratch.fallen)];
    const { dead } = battle.unit(unit);
    await battle.undo();
    await expectSoon("hitPoints(token).value > 0", () => hitPoints(token).value > 0, true);
    await expectSoon(
      "actor.statuses.has(DEFEATED)",
      () => token.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED),
      false,
    );
    await expectSoon("scene.tokens.size", () => scratch.scene?.tokens.size, DETACHED + 1);
    expectSame("combatantOf(token)", Boolean(combatantOf(token.id)), true);
    expectSame("unit.dead", battle.unit(unit).dead, dead - 1);
  },

  async forecast({ battle, unit }) {
    needed(unit);
    expectSame("forecast.runs", (await needed(battle).forecast({ runs: 4 })).runs, 4);
  },
};
