import { openTable } from "./table.js";
import { fillIn, Room } from "./war-room.js";

/** A battle as one user sees it from the chat log and the map. Each step waits until the table is quiet again. */
export class Seat extends Room {
  /** The latest card of a kind. */
  card = (kind) => this.page.locator(`.chat-log .${kind}-card`).last();
  dialog = (name) => this.page.locator(`#centuria-${name}`);
  button = (action, within) => within.locator(`[data-centuria-action="${action}"]`).first();

  async press(action, within) {
    await this.button(action, within).click();
    await this.table.settle();
  }

  round() {
    return this.send({ round: {} });
  }

  /** Fills in a dialog's fields, in order. */
  async fill(name, values) {
    await fillIn(this.dialog(name), values);
    await this.table.settle();
  }

  async answer(name, values = {}) {
    await this.fill(name, values);
    await this.dialog(name).locator("button[type=submit]").click();
    await this.table.settle();
  }

  /** Calls one of the ways in that the war room uses. */
  async call(name, ...args) {
    const file = name.startsWith("open") ? "index" : "duels";
    const main = await this.page.evaluate(
      () => performance.getEntriesByType("resource").find(({ name }) => name.endsWith("centuria/src/main.js")).name,
    );
    // As text, because Vitest rewrites an import() in a function.
    await this.page.evaluate(`import("${new URL(`apps/personal/${file}.js`, main)}").then(async (personal) => {
      await personal.${name}(game.modules.get("centuria").api.currentBattle, ...${JSON.stringify(args)});
    })`);
    await this.table.settle();
  }

  /** Puts a PC into the battle, and gives their key. */
  async enrol(name, more) {
    const key = await this.page.evaluate((name) => game.actors.getName(name).uuid, name);
    await this.send({ setHero: { hero: { key, name, player: true }, ...more } });
    return key;
  }

  /** Posts one of the table's damage rolls, and gives its message. */
  async roll(label) {
    await this.page.locator("#chat [data-roll]", { hasText: label }).click();
    await this.table.settle();
    const id = await this.page.evaluate(() => game.messages.contents.at(-1).id);
    return this.page.locator(`.chat-log [data-message-id="${id}"]`);
  }

  messages(kind) {
    const read = (kind) => game.messages.filter((m) => m.flags.centuria?.card === kind).map((m) => m.toObject());
    return this.page.evaluate(read, kind);
  }

  hitPoints(name) {
    return this.page.evaluate((name) => game.actors.getName(name).system.attributes.hp.value, name);
  }

  soldierTokens() {
    return this.page.evaluate(() =>
      game.scenes.active.tokens
        .filter((token) => token.flags.centuria)
        .map(({ id, actor }) => ({ id, hp: actor.system.attributes.hp.value, max: actor.system.attributes.hp.max })),
    );
  }

  /** Another user's seat at the same table. */
  async join(user) {
    const seat = new Seat(this.table, await this.table.join(user));
    await this.table.sidebar("chat", seat.page);
    return seat;
  }
}

/** A new world with this battle, and the GM's chat log on show. */
export async function takeSeat(file, options) {
  const table = await openTable({ canvas: false, ...options });
  const seat = new Seat(table);
  await seat.create({ rules: "5e", ...file });
  await table.sidebar("chat");
  return seat;
}
