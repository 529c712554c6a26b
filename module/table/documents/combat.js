import { CONFIG, game } from "../core/game.js";
import { Hooks } from "../core/hooks.js";
import { _ } from "../libraries.js";
import { Document } from "./document.js";
import { worldCollections } from "./registry.js";

/** @import { Data } from "../core/utils.js" */

export class Combatant extends Document {
  static documentName = "Combatant";
  static fields = {
    name: "",
    img: null,
    actorId: null,
    tokenId: null,
    sceneId: null,
    initiative: null,
    hidden: false,
    defeated: false,
  };

  get combat() {
    return this.parent;
  }

  get token() {
    return worldCollections.Scene.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token?.actor ?? worldCollections.Actor.get(this.actorId) ?? null;
  }

  get name() {
    return this._source.name || this.token?.name || this.actor?.name || "Unknown Participant";
  }

  get img() {
    return this._source.img ?? this.token?.texture.src ?? this.actor?.img;
  }

  get isDefeated() {
    return this.defeated || Boolean(this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED));
  }

  get visible() {
    return !this.hidden || this.isOwner;
  }

  /** @param {Data} user */
  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  /** @param {Data} data */
  _validate({ initiative }) {
    if (initiative !== null && !Number.isFinite(initiative)) throw new Error(`Bad initiative: ${initiative}`);
  }
}

export class Combat extends Document {
  static documentName = "Combat";
  static embedded = { combatants: "Combatant" };
  static fields = { scene: null, active: false, round: 0, turn: null };

  turns = this.#sorted();

  get scene() {
    return worldCollections.Scene.get(this._source.scene) ?? null;
  }

  get started() {
    return this.round > 0;
  }

  /** @returns {Combatant | undefined} */
  get combatant() {
    return this.turns[this.turn];
  }

  get current() {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  /** @returns {Combatant[]} */
  #sorted() {
    return _.sortBy(this.combatants.contents, [({ initiative }) => -(initiative ?? -Infinity), "id"]);
  }

  /** @param {Data} changes */
  updateSource(changes) {
    this.previous = this.current;
    super.updateSource(changes);
  }

  /**
   * When the order changes, `turn` follows whoever was acting, or else the next who is left, and no hook says so.
   */
  _onChangeEmbedded() {
    const queue = this.combatant ? this.turns.slice(this.turn) : [];
    this.turns = this.#sorted();
    if (queue.length === 0) return;
    const acting = queue.find(({ id }) => this.combatants.has(id));
    super.updateSource({ turn: acting ? this.turns.indexOf(acting) : 0 });
  }

  /** A player may end their own turn. @param {Data} user @param {string} action @param {Data} changes */
  canUserModify(user, action, changes) {
    if (user.isGM || action !== "update") return user.isGM;
    return (
      _.isEmpty(_.omit(changes, "_id", "round", "turn")) && Boolean(this.combatant?.testUserPermission(user, "OWNER"))
    );
  }

  /** @param {string | Data} token */
  getCombatantsByToken(token) {
    return this.combatants.filter(
      (/** @type {Data} */ { tokenId }) => tokenId === (_.isString(token) ? token : token.id),
    );
  }

  /** @param {string} hook @param {{round: number, turn: number | null}} place @param {number} direction */
  async #goTo(hook, place, direction) {
    Hooks.callAll(hook, this, place, { direction });
    await this.update(place, { direction });
    return this;
  }

  startCombat() {
    return this.#goTo("combatStart", { round: 1, turn: 0 }, 1);
  }

  nextRound() {
    return this.#goTo("combatRound", { round: this.round + 1, turn: this.turns.length ? 0 : null }, 1);
  }

  previousRound() {
    const turn = this.round > 1 ? this.turns.length - 1 : null;
    return this.#goTo("combatRound", { round: Math.max(this.round - 1, 0), turn }, -1);
  }

  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    if (!this.started || turn >= this.turns.length) return this.nextRound();
    return this.#goTo("combatTurn", { round: this.round, turn }, 1);
  }

  previousTurn() {
    return this.turn ? this.#goTo("combatTurn", { round: this.round, turn: this.turn - 1 }, -1) : this.previousRound();
  }

  /** Everyone without an initiative gets a plain d20. */
  async rollAll() {
    const waiting = this.turns.filter(({ initiative }) => initiative === null);
    await this.updateEmbeddedDocuments(
      "Combatant",
      waiting.map(({ id }) => ({ _id: id, initiative: _.random(1, 20) })),
    );
    return this;
  }

  async activate() {
    const rivals = game.combats.filter((/** @type {Data} */ { scene }) => scene === this.scene);
    return Combat.updateDocuments(rivals.map((/** @type {Data} */ { id }) => ({ _id: id, active: id === this.id })));
  }
}

Hooks.on("updateCombat", (/** @type {Combat} */ combat, /** @type {Data} */ _changes, /** @type {Data} */ options) => {
  if (options.turnEvents === false || _.isEqual(combat.previous, combat.current)) return;
  Hooks.callAll("combatTurnChange", combat, combat.previous, combat.current);
});

// The client that deletes tokens goes on to delete their combatants, without being awaited.
Hooks.on("deleteToken", (/** @type {Data} */ token, /** @type {Data} */ _options, /** @type {string} */ userId) => {
  if (userId !== game.user.id) return;
  orphans.push(token.id);
  if (orphans.length === 1) queueMicrotask(removeOrphans);
});

/** @type {string[]} */
const orphans = [];

function removeOrphans() {
  const tokenIds = orphans.splice(0);
  for (const combat of game.combats) {
    const ids = tokenIds.flatMap((id) => _.map(combat.getCombatantsByToken(id), "id"));
    combat.deleteEmbeddedDocuments("Combatant", ids).catch(console.warn);
  }
}
