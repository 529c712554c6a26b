/** Everything that a module finds on the page. */
import { ApplicationV2, instances } from "./apps/application.js";
import { DialogV2 } from "./apps/dialog.js";
import { getDragEventData } from "./apps/drag.js";
import { FormDataExtended } from "./apps/form-data.js";
import { HandlebarsApplicationMixin } from "./apps/parts.js";
import { getTemplate, loadTemplates, renderTemplate } from "./apps/templates.js";
import { canvas } from "./canvas/canvas.js";
import { InteractionLayer } from "./canvas/layers.js";
import { Token } from "./canvas/token.js";
import { CONFIG, CONST, game, ui } from "./core/game.js";
import { Hooks } from "./core/hooks.js";
import { probe } from "./core/probe.js";
import { Roll } from "./core/roll.js";
import { strict } from "./core/strict.js";
import { utils } from "./core/utils.js";
import { documentClasses } from "./documents/index.js";
import { fromUuid } from "./documents/registry.js";
import { _ } from "./libraries.js";

/** @param {string} name @param {object} members @returns {object} */
const namespace = (name, members) =>
  strict(
    name,
    _.mapValues(members, (member, key) => (_.isPlainObject(member) ? namespace(`${name}.${key}`, member) : member)),
  );

const foundry = namespace("foundry", {
  applications: {
    api: { ApplicationV2, DialogV2, HandlebarsApplicationMixin },
    handlebars: { getTemplate, loadTemplates, renderTemplate },
    instances,
    ux: { FormDataExtended, TextEditor: { implementation: { getDragEventData } } },
  },
  canvas: { layers: { InteractionLayer }, placeables: { Token } },
  documents: documentClasses,
  utils,
});

export function installGlobals() {
  Object.assign(Math, { clamp: _.clamp });
  Object.assign(globalThis, documentClasses, { canvas, CONFIG, CONST, foundry, game, Hooks, Roll, ui });
  Object.assign(globalThis, { fromUuid, practiceTable: probe });
}
