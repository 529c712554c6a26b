import { currentBattle } from "../../battle/battles.js";
import { guarded } from "../../errors.js";
import { ComparePanel } from "../analysis/compare.js";
import { ForecastPanel } from "../analysis/forecast.js";
import { ACTIONS, REPEATABLE } from "./actions/index.js";
import { armiesContext } from "./context/armies.js";
import { emptyContext, footerContext, headerContext, selectionContext, tabsOf } from "./context/frame.js";
import { heroesContext } from "./context/heroes.js";
import { listenForDrags } from "./drags.js";
import { ICONS } from "./icons.js";
import { MapPanel } from "./map/panel.js";
import { patch, resetControls } from "./patch.js";
import { Scope } from "./scope.js";
import { Survey } from "./survey.js";
import { Unfolding } from "./unfolding.js";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** @param {string} name */
const template = (name) => `modules/centuria/templates/${name}.hbs`;

const PARTIALS = {
  centuriaIconButton: template("war-room/parts/icon-button"),
  centuriaTextButton: template("war-room/parts/text-button"),
  centuriaStrength: template("war-room/parts/strength"),
  centuriaLoss: template("war-room/parts/loss"),
  centuriaOrder: template("war-room/parts/order"),
  centuriaBadges: template("war-room/parts/badges"),
  centuriaPager: template("war-room/parts/pager"),
  centuriaGroup: template("war-room/parts/group"),
  centuriaUnit: template("war-room/parts/unit"),
};

/** @type {Record<string, {template: string, context: (survey: Survey, room: WarRoom) => object}>} */
const TABS = {
  armies: { template: template("war-room/armies"), context: (survey, room) => armiesContext(survey, room.list) },
  map: { template: template("war-room/map"), context: (survey, room) => room.map.context(survey) },
  heroes: { template: template("war-room/heroes"), context: heroesContext },
  forecast: { template: template("analysis/forecast"), context: (survey, room) => room.forecast.context(survey) },
  compare: { template: template("analysis/compare"), context: (survey, room) => room.compare.context(survey) },
};

const REDRAWING_HOOKS = /** @type {const} */ ([
  "centuria.battleChanged",
  "centuria.selectionChanged",
  "centuria.sightChanged",
]);

const HELD_WHILE_BUSY = "[data-action=start], [data-action=round], [data-action=runOn], [data-action=runToEnd]";

