/**
 * What Centuria takes for granted about Foundry's documents, and could not find written down.
 *
 * @import { Checks } from "../check.js"
 */
import { emit, listen } from "../../battle/socket.js";
import { SPACES } from "../../engine/constants.js";
import { onLevel } from "../../foundry/levels.js";
import { groundsAround } from "../../scene/ground.js";
import { enter, newCombat } from "../../scene/tracker.js";
import { wallTest } from "../../scene/walls.js";
import { currentAdapter } from "../../systems/index.js";
import { expectHook, expectSame, expectSoon, hearing, needed, pause, Skipped } from "../check.js";
import { created, FLAGS, GRID, IDS, NAME } from "../scratch.js";
import { hitPoints } from "./play.js";

const ECHO_MS = 300;

/** @param {JournalEntry} entry @param {object} probe */
const write = (entry, probe) => entry.update(/** @type {object} */ ({ flags: { centuria: { probe } } }));

/** @param {JournalEntry} entry */
const read = (entry) => Reflect.get(entry.flags, "centuria")?.probe;

/** A token that is no part of the battle, in a corner of the scene. @param {Scene} scene @param {Actor} actor @param {number} row */
async function spareToken(scene, actor, row) {
  const { x, y } = scene.dimensions.sceneRect;
  const place = { x: x + GRID, y: y + row * GRID, actorLink: false, ...onLevel(scene, null) };
  const data = (await actor.getTokenDocument(place, { parent: scene })).toObject();
  const token = created((await scene.createEmbeddedDocuments("Token", [data], currentAdapter().createOptions))?.[0]);
  await currentAdapter().settleToken?.(token, { value: 20, max: 20 });
  return token;
}

/** @type {Checks} */
export const DOCUMENTS = {
  async flags(scratch) {
    const entry = created(await JournalEntry.implementation.create({ _id: IDS.entry, name: NAME }, { keepId: true }));
    scratch.entry = entry;
    expectSame("entry.ownership.default", entry.ownership.default, CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE);
    await write(entry, { slots: { 0: "a", 1: "b" }, list: [1, 2, 3], card: "x" });
    await write(entry, { slots: { 1: "c" }, list: [4], card: null });
    const { slots, list, card } = read(entry);
    expectSame("flags", [slots, list, card], [{ 0: "a", 1: "c" }, [4], null]);
  },

  async veto({ entry }) {
    const vetoing = (/** @type {JournalEntry} */ updated) => updated !== entry;
    await hearing("preUpdateJournalEntry", vetoing, async () => {
      expectSame("await entry.update()", await write(needed(entry), { vetoed: true }), undefined);
    });
  },

  async echo() {
    let echoes = 0;
    const mark = foundry.utils.randomID();
    listen("selfTestEcho", (message) => (echoes += Number(message.mark === mark)));
    emit("selfTestEcho", { mark });
    await pause(ECHO_MS);
    expectSame("echoes", echoes, 0);
  },

  async player({ entry }) {
    const player = game.users.find(({ active, isGM }) => active && !isGM);
    if (!player) throw new Skipped("noPlayer");
    const data = { content: NAME, whisper: [game.user.id], flags: FLAGS };
    const whisper = created(await ChatMessage.implementation.create(data));
    const mark = foundry.utils.randomID();
    /** @type {object | undefined} */
    let answer;
    listen(
      "selfTestAnswer",
      ({ asker, mark, seesWhisper }, { id }) => (answer = { from: id, asker, mark, seesWhisper }),
    );
    await write(needed(entry), { mark });
    emit("selfTestAsk", { to: player.id, entry: entry?.id, whisper: whisper.id });
    await expectSoon("answer", () => answer, { from: player.id, asker: game.user.id, mark, seesWhisper: false });
  },

  async delta({ scene, actor }) {
    const token = await spareToken(needed(scene), needed(actor), 1);
    const before = currentAdapter().hitPoints(actor);
    await token.update(currentAdapter().tokenData(actor, { value: 7, max: 19 }));
    await expectSoon("hitPoints(token)", () => hitPoints(token), { value: 7, max: 19 });
    expectSame("hitPoints(token.baseActor)", currentAdapter().hitPoints(token.baseActor), before);
  },

  async status({ scene, actor }) {
    const token = await spareToken(needed(scene), needed(actor), 3);
    const isHis = (/** @type {ActiveEffect} */ { parent }) => Reflect.get(parent ?? {}, "token") === token;
    for (const [hook, active] of /** @type {const} */ ([
      ["createActiveEffect", true],
      ["deleteActiveEffect", false],
    ])) {
      await expectHook(hook, isHis, () =>
        token.actor?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, { active, overlay: true }),
      );
    }
  },

  async walls(scratch) {
    const scene = needed(scratch.scene);
    const token = await spareToken(scene, needed(scratch.actor), 6);
    const { x, y } = token._source;
    const c = /** @type {[number, number, number, number]} */ ([x + GRID, y - GRID, x + GRID, y + 2 * GRID]);
    const wall = created((await scene.createEmbeddedDocuments("Wall", [{ c }]))?.[0]);
    const [from, to] = [0.5, 1.5].map((across) => ({ x: x + across * GRID, y: y + GRID / 2 }));
    const isBlocked = () => wallTest(scene, null, scene.dimensions.sceneRect)(from, to);
    expectSame("blocked by a wall", isBlocked(), true);
    await token.move({ x: x + GRID, y, action: "displace" });
    expectSame("token._source.x", token._source.x, x + GRID);
    await wall.update(/** @type {object} */ ({ door: 1, ds: 1 }));
    expectSame("blocked by an open door", isBlocked(), false);
  },

  async sizes({ scene, actor, battle, unit }) {
    const token = await spareToken(needed(scene), needed(actor), 12);
    const { x, y, elevation } = token._source;
    const large = { x, y, elevation, width: 2, height: 2 };
    expectSame("token.getSize()", token.getSize(large), { width: 2 * GRID, height: 2 * GRID });
    expectSame("token.getOccupiedGridSpaceOffsets().length", token.getOccupiedGridSpaceOffsets(large).length, 4);
    const snapped = token.getSnappedPosition({ ...large, x: large.x + 10 });
    expectSame("token.getSnappedPosition().x", snapped.x, large.x);
    const [{ spots }] = groundsAround([token], SPACES[needed(battle).unit(needed(unit)).size]);
    expectSame("free squares", spots.filter(({ rank }) => rank === 1).length, 8);
  },

  async tracker(scratch) {
    const [scene, actor] = [needed(scratch.scene), needed(scratch.actor)];
    const tokens = [
      await spareToken(scene, actor, 20),
      await spareToken(scene, actor, 22),
      await spareToken(scene, actor, 24),
    ];
    const [first, second, third] = tokens.map(({ id }, index) => ({
      tokenId: id,
      sceneId: scene.id,
      initiative: 30 - index,
    }));
    const combat = await newCombat(scene, IDS.combat);
    await enter(combat, [second, third]);
    const isIt = (/** @type {Combat} */ changed) => changed === combat;
    await expectHook("combatTurnChange", isIt, () => combat.startCombat());
    const [, prior] = await expectHook("combatTurnChange", isIt, () => combat.nextTurn());
    expectSame("prior.round", prior.round, 1);
    await enter(combat, [first]);
    expectSame("combat.combatant.tokenId", combat.combatant?.tokenId, third.tokenId);
    const [deleted] = await expectHook("deleteCombat", isIt, () => combat.delete());
    expectSame("combat.combatants.size", deleted.combatants.size, 3);
  },
};
