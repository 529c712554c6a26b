import { _ } from "../libraries.js";
import { parseElement } from "../ui/view.js";
import { loadTemplates, renderTemplate } from "./templates.js";

/**
 * @import { Data } from "../core/utils.js"
 * @import { ApplicationV2 } from "./application.js"
 */

/** Draws a window from Handlebars parts. @param {typeof ApplicationV2} Base */
export const HandlebarsApplicationMixin = (Base) =>
  class HandlebarsApplication extends Base {
    /** @type {Record<string, Data>} */
    static PARTS = {};

    /** @type {Record<string, Data>} */
    #descriptors = {};

    /** @type {Record<string, HTMLElement>} */
    parts = {};

    /** @param {Data} options */
    _configureRenderOptions(options) {
      super._configureRenderOptions(options);
      this.#descriptors = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#descriptors);
    }

    /** @param {Data} _options */
    _configureRenderParts(_options) {
      return structuredClone(/** @type {typeof HandlebarsApplication} */ (this.constructor).PARTS);
    }

    /** @param {string} id @param {Data} context @param {Data} _options */
    async _preparePartContext(id, context, _options) {
      context.partId = `${this.id}-${id}`;
      return context;
    }

    /** @param {Data} context @param {Data} options */
    async _renderHTML(context, options) {
      const parts = _.pick(this.#descriptors, options.parts);
      await loadTemplates(_.flatMap(parts, ({ template, templates = [] }) => [template, ...templates]));
      /** @type {Record<string, HTMLElement>} */
      const elements = {};
      for (const id of options.parts) {
        if (!parts[id]) throw new Error(`Part "${id}" is not a supported template part for ${this.constructor.name}`);
        const html = await renderTemplate(parts[id].template, await this._preparePartContext(id, context, options));
        elements[id] = parseElement(html, `Template part "${id}"`);
        elements[id].dataset.applicationPart = id;
        elements[id].classList.add(...(parts[id].classes ?? []));
      }
      return elements;
    }

    /** @param {Record<string, HTMLElement>} elements @param {HTMLElement} content */
    _replaceHTML(elements, content) {
      for (const [id, element] of Object.entries(elements)) {
        const prior = content.querySelector(`[data-application-part="${id}"]`);
        if (prior) {
          const state = {};
          this._preSyncPartState(id, element, prior, state);
          prior.replaceWith(element);
          this._syncPartState(id, element, prior, state);
        } else content.append(element);
        this.parts[id] = element;
      }
    }

    /**
     * Focus survives only on an element with an id or a name, and scrolling only where the part lists it.
     * @param {string} id @param {Element} _next @param {Element} prior @param {Data} state
     */
    _preSyncPartState(id, _next, prior, state) {
      const focused = prior.querySelector(":focus");
      const name = focused?.getAttribute("name");
      if (focused?.id) state.focus = `#${CSS.escape(focused.id)}`;
      else if (name) state.focus = `${focused?.tagName}[name="${name}"]`;
      state.scrollPositions = (this.#descriptors[id].scrollable ?? []).map((/** @type {string} */ selector) => {
        const scroller = selector ? prior.querySelector(selector) : prior;
        return [selector, scroller?.scrollTop, scroller?.scrollLeft];
      });
    }

    /** @param {string} _id @param {Element} next @param {Element} _prior @param {Data} state */
    _syncPartState(_id, next, _prior, state) {
      if (state.focus) next.querySelector(state.focus)?.focus();
      for (const [selector, top, left] of state.scrollPositions) {
        (selector ? next.querySelector(selector) : next)?.scrollTo({ top, left });
      }
    }
  };
