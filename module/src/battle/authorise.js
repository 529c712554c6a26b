/**
 * What a player may ask for: orders to the wings that they command and, if a setting allows, their own PC's blows,
 * spells and healing. Without that setting those go to the GM as a card in the chat.
 *
 * @import { Command, GiveOrder, HeroSheet } from "../engine/types.js"
 * @import { Store } from "./store.js"
 * @import { Request } from "./writer.js"
 */
import { isRecord, refusal } from "../errors.js";
import { setting } from "../settings.js";
import { heroActor, heroSheet } from "./heroes.js";
import { storeById } from "./store.js";

/**
 * @param {Request} asked As it came over the socket.
 * @param {User} sender
 * @returns {Request} What is to be done. It throws if the sender may not ask for that.
 */
export function authorise(asked, sender) {
  if (sender.isGM) return asked;
  const { command } = /** @type {{command?: Command}} */ (asked?.action ?? {});
  if (!isRecord(command)) throw refusal("gmOnly");
  const store = storeById(asked.battle);
  if (!store) throw refusal("noBattle");
  return { battle: store.id, rev: asked.rev, action: { command: allowed(store, command, sender) } };
}

/**
 * The command is built anew, so that nothing rides along with the part that was checked.
 * @param {Store} store
 * @param {Command} command
 * @param {User} sender
 * @returns {Command}
 */
function allowed(store, command, sender) {
  if ("order" in command) return { order: checkedOrder(store, command.order, sender) };
  if (setting("playerActions")) {
    if ("strike" in command) return { strike: { ...command.strike, by: ownHero(command.strike?.by, sender) } };
    if ("blast" in command) return { blast: { ...command.blast, by: ownHero(command.blast?.by, sender) } };
    if ("heal" in command) return { heal: command.heal };
  }
  throw refusal("gmOnly");
}

/**
 * The engine's reader forgives other spellings of a field, so only the fields checked here are passed on.
 * @param {Store} store
 * @param {GiveOrder} given
 * @param {User} sender
 * @returns {GiveOrder}
 */
function checkedOrder(store, given, sender) {
  if (!Array.isArray(given?.units)) throw refusal("noUnits");
  const { units, order, target, hero, destination, fire, direct } = given;
  if (direct) throw refusal("gmOnly");
  const commanded = store.read("view").wings.filter(({ commanders }) => commanders.some((id) => id === sender.id));
  for (const id of units) {
    const { wing } = store.handle.unit(id);
    if (!commanded.some((own) => own.id === wing)) throw refusal("notYourUnits");
  }
  if (target && store.handle.unit(target).hidden) throw refusal("unseenTarget");
  return { units, order, target, hero, destination, fire };
}

/**
 * @param {HeroSheet | null | undefined} claimed
 * @param {User} sender
 */
function ownHero(claimed, sender) {
  const actor = claimed ? heroActor(String(claimed.key)) : sender.character;
  if (!actor?.testUserPermission(sender, "OWNER")) throw refusal("notYourHero");
  return heroSheet(actor);
}
