/**
 * What Centuria takes for granted about Foundry's chat, windows and canvas.
 *
 * @import { Checks } from "../check.js"
 */
import { ACTIONS } from "../../apps/war-room/actions/index.js";
import { openWarRoom } from "../../apps/war-room/index.js";
import { isV14 } from "../../foundry/version.js";
import { activeTool, chooseTool } from "../../scene/map/controls.js";
import { coveredBy, layOnScene } from "../../scene/map/index.js";
import { scaleOn } from "../../scene/map/scale.js";
import { battleLayer, shownField } from "../../scene/map/stage.js";
import { plain } from "../../text.js";
import { expectHook, expectSame, expectSoon, needed, Skipped } from "../check.js";
import { created, FLAGS, GRID, IDS, NAME } from "../scratch.js";

const MARKUP = `<details><summary>${NAME}</summary><dl><dt>a</dt></dl><table><tbody><tr><td>b</td></tr></tbody></table>
  <button type="button" data-probe="1" aria-label="c" style="--army: red; width: 50%" hidden>d</button></details>`;
const KEPT = ["details dl", "table td", "button[data-probe][aria-label][hidden]", '[style*="--army"][style*="width"]'];
const STYLE_VARIABLES = ["--color-text-primary", "--color-text-subtle", "--font-size-13", "--input-height"];

/** @param {string} content @param {object} [more] @returns {Promise<[ChatMessage, HTMLElement]>} */
async function whisperToSelf(content, more) {
  const _id = foundry.utils.randomID();
  const data = { _id, content, whisper: [game.user.id], flags: FLAGS, ...more };
  const create = () => ChatMessage.implementation.create(data, { keepId: true });
  const [message, element] = await expectHook("renderChatMessageHTML", ({ id }) => id === _id, create);
  return [message, element];
}

