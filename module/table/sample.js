import { canvas } from "./canvas/canvas.js";
import { game } from "./core/game.js";
import { ChatMessage } from "./documents/records.js";
import { _ } from "./libraries.js";

const SAMPLE = "the-ford";

const WELCOME = `
  <p><b>Twenty thousand soldiers meet at a ford</b>, and the four PCs stand in the front line.</p>
  <p>1. Click <b>Round</b> in the war room. Any underlined number on its card shows its working.</p>
  <p>2. When the enemy reaches a PC, click <b>Detach</b> on the card, and then <b>Roll attacks</b>.</p>
  <p>3. Roll a <b>Fireball</b> below, and apply it to a unit.</p>
  <p>4. Right-click a PC and choose the magnifying glass, to see the ranks around them.</p>
  <p>For troops of your own, drag an actor from the sidebar onto an army. Undo takes anything back.</p>`;

/**
 * Gives a new world one of the module's sample battles, and opens the war room, through the macro API.
 * A macro that awaits `api.ready` meanwhile waits for the sample too.
 */
export async function showSample() {
  game.settings.register("core", "sampleCreated", { scope: "world", default: false });
  const module = game.modules.get("centuria");
  const { api } = module;

  const ready = api.ready.then(async () => {
    if (!game.user.isActiveGM || game.settings.get("core", "sampleCreated")) return;
    await enlistParty(api, await api.createBattle((await api.sampleBattles())[SAMPLE]));
    await ChatMessage.create({ speaker: { alias: "Practice table" }, content: WELCOME, whisper: [game.user.id] });
    await game.settings.set("core", "sampleCreated", true);
  });
  module.api = Object.create(api, { ready: { value: ready } });
  await Promise.allSettled([ready]);
  module.api = api;

  // If the module could not start, it has told the GM so itself.
  await api.ready.then(() => ready.then(() => game.user.isGM && api.open().then(showParty)), _.noop);
}

/** Puts each PC in a unit at the middle of the front line. @param {any} api @param {any} battle */
async function enlistParty(api, battle) {
  const ours = _.filter(battle.units, { armyId: _.find(battle.view.armies, "friendly").id });
  const front = _.sortBy(ours, [({ y }) => Math.abs(y), ({ x }) => Math.abs(x)]);
  for (const [place, actor] of _.filter(game.actors.contents, "hasPlayerOwner").entries())
    await battle.send({ setHero: { hero: api.heroSheet(actor), unit: front[place].id } });
}

/** Pans the PCs into the space beside the war room. */
function showParty() {
  const party = canvas.ready ? canvas.tokens.placeables : [];
  if (party.length === 0) return;
  const covered = document.querySelector(".application")?.getBoundingClientRect().right ?? 0;
  canvas.pan({ x: _.meanBy(party, "center.x") - covered / 2 / canvas.stage.scale.x });
}
