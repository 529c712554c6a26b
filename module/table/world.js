/** The users, actors and scenes of a new world. */
import { CONST } from "./core/game.js";
import { Grid } from "./core/grid.js";
import { Actor } from "./documents/actor.js";
import { Scene } from "./documents/scene.js";
import { _ } from "./libraries.js";
import { isV14, options } from "./options.js";
import { system } from "./system.js";

/**
 * @import { Operation } from "./core/network.js"
 * @import { Data } from "./core/utils.js"
 */

/** An id that is the same in every new world. @param {string} key */
export const idOf = (key) => key.padEnd(16, "0");

/** @param {string} id */
export const userKey = (id) => id.replace(/0+$/, "");

const PLAYERS = ["player", "player2", "player3", "player4"];

/** @type {Record<string, Data>} */
const GRIDS = {
  square: {},
  hex: { type: CONST.GRID_TYPES.HEXODDR },
  gridless: { type: CONST.GRID_TYPES.GRIDLESS },
  metres: { distance: 1.5, units: "m" },
};

// In squares, counted from the padding's corner. The map starts at 8, 5.
const PARTY_SQUARES = [
  [16, 10],
  [22, 10],
  [16, 17],
  [22, 17],
];
const WALLS = [
  [
    [32, 9],
    [36, 9],
    [36, 14],
    [30, 14],
    [30, 9],
    [31, 9],
  ],
  [
    [10, 7],
    [10, 13],
  ],
  [
    [28, 20],
    [33, 20],
    [33, 23],
  ],
];

/** An actor as it is stored, with the ids that its fixture left out. @param {Data} data @param {string} key */
export function storedActor(data, key) {
  const actor = new Actor({ _id: idOf(key), ...data });
  actor._preCreate();
  return actor.toObject();
}

/** @param {Data[]} party */
function createScenes(party) {
  /** @param {string} key @param {string} name @param {Data} data */
  const scene = (key, name, data) => ({
    _id: idOf(key),
    name,
    levels: [{ _id: idOf("ground"), name: "Ground" }],
    ...data,
  });
  const grid = { ...Scene.fields.grid, ...GRIDS[options.grid] };
  const tokens = party.map((actor, index) => {
    const [column, row] = PARTY_SQUARES[index];
    const corner = { x: column * 100, y: row * 100 };
    const { x, y } = _.mapValues(new Grid(grid).getTopLeftPoint(corner), Math.round);
    return {
      ...actor.prototypeToken,
      _id: idOf(`token${index + 1}`),
      actorId: actor._id,
      x,
      y,
      ...(isV14 && { level: idOf("ground") }),
    };
  });
  const walls = WALLS.flatMap((corners) =>
    corners.slice(1).map((end, index) => [...corners[index], ...end].map((n) => n * 100)),
  );
  return [
    scene("farm", "The Ruined Farm", {
      active: true,
      width: 3000,
      height: 2000,
      grid,
      tokens,
      walls: walls.map((c, index) => ({ _id: idOf(`wall${index}x`), c })),
    }),
    scene("plain", "The Open Plain", {
      width: 8000,
      height: 6000,
      tokenVision: false,
      grid: { ...grid, distance: grid.distance * 10 },
    }),
  ];
}

/** @returns {Operation[]} */
export function furnishWorld() {
  const party = system.party.map((data, index) => {
    const ownership = { [idOf(PLAYERS[index])]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER };
    const prototypeToken = { actorLink: true, disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY };
    return storedActor(_.merge({ ownership, prototypeToken }, data), `hero${index + 1}`);
  });
  const contents = {
    User: [
      { _id: idOf("gm"), name: "Gamemaster", role: CONST.USER_ROLES.GAMEMASTER },
      { _id: idOf("gm2"), name: "Second GM", role: CONST.USER_ROLES.GAMEMASTER },
      ...PLAYERS.map((key, index) => ({ _id: idOf(key), name: `Player ${index + 1}`, character: party[index]._id })),
    ],
    Actor: [...party, ...system.actors.map((data, index) => storedActor(data, `actor${index + 1}x`))],
    Scene: createScenes(party),
  };
  return _.map(contents, (data, type) => ({
    action: "create",
    type,
    parent: null,
    data,
    options: {},
    userId: idOf("gm"),
  }));
}