/** @type {Checks} */
export const INTERFACE = {
  async markup() {
    const [, element] = await whisperToSelf(MARKUP);
    expectSame(
      "stripped",
      KEPT.filter((kept) => !element.querySelector(`.message-content ${kept}`)),
      [],
    );
  },

  async names() {
    const [, element] = await whisperToSelf(plain(`@UUID[Actor.${IDS.hero}] [[1d20]] <img src=x>`));
    expectSame("links, rolls and images", element.querySelectorAll(".message-content :is(a, img)").length, 0);
  },

  async speaker({ soldiers }) {
    const [token] = needed(soldiers);
    const [message] = await whisperToSelf(NAME, { speaker: ChatMessage.getSpeaker({ token }) });
    expectSame("message.speakerActor.uuid", message.speakerActor?.uuid, token.actor?.uuid);
  },

  async templates() {
    const path = "modules/centuria/templates/selftest/probe.hbs";
    const template = await foundry.applications.handlebars.getTemplate(path);
    const form = Object.assign(document.createElement("form"), { innerHTML: template({}) });
    expectSame("Handlebars.partials", path in Handlebars.partials, true);
    const { object } = new foundry.applications.ux.FormDataExtended(form);
    expectSame("FormDataExtended", [object.blank, object.ticked, object.off], [null, true, undefined]);
    expectSame("foundry.applications.instances", foundry.applications.instances.has("centuria-self-test"), true);
  },

  async warRoom(scratch) {
    const [battle, unit] = [needed(scratch.battle), needed(scratch.unit)];
    const wasOpen = foundry.applications.instances.get("centuria-war-room")?.rendered;
    const room = await openWarRoom();
    try {
      const army = () => room.element.querySelector(`section[data-army="${battle.unit(unit).armyId}"]`);
      // A GM who left it on another tab has no armies on show.
      if (wasOpen && !army()) throw new Skipped("roomInUse");
      await battle.send({ editArmy: { army: battle.unit(unit).armyId, name: IDS.soldier } });
      await expectSoon("the army's new name is shown", () => army()?.textContent?.includes(IDS.soldier), true);
      const row = army()?.querySelector(".group-row");
      expectSame(".group-row is styled", Boolean(row && getComputedStyle(row).display !== "block"), true);
      const style = getComputedStyle(room.element);
      const unset = STYLE_VARIABLES.filter((name) => !style.getPropertyValue(name));
      expectSame("unset style variables", unset, []);
      const taken = Object.keys(room.options.actions).filter((action) => action in ACTIONS);
      expectSame("actions that Foundry keeps for itself", taken, []);
    } finally {
      if (!wasOpen) await room.close();
    }
  },

  async miniatures(scratch) {
    const [battle, scene] = [needed(scratch.battle), needed(scratch.scene)];
    await layOnScene(battle, scene);
    if (!canvas.ready) throw new Skipped("noCanvas");
    await scene.view();
    const drawn = () => shownField()?.ranks.container.children.filter(({ worldVisible }) => worldVisible).length;
    await expectSoon("armies drawn", () => canvas.scene === scene && drawn(), battle.view.armies.length);
    const point = { ...scene.dimensions.sceneRect, elevation: 0 };
    expectSame("typeof testVisibility()", typeof canvas.visibility?.testVisibility(point, { tolerance: 0 }), "boolean");
  },

  async controls() {
    if (!canvas.ready) throw new Skipped("noCanvas");
    try {
      await chooseTool("order");
      await expectSoon("[activeTool(), layer.active]", () => [activeTool(), battleLayer().active], ["order", true]);
    } finally {
      canvas.tokens?.activate();
    }
    await expectSoon("[activeTool(), layer.active]", () => [activeTool(), battleLayer().active], [null, false]);
  },

  async hud({ hero }) {
    const token = needed(hero).object;
    if (!token) throw new Skipped("noCanvas");
    const [hud, element] = await expectHook(
      "renderTokenHUD",
      () => true,
      () => /** @type {any} */ (canvas.tokens).hud.bind(token),
    );
    expectSame("hud.document.id", hud.document.id, token.id);
    const columns = ["left", "right"].map((side) =>
      Boolean(element.querySelector(`.col.${side} [data-centuria-action]`)),
    );
    await hud.close();
    expectSame(".col.left, .col.right", columns, [true, true]);
  },

  async spellArea(scratch) {
    const [battle, scene, unit] = [needed(scratch.battle), needed(scratch.scene), needed(scratch.unit)];
    const { x, y } = needed(scaleOn(battle.view, scene)).toScene(battle.unit(unit));
    const [type, data] = isV14()
      ? ["Region", { name: NAME, shapes: [{ type: "circle", x, y, radius: 4 * GRID }] }]
      : ["MeasuredTemplate", { t: "circle", x, y, distance: 20 }];
    const place = () => scene.createEmbeddedDocuments(/** @type {"Region"} */ (type), [/** @type {any} */ (data)]);
    const [area] = await expectHook(`create${type}`, ({ parent }) => parent === scene, place);
    // A 20 ft burst covers half of a century's ground.
    const covered = coveredBy(battle, area).find((covered) => covered.unit === unit)?.soldiers ?? 0;
    expectSame("tenths covered", Math.round((10 * covered) / battle.unit(unit).inRanks), 5);
  },

  async region(scratch) {
    const [battle, scene, unit] = [needed(scratch.battle), needed(scratch.scene), needed(scratch.unit)];
    const { x, y } = needed(scaleOn(battle.view, scene)).toScene(battle.unit(unit));
    /** @param {number} side */
    const square = (side) => ({ type: "rectangle", x: x - side / 2, y: y - side / 2, width: side, height: side });
    const data = { name: NAME, shapes: [square(10 * GRID), { ...square(6 * GRID), hole: true }] };
    const region = created((await scene.createEmbeddedDocuments("Region", [/** @type {any} */ (data)]))?.[0]);
    const covered = coveredBy(battle, /** @type {any} */ (region)).find((covered) => covered.unit === unit)?.soldiers;
    expectSame("soldiers round the hole", covered, Math.round(0.64 * battle.unit(unit).inRanks));
  },
};
