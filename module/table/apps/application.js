import { Hooks } from "../core/hooks.js";
import { i18n } from "../core/i18n.js";
import { probe } from "../core/probe.js";
import { refuse, Strict } from "../core/strict.js";
import { _ } from "../libraries.js";
import { FormDataExtended } from "./form-data.js";
import { createFrame, placeFrame, updateFrame } from "./frame.js";

/** @import { Data } from "../core/utils.js" */

/** `foundry.applications.instances` @type {Map<string, ApplicationV2>} */
export const instances = new Map();

/** These never reach `_onClickAction`. The last two came with Foundry 14. */
const CORE_ACTIONS = ["tab", "toggleControls", "attach", "detach"];

let lastId = 0;
let topLayer = 100;

/** A window, with Foundry's order of rendering steps. */
export class ApplicationV2 extends Strict {
  /** @type {Data} */
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: ["application"],
    tag: "div",
    window: { title: "", icon: "", resizable: false, contentClasses: [] },
    position: { width: "auto", height: "auto" },
    actions: {},
    form: { handler: undefined, closeOnSubmit: false },
  };

  #events = new EventTarget();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {any} */
  #element = null;
  #rendered = false;

  /** @param {Data} options */
  constructor(options = {}) {
    super();
    const layers = this.#ancestry.filter((type) => Object.hasOwn(type, "DEFAULT_OPTIONS")).reverse();
    this.options = Object.freeze(
      _.mergeWith(
        {},
        ..._.map(layers, "DEFAULT_OPTIONS"),
        options,
        (/** @type {any} */ old, /** @type {any} */ value) => {
          if (Array.isArray(old)) return _.union(old, value);
          return _.isPlainObject(value) ? undefined : value;
        },
      ),
    );
    this.id = this.options.id.replace("{id}", this.options.uniqueId ?? ++lastId);
    this.position = { ...this.options.position };
  }

  /** Its class and those above it. @returns {any[]} */
  get #ancestry() {
    const types = [];
    for (let type = this.constructor; type !== Strict; type = Object.getPrototypeOf(type)) types.push(type);
    return types;
  }

  get title() {
    return i18n.localize(this.options.window.title);
  }

  /** @returns {HTMLElement} */
  get element() {
    return this.#element;
  }

  get rendered() {
    return this.#rendered;
  }

  get form() {
    return this.#element instanceof HTMLFormElement ? this.#element : null;
  }

  get window() {
    const parts = ["header", "title", "content"].map((part) => [part, this.#element?.querySelector(`.window-${part}`)]);
    return Object.fromEntries(parts);
  }

  /** @param {string} type @param {EventListener} listener @param {AddEventListenerOptions} [options] */
  addEventListener(type, listener, options) {
    this.#events.addEventListener(type, listener, options);
  }

  /** @param {Data | boolean} options */
  render(options = {}) {
    return this.#inTurn(() => this.#render(_.isBoolean(options) ? { force: options } : { ...options }));
  }

  /** @param {Data} options */
  close(options = {}) {
    return this.#inTurn(async () => {
      if (!this.#rendered) return;
      await this._preClose(options);
      this.#element.remove();
      this.#element = null;
      this.#rendered = false;
      instances.delete(this.id);
      this._onClose(options);
      this.#announce("close");
    });
  }

  /** @param {() => Promise<void>} step */
  #inTurn(step) {
    const done = probe.track(this.#queue.then(step));
    this.#queue = done.catch(_.noop);
    return done.then(() => this);
  }

  /** @param {string} event @param {unknown[]} details */
  #announce(event, ...details) {
    this.#events.dispatchEvent(new Event(event));
    for (const { name } of this.#ancestry) Hooks.callAll(event + name, this, ...details);
  }

  /** @param {Data} options */
  async #render(options) {
    const isFirstRender = !this.#rendered;
    if (this._canRender(options) === false || (isFirstRender && !options.force)) return;
    options.isFirstRender = isFirstRender;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    if (isFirstRender) await this._preFirstRender(context, options);
    await this._preRender(context, options);

    const result = await this._renderHTML(context, options);
    if (isFirstRender) {
      this.#element = createFrame(this);
      this._attachFrameListeners();
    }
    this._replaceHTML(result, this.window.content, options);
    updateFrame(this, options.window);
    if (isFirstRender) {
      document.getElementById(this.id)?.remove();
      document.body.append(this.#element);
      instances.set(this.id, this);
    }
    this.#rendered = true;
    if (isFirstRender || options.position) this.setPosition(options.position);
    if (options.force) this.bringToFront();

    if (isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#announce("render", this.#element, context, options);
  }

  /** @param {Data} [position] */
  setPosition(position) {
    Object.assign(this.position, position);
    placeFrame(this.#element, this.position);
    this._onPosition(this.position);
    return this.position;
  }

  bringToFront() {
    this.#element.style.zIndex = ++topLayer;
  }

  _attachFrameListeners() {
    /** @param {MouseEvent} event */
    const onClick = (event) => {
      const target = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("[data-action]"));
      const { action = "" } = target?.dataset ?? {};
      if (CORE_ACTIONS.includes(action)) refuse(`the action "${action}", which Foundry keeps for itself`);
      const handler = action === "close" ? () => this.close() : this.options.actions[action];
      if (target && !handler) this._onClickAction(event, target);
      else if (event.button === 0) handler?.call(this, event, target);
    };
    this.element.addEventListener("click", onClick);
    this.element.addEventListener("auxclick", onClick);
    this.form?.addEventListener("submit", (event) => this._onSubmitForm(this.options.form, event));
  }

  /** @param {Data} config @param {Event} event */
  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    await handler?.call(this, event, form, new FormDataExtended(form));
    if (closeOnSubmit) await this.close({ submitted: true });
  }

  /** @param {Data} _options @returns {Promise<Data>} */
  async _prepareContext(_options) {
    return {};
  }

  /** @param {Data} options */
  _configureRenderOptions(options) {
    if (options.isFirstRender)
      options.window = { title: this.title, icon: this.options.window.icon, ...options.window };
  }
}

// The steps that are there only to be overridden.
const STEPS = `_canRender _preFirstRender _preRender _onFirstRender _onRender _preClose _onClose _onPosition _onClickAction`;
for (const step of STEPS.split(" ")) ApplicationV2.prototype[step] = _.noop;
