/**
 * @import { Terrain } from "../engine/types.js"
 * @import { Field } from "./form-dialog.js"
 */
import { COVERS } from "../engine/terms.js";
import { choicesOf, t } from "../text.js";

/**
 * What a piece of terrain is called and what it does, for the war room's form and the scene's.
 * @param {Partial<Terrain>} terrain
 * @returns {Field[]}
 */
export function terrainFields({ name, slows, blocks, cover, damage }) {
  /** @type {Field[]} */
  const fields = [
    { name: "name", type: "text", value: name },
    { name: "slows", type: "checkbox", value: slows },
    { name: "blocks", type: "checkbox", value: blocks },
    { name: "cover", type: "select", value: cover, choices: choicesOf("WarRoom.Choice.cover", COVERS) },
    { name: "damage", type: "text", value: damage, placeholder: t("Terrain.DamageExample") },
  ];
  return fields.map((field) => ({ ...field, label: t(`Terrain.${field.name}`) }));
}
