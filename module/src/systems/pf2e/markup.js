/** Reads the `@Damage`, `@Check` and `@Template` markup in which pf2e keeps an ability's numbers. */

import { MAIN_SAVES } from "../../engine/terms.js";
import { numberOrNothing } from "../shared/data.js";
import { htmlToText } from "../shared/text.js";

/** @import { Shape } from "../../engine/types.js" */

/** @type {Map<string, Shape>} */
export const SHAPES = new Map([
  ["burst", "burst"],
  ["emanation", "burst"],
  ["cylinder", "burst"],
  ["cone", "cone"],
  ["line", "line"],
  ["cube", "cube"],
  ["square", "cube"],
]);

const DAMAGE = /@Damage\[((?:[^[\]]|\[(?:[^[\]]|\[[^[\]]{0,60}\]){0,100}\]){1,300})\](?:\{[^{}]*\})?/g;
const JOINED = /^ ?(?:damage,? )?(?:and|plus) $/;

/**
 * An item's description, with links and inline rolls left as their words.
 * @param {any} item
 */
export function proseOf(item) {
  return htmlToText(item.system.description?.value)
    .replace(/@UUID\[([^[\]]*)\](?:\{([^{}]*)\})?/g, (_, path, label) => label ?? path.split(".").at(-1))
    .replace(/\[\[\/\w+ (\w+)[^[\]]*\]\](?:\{([^{}]*)\})?/g, (_, dice, label) => label ?? dice);
}

/**
 * @param {string} text
 * @param {"Check" | "Template"} tag
 * @returns {Map<string, string>[]} A bare first word is the `type`; another bare word is `"true"`.
 */
function tagsIn(text, tag) {
  return [...text.matchAll(new RegExp(`@${tag}\\[([^[\\]]*)\\]`, "g"))].map(([, inside]) => {
    const entries = inside.split("|").map((part, index) => {
      const [key, value] = part.trim().split(":");
      return value === undefined && index === 0 ? ["type", key] : [key, value ?? "true"];
    });
    return new Map(/** @type {[string, string][]} */ (entries));
  });
}

/** @param {string} text */
export const hasRequirement = (text) => /^Requirements?\b/m.test(text);

/** @param {string} text */
export function saveIn(text) {
  for (const check of tagsIn(text, "Check")) {
    // Three letters tell the saves apart, and forgive the bestiary's "Refex".
    const kind = MAIN_SAVES.find((save) => check.get("type")?.toLowerCase().startsWith(save.slice(0, 3)));
    const dc = numberOrNothing(check.get("dc"));
    if (kind && dc)
      return { kind, dc, basic: check.get("basic") === "true" || /\bbasic (?:@Check|\w+ sav)/.test(text) };
  }
  return undefined;
}

/** @param {string} text */
export function templateIn(text) {
  const [template] = tagsIn(text, "Template");
  const shape = SHAPES.get(template?.get("type") ?? "");
  const size = numberOrNothing(template?.get("distance"));
  return shape && size ? { shape, size, aroundSelf: template.get("type") === "emanation" } : undefined;
}

/**
 * The immediate damage that a text names: one formula for each alternative, with "and" and "plus" added together.
 * @param {string} text
 */
export function damageIn(text) {
  /** @type {string[][]} */
  const alternatives = [];
  let end = 0;
  for (const match of text.matchAll(DAMAGE)) {
    const instances = match[1].split("|")[0].split(/(?<=\]),/);
    const immediate = instances.filter((instance) => !/persistent|bleed|healing|splash/.test(instance));
    if (!alternatives.length || !JOINED.test(text.slice(end, match.index))) alternatives.push([]);
    alternatives[alternatives.length - 1].push(...immediate);
    end = match.index + match[0].length;
  }
  return alternatives.filter((instances) => instances.length).map((instances) => instances.join(" + "));
}
