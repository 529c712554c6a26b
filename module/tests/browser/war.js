import { openTable } from "../support/table.js";

export const GENERATIONS = [13, 14];

const soldier = (name) => ({ name, ac: 16, hitDice: "7d10+28", melee: [{ name: "Sword", bonus: 3, damage: "1d8" }] });

/** Two armies in contact, which lose a few soldiers a round and never break. */
export function battleFile({ soldiers = 200, ...changes } = {}) {
  return {
    name: "The ford",
    rules: "5e",
    distance: 0,
    options: { morale: false },
    profiles: { raider: soldier("Raider"), guard: soldier("Guard") },
    armies: [
      { name: "Red", troops: [{ profile: "raider", soldiers }] },
      { name: "Blue", troops: [{ profile: "guard", soldiers }] },
    ],
    ...changes,
  };
}

/** Short names for the tests' own scripts. It runs in the page, and looks only at documents and the macro API. */
function install() {
  const hp = (token) => foundry.utils.getProperty(token.actor.system, token.bar1.attribute).value;
  const war = {
    hp,
    get api() {
      return game.modules.get("centuria").api;
    },
    get battle() {
      return war.api.currentBattle;
    },
    get scene() {
      return game.scenes.getName("The Ruined Farm");
    },
    get tokens() {
      return game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => token.flags.centuria));
    },
    get living() {
      return war.tokens.filter((token) => hp(token) > 0 && !token.actor.statuses.has("dead"));
    },
    get combatants() {
      return game.combats.contents.flatMap((combat) => combat.combatants.contents);
    },
    get cards() {
      return game.messages.filter((message) => message.id === message.flags.centuria?.reportId);
    },
    pc: (name = "Fighter") => war.scene.tokens.getName(name),
    detach: (count, name, unit = 1) => war.battle.detach({ unit, target: war.pc(name), count }),
    setHp: (token, value) => token.actor.update({ [`system.${token.bar1.attribute}.value`]: value }),
    refusalOf: (promise) =>
      promise.then(
        () => "accepted",
        (error) => error.refusal?.code ?? error.message,
      ),

    tally() {
      const sum = (field) => war.battle.units.reduce((total, unit) => total + unit[field], 0);
      return {
        round: war.battle.view.round,
        detached: sum("detached"),
        dead: sum("dead"),
        living: war.living.length,
        bodies: war.tokens.length - war.living.length,
        combatants: war.combatants.filter((combatant) => !combatant.actor?.hasPlayerOwner).length,
        cards: war.cards.filter((card) => !card.flags.centuria.undone).length,
      };
    },

    /** Every way in which the tokens, the tracker and the books disagree. */
    audit() {
      const faults = [];
      const ids = (list) => String(list.toSorted());
      for (const { id, mustered, inRanks, detached, dead, fled } of war.battle.units) {
        const tokens = war.living.filter((token) => token.flags.centuria.unitId === id).length;
        if (mustered !== inRanks + detached + dead + fled) faults.push(`unit ${id} does not add up`);
        if (tokens !== detached) faults.push(`unit ${id} has ${detached} detached and ${tokens} tokens`);
      }
      const entered = war.combatants.filter((combatant) => !combatant.actor?.hasPlayerOwner);
      if (ids(entered.map(({ tokenId }) => tokenId)) !== ids(war.living.map(({ id }) => id))) {
        faults.push(`${entered.length} combatants are not the ${war.living.length} living tokens`);
      }
      const { round, cards } = war.tally();
      if (round !== cards) faults.push(`${cards} cards for ${round} rounds`);
      if (game.combats.size > 1) faults.push(`${game.combats.size} combats`);
      return faults;
    },
  };
  window.war = war;
}

async function equip(page) {
  await page.addInitScript(install);
  await page.evaluate(install);
  return page;
}

export const join = async (table, user) => equip(await table.join(user));

/** A table with no canvas and, unless `file` is null, a battle. Its pages have the global `war`. */
export async function openWar({ file = battleFile(), ...options } = {}) {
  const table = await openTable({ canvas: false, latency: 2, ...options });
  await equip(table.gm);
  if (file) await table.gm.evaluate((file) => war.api.createBattle(file).then(() => {}), file);
  await table.takeWrites();
  return table;
}

/** Runs a script in a page for its effect, and waits for all that follows from it. */
export async function act(table, script, argument, page = table.gm) {
  await page.evaluate(`Promise.resolve((${script})(${JSON.stringify(argument)})).then(() => {})`);
  await table.settle();
}

export const tally = (page) => page.evaluate(() => war.tally());
export const audit = (page) => page.evaluate(() => war.audit());

/** Such as `["update JournalEntry 1", "create Token 6"]`. */
export async function writes(table, page) {
  const all = await table.takeWrites(page);
  return all.map(({ action, type, count }) => `${action} ${type} ${count}`);
}
