/**
 * The pictures that units are made of, seen from above and facing north. Each is painted in a square from -50 to 50.
 *
 * @typedef {{cloth: string, bright: string, light: string, dark: string}} Livery
 * @typedef {(pen: CanvasRenderingContext2D, livery: Livery) => void} Painter
 */

export const INK = "#16130f";
const STEEL = "#d9dde2";
const WOOD = "#c7a068";
const WHITE = "#fbf7ee";
const PLATE = "M-40 -45H40Q45 -45 45 -40V40Q45 45 40 45H-40Q-45 45 -45 40V-40Q-45 -45 -40 -45z";

/** @param {CanvasRenderingContext2D} pen @param {string} path @param {string} fill */
function shape(pen, path, fill) {
  const outline = new Path2D(path);
  Object.assign(pen, { fillStyle: fill, strokeStyle: INK, lineWidth: 5 });
  pen.stroke(outline);
  pen.fill(outline);
}

/** @param {CanvasRenderingContext2D} pen @param {string} path @param {string} colour @param {number} width */
function line(pen, path, colour, width) {
  const outline = new Path2D(path);
  Object.assign(pen, { strokeStyle: INK, lineWidth: width + 4.5 });
  pen.stroke(outline);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.stroke(outline);
}

/** @type {(x: number, y: number, wide: number, long?: number) => string} */
const oval = (x, y, wide, long = wide) =>
  `M${x - wide} ${y}a${wide} ${long} 0 1 0 ${2 * wide} 0a${wide} ${long} 0 1 0 ${-2 * wide} 0z`;

/** @type {Painter} */
function helmeted(pen, { bright }) {
  shape(pen, oval(0, 9, 31, 22), bright);
  shape(pen, oval(0, 5, 10), STEEL);
}

/** @satisfies {Record<string, Painter>} */
export const PAINTERS = {
  soldier(pen, livery) {
    line(pen, "M24 14L21 -26", WOOD, 3.5);
    shape(pen, "M20 -43L25 -27L21 -22L16 -27z", STEEL);
    helmeted(pen, livery);
    shape(pen, "M-35 -3Q-24 -27 5 -19Q-12 -8 -35 -3z", livery.light);
  },

  archer(pen, livery) {
    line(pen, "M-29 -14Q0 -44 29 -14", WOOD, 4);
    line(pen, "M0 0L0 -39", WHITE, 1.5);
    shape(pen, oval(0, 9, 28, 21), livery.bright);
    shape(pen, oval(0, 6, 10), WOOD);
  },

  rider(pen, { cloth, bright }) {
    shape(pen, oval(0, -28, 7, 16), "#6b4a2f");
    shape(pen, oval(0, 10, 16, 32), cloth);
    line(pen, "M21 22L17 -43", WOOD, 2.5);
    shape(pen, oval(0, 7, 23, 12), bright);
    shape(pen, oval(0, 5, 7), STEEL);
  },

  brute(pen, { bright, light, dark }) {
    for (const side of [-1, 1]) shape(pen, oval(side * 27, -12, 9, 16), light);
    shape(pen, oval(0, 10, 35, 23), bright);
    line(pen, "M-17 21Q0 29 17 21", dark, 1);
    shape(pen, oval(0, -6, 12, 13), light);
  },

  flyer(pen, { cloth, light }) {
    for (const side of [-1, 1]) {
      const x = (/** @type {number} */ across) => side * across;
      shape(pen, `M0 -10L${x(24)} -26L${x(46)} 8Q${x(34)} 0 ${x(28)} 14Q${x(17)} 4 0 16z`, cloth);
    }
    shape(pen, "M0 -44Q9 -34 4 -24Q14 0 4 20L0 46L-4 20Q-14 0 -4 -24Q-9 -34 0 -44z", light);
  },

  swarm(pen, { cloth, light }) {
    for (let mite = 0; mite < 22; mite++) {
      const [reach, angle] = [8.2 * Math.sqrt(mite), mite * 2.4];
      shape(pen, oval(reach * Math.cos(angle), reach * Math.sin(angle), 3.5, 5), mite % 3 ? cloth : light);
    }
  },

  fallen(pen, { dark }) {
    line(pen, "M-28 -24L0 -14L30 -4M-18 38L0 10L14 39", dark, 9);
    shape(pen, oval(0, -2, 13, 21), dark);
    shape(pen, oval(3, -31, 10), "#8d8a84");
  },

  plate: (pen, { cloth }) => shape(pen, PLATE, cloth),

  palePlate: (pen, { light }) => shape(pen, PLATE, light),

  pointer: (pen) => shape(pen, "M0 -36L38 26L0 12L-38 26z", WHITE),

  shaken(pen) {
    shape(pen, "M0 -42L44 36L-44 36z", "#f2b636");
    line(pen, "M0 -12L0 8M0 24L0 24.1", INK, 5);
  },

  routed(pen) {
    shape(pen, oval(0, 0, 43), INK);
    shape(pen, "M-17 -24Q-4 -31 6 -23T28 -24L28 6Q16 14 6 7T-17 6z", WHITE);
    line(pen, "M-19 -26L-19 29", WHITE, 5);
  },

  down(pen) {
    shape(pen, oval(0, 0, 43), INK);
    line(pen, "M-31 3H-15L-7 -21L6 23L14 3H31", WHITE, 7);
  },

  clash(pen) {
    shape(pen, oval(0, 0, 43), "#2a2119");
    line(pen, "M-24 24L25 -25M-22 7L-7 22", WHITE, 7);
    line(pen, "M24 24L-25 -25M22 7L7 22", WHITE, 7);
  },
};

/** @param {string} colour @param {number} toward 0 for black, 255 for white. @param {number} part */
function mixed(colour, toward, part) {
  const channels = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  const blended = channels.map((channel) => Math.round(channel + (toward - channel) * part));
  return `#${blended.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** @param {string} colour `#rrggbb` @returns {Livery} */
export function liveryOf(colour) {
  return {
    cloth: colour,
    bright: mixed(colour, 255, 0.12),
    light: mixed(colour, 255, 0.45),
    dark: mixed(colour, 0, 0.5),
  };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {keyof typeof PAINTERS} picture
 * @param {{x: number, y: number}} middle
 * @param {number} size
 * @param {Livery} livery
 */
export function paintAt(pen, picture, { x, y }, size, livery) {
  pen.save();
  pen.transform(size / 100, 0, 0, size / 100, x, y);
  PAINTERS[picture](Object.assign(pen, { lineCap: "round", lineJoin: "round" }), livery);
  pen.restore();
}

/** Plain colours, for blocks and bars. @param {Livery} livery */
export const swatches = ({ cloth, dark }) => ({ cloth, dark, wash: `${dark}4d`, white: WHITE });
