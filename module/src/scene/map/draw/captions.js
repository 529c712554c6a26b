/**
 * What is named, and where: a unit on its banner or on a tag by its soldiers, and a whole wing where its units are too
 * small for that.
 *
 * @import { Survey } from "../../../apps/war-room/survey.js"
 * @import { Point, Terrain, UnitView } from "../../../engine/types.js"
 * @import { Box } from "../geometry.js"
 * @import { Scale } from "../scale.js"
 * @import { Caption } from "./labels.js"
 * @import { Piece } from "./piece.js"
 * @typedef {{box: Box, zoom: number}} Window The part of the scene that is on screen.
 */
import { boundsOf } from "../../../apps/war-room/map/shapes.js";
import { number, t } from "../../../text.js";
import { clipPolygon, heading, holds, middleOfBox, overlap } from "../geometry.js";
import { roughWidth, TAG_HEIGHT } from "./labels.js";
import { strengthOf } from "./piece.js";

const MOST_BANNERS = 300;
const MOST_TAGS = 120;
const LONGEST_NAME = 28;
/** In pixels of the screen. */
const LETTER_WIDTH = 5.4;
const ROOM_FOR_NUMBERS = 48;

/** Keeps the number at the end, which tells units apart. @param {string} name @param {number} most */
function shortened(name, most) {
  if (name.length <= most) return name;
  const [, words, numeral = ""] = /** @type {RegExpMatchArray} */ (name.match(/^(.*?)( \d+)?$/s));
  const kept = [...words].slice(0, Math.max(1, most - numeral.length - 1));
  return `${kept.join("").trimEnd()}.${numeral}`;
}

/** @param {Survey} survey @param {Piece} piece @param {number} zoom @returns {Caption} */
function onBanner(survey, { unit, middle, side }, zoom) {
  const fit = side * zoom * 0.88;
  const { standing } = strengthOf(survey, [unit]);
  const counted = standing !== undefined && side * zoom >= ROOM_FOR_NUMBERS;
  // In steps, so that zooming seldom letters them again.
  const name = shortened(unit.name, Math.max(6, 3 * Math.floor(fit / LETTER_WIDTH / 3)));
  const text = counted ? `${name}\n${number(standing)}` : name;
  return { key: `unit ${unit.id}`, text, fit, at: { x: middle.x, y: middle.y - 0.07 * side } };
}

/** @param {Survey} survey @param {string} name @param {Piece[]} pieces @param {UnitView[]} units */
function tagFor(survey, name, [{ colour }], units) {
  const { share, standing } = strengthOf(survey, units);
  const [{ morale }] = units;
  const words = [
    shortened(name, LONGEST_NAME),
    standing !== undefined && number(standing),
    morale !== "steady" && units.every((unit) => unit.morale === morale) && t(`Morale.${morale}`),
    units.every((unit) => unit.hidden) && t("Map.Hidden"),
  ];
  return { text: words.filter(Boolean).join(" · "), tag: { colour, share } };
}

/**
 * The places for a tag, best first: on the rear edge of what it names, then on the other.
 * @param {Box} box
 * @param {number} facing
 * @param {number} outside How far beyond the edge.
 */
function byEdges(box, facing, outside) {
  const { x, y } = middleOfBox(box);
  const [north, south] = [box.y - outside, box.y + box.height + outside];
  return (heading(facing).y < -0.3 ? [south, north, y] : [north, south, y]).map((y) => ({ x, y }));
}

/** @param {Terrain} terrain */
export function describeTerrain({ name, slows, blocks, cover, damage }) {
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

  /** @param {Omit<Caption, "at">} caption @param {Point[]} places @param {Box[]} [avoid] */
  add(caption, places, avoid = []) {
    if (this.placed.length === MOST_TAGS) return;
    const { box, zoom } = this.#window;
    const lines = caption.text.split("\n");
    const [width, height] = [Math.max(...lines.map(roughWidth)) / zoom, (TAG_HEIGHT * lines.length) / zoom];
    for (const place of places) {
      const x = Math.max(box.x, Math.min(place.x - width / 2, box.x + box.width - width));
      const wanted = { x, y: place.y - height / 2, width, height };
      const inside = holds(box, wanted) && holds(box, { x: x + width, y: wanted.y + height });
      if (!inside || [this.#taken, avoid].some((boxes) => boxes.some((other) => overlap(other, wanted)))) continue;
      this.#taken.push(wanted);
      return void this.placed.push({ ...caption, at: middleOfBox(wanted) });
    }
  }
}

/**
 * @param {Survey} survey
 * @param {Scale} scale
 * @param {Piece[]} pieces Those that are drawn.
 * @param {Window} window
 * @returns {Caption[]}
 */
export function captionsFor(survey, scale, pieces, window) {
  const { zoom } = window;
  const banners = pieces.filter(
    ({ detail, box, side }) => detail === "banner" && Math.min(box.width, box.height) > 0.9 * side,
  );
  const lettered = new Set(banners.length <= MOST_BANNERS ? banners : []);
  const tags = new Placer(window);
  const half = TAG_HEIGHT / 2 / zoom;

  /** @param {Piece} piece */
  const tagUnit = (piece) => {
    const { unit, side } = piece;
    const box = overlap(piece.box, window.box) ?? piece.box;
    const tag = tagFor(survey, unit.name, [piece], [unit]);
    const places = byEdges(box, unit.facing, side * zoom > 6 * TAG_HEIGHT ? -half - 4 / zoom : half);
    tags.add({ key: `unit ${unit.id}`, ...tag }, places);
    lettered.add(piece);
  };
  const alone = survey.selected.length === 1 && pieces.find(({ unit }) => unit === survey.selected[0]);
  if (alone && !lettered.has(alone)) tagUnit(alone);
  for (const piece of pieces) {
    const roomy = piece.detail === "figures" && (piece.side * zoom > 4 * TAG_HEIGHT || piece.unit.mustered === 1);
    if (roomy && !lettered.has(piece)) tagUnit(piece);
  }

  const unnamed = new Map(pieces.filter((piece) => !lettered.has(piece)).map((piece) => [piece.unit, piece]));
  for (const { key, name, units } of survey.groups.values()) {
    const members = units.flatMap((unit) => unnamed.get(unit) ?? []);
    if (members.length === 0) continue;
    const bounds = boundsOf(members.map(({ middle, side }) => ({ ...middle, footprint: side })));
    const places = byEdges(overlap(bounds, window.box) ?? bounds, members[0].unit.facing, half + 2 / zoom);
    tags.add({ key, ...tagFor(survey, name, members, units) }, places);
  }

  for (const { id, terrain } of survey.view.terrain) {
    const corners = clipPolygon(
      terrain.points.map((point) => scale.toScene(point)),
      window.box,
    );
    const bounds = boundsOf(corners);
    if (Math.max(bounds.width, bounds.height) * zoom < 2 * TAG_HEIGHT) continue;
    const middle = middleOfBox(bounds);
    const places = [0, -0.3, 0.3].map((part) => ({ x: middle.x + part * bounds.width, y: middle.y }));
    const onIt = places.filter(({ x, y }) => new PIXI.Polygon(corners).contains(x, y));
    tags.add(
      { key: `terrain ${id}`, text: describeTerrain(terrain) },
      onIt,
      pieces.map(({ box }) => box),
    );
  }
  return [
    ...tags.placed,
    ...(banners.length <= MOST_BANNERS ? banners : []).map((piece) => onBanner(survey, piece, zoom)),
  ];
}
