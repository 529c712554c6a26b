/**
 * What is named, and where: a unit on its banner or on a tag by its soldiers, and a whole wing where its units are too
 * small for that.
 *
 * @import { Survey } from "../../../apps/war-room/survey.js"
 * @import { Area, Point, Terrain, UnitView } from "../../../engine/types.js"
 * @import { Box } from "../../../geometry.js"
 * @import { Scale } from "../scale.js"
 * @import { Caption } from "./labels.js"
 * @import { Piece } from "./piece.js"
 * @typedef {{box: Box, zoom: number}} Window The part of the scene that is on screen.
 */
import { middleOf, shared } from "../../../battle/units.js";
import { boundsOf, clipPolygon, distance, encloses, heading, holds, middleOfBox, overlap } from "../../../geometry.js";
import { number, t } from "../../../text.js";
import { roughWidth, TAG_HEIGHT } from "./labels.js";
import { markOf, strengthOf } from "./piece.js";
import { sightIsLimited, tokensSee } from "./vision.js";

const MOST_BANNERS = 300;
const MOST_TAGS = 200;
const MOST_GROUPS = 60;
/** Where on an area its name is tried, as parts of its width and height from its middle. */
const ASIDE = [0, -0.3, 0.3];
const LONGEST_NAME = 28;
/** In pixels of the screen. */
const LETTER_WIDTH = 4.6;
const ROOM_FOR_NUMBERS = 48;
const ROOM_FOR_A_TAG = 80;

/** In steps, so that zooming seldom letters a name again. @param {number} width */
const lettersIn = (width) => Math.min(Math.max(7, 2 * Math.floor(width / LETTER_WIDTH / 2)), LONGEST_NAME);

/** Keeps the number at the end, which tells units apart. @param {string} name @param {number} most */
function shortened(name, most) {
  if (name.length <= most) return name;
  const [, words, numeral = ""] = /** @type {RegExpMatchArray} */ (name.match(/^(.*?)( \d+)?$/s));
  const kept = [...words].slice(0, Math.max(1, most - numeral.length - 1));
  return `${kept.join("").trimEnd()}.${numeral}`;
}

/** @param {Survey} survey @param {Piece} piece @param {number} zoom @returns {Caption} */
function onBanner(survey, { unit, middle, side }, zoom) {
  const fit = side * zoom * 0.78;
  const { standing } = strengthOf(survey, [unit]);
  const counted = standing !== undefined && side * zoom >= ROOM_FOR_NUMBERS;
  const name = shortened(unit.name, lettersIn(fit));
  const text = counted ? `${name}\n${number(standing)}` : name;
  return { key: `unit ${unit.id}`, text, fit, at: { x: middle.x, y: middle.y - 0.06 * side } };
}

/** @param {Survey} survey @param {string} name @param {Piece[]} pieces @param {UnitView[]} units */
function tagFor(survey, name, [{ colour }], units) {
  const { share, standing } = strengthOf(survey, units);
  const hidden = units.every((unit) => unit.hidden) && t("Map.Hidden");
  const words = [name, standing !== undefined && number(standing), hidden];
  return { text: words.filter(Boolean).join(" · "), tag: { colour, share, mark: shared(units, markOf) } };
}

/**
 * The places for a tag by a unit, best first: at its rear, then at its front.
 * @param {Box} box
 * @param {number} facing
 * @param {number} outside How far beyond the edge.
 */
function byEdges(box, facing, outside) {
  const { x } = middleOfBox(box);
  const [north, south] = [box.y - outside, box.y + box.height + outside];
  return (heading(facing).y < -0.3 ? [south, north] : [north, south]).map((y) => ({ x, y }));
}

/** @param {Terrain} terrain */
function describeTerrain({ name, slows, blocks, cover, damage }) {
  const effects = [
    blocks && t("Map.Effect.blocks"),
    slows && t("Map.Effect.slows"),
    cover && cover !== "none" && t(`Map.Effect.${cover}`),
    damage && t("Map.Effect.damage", { damage }),
  ].filter(Boolean);
  return [shortened(name ?? "", LONGEST_NAME), effects.join(", ")].filter(Boolean).join("\n");
}

/** Keeps captions off each other, and within the window. */
class Placer {
  /** @type {Caption[]} */
  placed = [];
  /** @type {Box[]} */
  #taken = [];
  #window;

  /** @param {Window} window */
  constructor(window) {
    this.#window = window;
  }

