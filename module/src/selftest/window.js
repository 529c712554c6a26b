/** @import { Result } from "./run.js" */
import { guarded } from "../errors.js";
import { t } from "../text.js";
import { runSelfTest, tally, wordReport } from "./run.js";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

class SelfTestWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "centuria-self-test",
    classes: ["centuria", "centuria-self-test"],
    window: { title: "CENTURIA.SelfTest.Title", icon: "fa-solid fa-stethoscope" },
    position: { width: 640, top: 80 },
  };

  /** @override */
  static PARTS = { main: { template: "modules/centuria/templates/selftest/window.hbs" } };

  #running = false;
  /** @type {Result[] | null} */
  #results = null;

  constructor() {
    /** @param {() => unknown} action @returns {any} */
    const on = (action) => guarded((/** @type {Event} */ _event) => action());
    super({ actions: { run: on(() => this.#run()), copy: on(() => this.#copy()) } });
  }

  /** @override @returns {Promise<any>} */
  async _prepareContext() {
    const results = this.#results;
    if (!results) return { running: this.#running };
    return { report: wordReport(results), verdict: t("SelfTest.Tally", tally(results)), failed: tally(results).failed };
  }

  /** @param {string} text */
  #say(text) {
    if (this.rendered) this.element.querySelector("[role=status]")?.replaceChildren(text);
  }

  async #run() {
    if (this.#running) return;
    [this.#running, this.#results] = [true, null];
    try {
      await this.render();
      this.#results = await runSelfTest((name) =>
        this.#say(t("SelfTest.Checking", { check: t(`SelfTest.Check.${name}`) })),
      );
    } finally {
      this.#running = false;
      await this.render({ force: true });
    }
  }

  /** Over plain HTTP there is no `navigator.clipboard`. */
  #copy() {
    this.element.querySelector("textarea")?.select();
    this.#say(t(this.element.ownerDocument.execCommand("copy") ? "SelfTest.Copied" : "SelfTest.Selected"));
  }
}

export const selfTestWindow = new SelfTestWindow();