/** The window from which a battle is set up and run. Players see in it only what they may. */
export class WarRoom extends HandlebarsApplicationMixin(ApplicationV2) {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "centuria-war-room",
    classes: ["centuria", "war-room"],
    window: { title: "CENTURIA.WarRoom.Title", icon: "fa-solid fa-chess-rook", resizable: true },
    position: {
      width: 560,
      height: Math.clamp(innerHeight - 140, 660, game.user.isGM ? 900 : 660),
      left: 110,
      top: 50,
    },
  };

  /** @override */
  static PARTS = {
    header: { template: template("war-room/header") },
    body: { template: template("war-room/empty") },
    selection: { template: template("war-room/selection") },
    footer: { template: template("war-room/footer") },
  };

  tab = "armies";
  list = new Unfolding();
  map = new MapPanel(this);
  forecast = new ForecastPanel(() => this.redraw());
  compare = new ComparePanel(() => this.redraw());
  /** The battle as it was last drawn. @type {Survey | null} */
  survey = null;

  #busy = false;
  /** @type {string | undefined} */
  #battleId;
  /** @type {Promise<unknown> | undefined} */
  #redrawing;
  /** @type {Map<string, number>} */
  #scrolls = new Map();
  #onBattleChanged = guarded(() => this.redraw());

  /** Whether rounds are being resolved. */
  get busy() {
    return this.#busy;
  }

  set busy(busy) {
    this.#busy = busy;
    this.#showBusy();
  }

  /** Not by a redraw, which would hold up the round that it announces. */
  #showBusy() {
    const state = this.#busy ? "true" : null;
    for (const button of this.parts.footer?.querySelectorAll(HELD_WHILE_BUSY) ?? []) {
      Object.assign(button, { ariaDisabled: state, ariaBusy: state });
    }
    this.parts.header?.querySelector(".resolving")?.toggleAttribute("hidden", !this.#busy);
  }

  /** Draws the parts and throws them away, since fetching and compiling their templates is half of a first opening. */
  async rehearse() {
    await this._preFirstRender();
    if (this.rendered) return;
    const options = { tab: this.tab };
    const drawings = Object.entries(this._configureRenderParts(options)).map(async ([id, part]) =>
      foundry.applications.handlebars.renderTemplate(part.template, await this._preparePartContext(id, {}, options)),
    );
    await Promise.all(drawings);
  }

  /** Draws once for all the changes of this moment. @returns {Promise<unknown>} */
  redraw() {
    this.#redrawing ??= Promise.resolve().then(() => {
      this.#redrawing = undefined;
      return this.render();
    });
    return this.#redrawing;
  }

  /** Each tab keeps its own scroll. @param {string} tab */
  async showTab(tab) {
    const body = this.element.querySelector(".war-body");
    this.#scrolls.set(this.tab, body?.scrollTop ?? 0);
    this.tab = tab;
    await this.redraw();
    body?.scrollTo({ top: this.#scrolls.get(tab) ?? 0 });
  }

  /**
   * @param {string} action
   * @param {HTMLElement} control
   * @param {Event} event
   */
  act(action, control, event) {
    return guarded(() => ACTIONS[action](new Scope(this, control, event)))();
  }

  /**
   * @override
   * @param {PointerEvent} event
   * @param {HTMLElement} control
   */
  _onClickAction(event, control) {
    const action = control.dataset.action ?? "";
    const doubled = event.detail > 1 && !REPEATABLE.has(action);
    // Other modules add controls of their own to a window's header.
    if (!(action in ACTIONS)) return;
    if (event.button === 0 && !doubled && control.ariaDisabled !== "true") this.act(action, control, event);
  }

  /** Looks at the battle once for all the parts. @override @param {any} options */
  _configureRenderParts(options) {
    const battle = currentBattle();
    if (battle?.id !== this.#battleId) this.#turnTo(battle?.id);
    this.survey = battle && new Survey(battle);
    const parts = super._configureRenderParts(options);
    if (!this.survey) return parts;
    if (!tabsOf(this.survey).includes(this.tab)) this.tab = "armies";
    options.tab = this.tab;
    return { ...parts, body: { template: TABS[this.tab].template } };
  }

  /** @param {string | undefined} battleId */
  #turnTo(battleId) {
    this.#battleId = battleId;
    this.tab = "armies";
    this.list = new Unfolding();
    this.compare = new ComparePanel(() => this.redraw());
    this.forecast.forget();
    this.map.fit();
    this.#scrolls.clear();
  }

  /** @override */
  async _preFirstRender() {
    await foundry.applications.handlebars.loadTemplates(PARTIALS);
  }

  /** @override @param {string} part @param {any} _context @param {any} options @returns {Promise<any>} */
  async _preparePartContext(part, _context, options) {
    const survey = this.survey;
    const common = { icons: ICONS, isGM: game.user.isGM };
    if (!survey) return part === "body" ? { ...common, ...(await emptyContext()) } : common;
    const { context } = TABS[options.tab];
    const prepare = { header: headerContext, selection: selectionContext, footer: footerContext }[part] ?? context;
    return { ...common, hasBattle: true, ...prepare(survey, this) };
  }

  /** @override @param {Record<string, HTMLElement>} parts @param {HTMLElement} content @param {any} options */
  _replaceHTML(parts, content, options) {
    if (options.isFirstRender) {
      super._replaceHTML(parts, content, options);
      return resetControls(content);
    }
    for (const [id, part] of Object.entries(parts)) {
      patch(/** @type {Element} */ (content.querySelector(`[data-application-part="${id}"]`)), part);
    }
  }

  /** @override */
  async _onFirstRender() {
    for (const hook of REDRAWING_HOOKS) Hooks.on(hook, this.#onBattleChanged);
    this.#listen("change", "change");
    this.#listen("input", "input");
    this.#listen("contextmenu", "menu");
    // Outside a form, Foundry takes Tab for going from token to token.
    this.element.addEventListener("keydown", (event) => event.key === "Tab" && event.stopPropagation());
    listenForDrags(this);
    this.map.gestures.listen();
    // A change may have come while the window was loading.
    if (currentBattle()?.rev !== this.survey?.rev) this.#onBattleChanged();
  }

  /**
   * Runs the action that a `data-<attribute>` names.
   * @param {string} type
   * @param {string} attribute
   */
  #listen(type, attribute) {
    this.element.addEventListener(type, async (event) => {
      const control = /** @type {HTMLElement} */ (event.target).closest(`[data-${attribute}]`);
      if (!control) return;
      event.preventDefault();
      await this.act(control.getAttribute(`data-${attribute}`) ?? "", /** @type {HTMLElement} */ (control), event);
      if (type === "change") this.#onBattleChanged();
    });
  }

  /** @override */
  async _onRender() {
    this.#showBusy();
    this.map.checkScale();
  }

  /** @override */
  _onPosition() {
    this.map.checkScale();
  }

  /** @override */
  _onClose() {
    for (const hook of REDRAWING_HOOKS) Hooks.off(hook, this.#onBattleChanged);
    this.forecast.cancel();
  }
}

export const warRoom = new WarRoom();