  /**
   * @param {Omit<Caption, "at">} caption
   * @param {Point[]} places
   * @param {Box[]} [avoid]
   * @returns {boolean} Whether one of the places was free.
   */
  add(caption, places, avoid = []) {
    if (this.placed.length === MOST_TAGS) return false;
    const { box, zoom } = this.#window;
    const lines = caption.text.split("\n");
    const width = Math.min(Math.max(...lines.map(roughWidth)), caption.fit ?? Infinity) / zoom;
    const height = (TAG_HEIGHT * lines.length) / zoom;
    for (const place of places) {
      const x = Math.max(box.x, Math.min(place.x - width / 2, box.x + box.width - width));
      const wanted = { x, y: place.y - height / 2, width, height };
      const inside = holds(box, wanted) && holds(box, { x: x + width, y: wanted.y + height });
      if (!inside || [this.#taken, avoid].some((boxes) => boxes.some((other) => overlap(other, wanted)))) continue;
      this.#taken.push(wanted);
      this.placed.push({ ...caption, at: middleOfBox(wanted) });
      return true;
    }
    return false;
  }
}

/** A tag lies on its unit's own ground if that is wide enough. @param {Placer} tags @param {Survey} survey @param {Piece} piece @param {Window} window */
function tagUnit(tags, survey, piece, { box: shown, zoom }) {
  const { unit, side } = piece;
  const box = overlap(piece.box, shown) ?? piece.box;
  const half = (TAG_HEIGHT / 2 + 2) / zoom;
  const fit = side * zoom >= ROOM_FOR_A_TAG ? side * zoom - 6 : undefined;
  const name = shortened(unit.name, fit ? lettersIn(fit - 30) : LONGEST_NAME);
  const caption = { key: `unit ${unit.id}`, fit, ...tagFor(survey, name, [piece], [unit]) };
  tags.add(caption, byEdges(box, unit.facing, fit ? -half : half));
}

/**
 * A wing's tag goes on open ground beside one of its units, or failing that on the middle one.
 * @param {Placer} tags
 * @param {Omit<Caption, "at">} caption
 * @param {Piece[]} members
 * @param {Box[]} taken
 * @param {number} zoom
 */
function tagGroup(tags, caption, members, taken, zoom) {
  const middle = middleOf(members.map(({ unit }) => unit));
  const central = members.toSorted((one, other) => distance(one.unit, middle) - distance(other.unit, middle));
  const beside = central.slice(0, 8).map(({ box, unit }) => byEdges(box, unit.facing, (TAG_HEIGHT / 2 + 1) / zoom));
  const places = [0, 1].flatMap((edge) => beside.map((edges) => edges[edge]));
  if (!tags.add(caption, places, taken)) tags.add(caption, [central[0].middle]);
}

/** @param {Placer} tags @param {Area} area @param {Scale} scale @param {Box[]} taken @param {Window} window */
function nameTerrain(tags, { id, terrain }, scale, taken, { box, zoom }) {
  const corners = clipPolygon(
    terrain.points.map((point) => scale.toScene(point)),
    box,
  );
  const bounds = boundsOf(corners);
  if (Math.max(bounds.width, bounds.height) * zoom < 2 * TAG_HEIGHT) return;
  const middle = middleOfBox(bounds);
  const places = ASIDE.flatMap((down) =>
    ASIDE.map((across) => ({ x: middle.x + across * bounds.width, y: middle.y + down * bounds.height })),
  );
  const onIt = places.filter((place) => encloses(corners, place) && (!sightIsLimited() || tokensSee(place)));
  tags.add({ key: `terrain ${id}`, text: describeTerrain(terrain) }, onIt, taken);
}

/**
 * @param {Survey} survey
 * @param {Scale} scale
 * @param {Piece[]} pieces Those that are drawn.
 * @param {Window} window
 * @returns {Caption[]}
 */
export function captionsFor(survey, scale, pieces, window) {
  const whole = pieces.filter(
    ({ detail, box, side }) => detail === "banner" && Math.min(box.width, box.height) > 0.9 * side,
  );
  const banners = whole.length <= MOST_BANNERS ? whole : [];
  const upClose = pieces.filter(({ detail }) => detail === "figures");
  const figures = upClose.length <= MOST_TAGS ? upClose : [];
  const alone = pieces.filter(({ unit }) => survey.selected.length === 1 && unit === survey.selected[0]);
  const tagged = new Set([...alone.filter((piece) => !banners.includes(piece)), ...figures]);
  const tags = new Placer(window);
  for (const piece of tagged) tagUnit(tags, survey, piece, window);

  const named = new Set([...banners, ...figures].map(({ unit }) => unit));
  const unnamed = new Map(
    pieces.filter((piece) => !named.has(piece.unit) && !tagged.has(piece)).map((piece) => [piece.unit, piece]),
  );
  const taken = pieces.map(({ box }) => box);
  const groups = [...survey.groups.values()]
    .map((group) => ({ ...group, members: group.units.flatMap((unit) => unnamed.get(unit) ?? []) }))
    .filter(({ members }) => members.length > 0);
  for (const { key, name, units, members } of groups.slice(0, MOST_GROUPS)) {
    // Among units that bear their own names, the wing's would seem to be that of the few small ones.
    if (units.filter((unit) => named.has(unit)).length >= members.length) {
      for (const piece of members) tagUnit(tags, survey, piece, window);
      continue;
    }
    const caption = { key, ...tagFor(survey, shortened(name, LONGEST_NAME), members, units) };
    tagGroup(tags, caption, members, taken, window.zoom);
  }
  for (const area of survey.view.terrain) nameTerrain(tags, area, scale, taken, window);
  return [...tags.placed, ...banners.map((piece) => onBanner(survey, piece, window.zoom))];
}
