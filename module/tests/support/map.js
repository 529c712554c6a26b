import { openTable } from "./table.js";
import { Room, soldier } from "./war-room.js";

export const PLAIN = "The Open Plain";
export const FARM = "The Ruined Farm";
export const VIEWPORT = { width: 1200, height: 700 };

/** Red's pikemen (units 1 to 3) stand 150 ft south of Blue's raiders (4 to 6), all holding still. */
export function standOff(more) {
  const troops = (profile, y, wing) =>
    [-60, 0, 60].map((x) => ({ profile, soldiers: 100, order: "hold", at: { x, y }, facing: y > 0 ? 0 : 180, wing }));
  return {
    name: "The ford",
    options: { morale: false },
    profiles: { pikeman: soldier("Pikeman"), raider: soldier("Raider") },
    armies: [
      { name: "Red", friendly: true, troops: troops("pikeman", 100, "Centre") },
      { name: "Blue", troops: troops("raider", -100) },
    ],
    ...more,
  };
}

/** What the canvas holds, read back from its meshes and texts. It runs in the page. */
async function readCanvas() {
  const { field } = canvas.centuria;
  if (!field) return null;
  // Sight and names are brought up to date at intervals.
  await new Promise((resolve) => setTimeout(resolve, 150));
  for (let frame = 0; frame < 15; frame++) field.update();
  const quads = field.ranks.container.children.flatMap(({ geometry, alpha }) => {
    const [corners, uvs] = ["aVertexPosition", "aTextureCoord"].map((name) => geometry.getBuffer(name).data);
    return Array.from({ length: corners.length / 8 }, (_, quad) => {
      const at = 8 * quad;
      const [x, y] = [0, 1].map((axis) => Math.round((corners[at + axis] + corners[at + 4 + axis]) / 2));
      return { x, y, picture: uvs[at] !== uvs[at + 4] && `${uvs[at]} ${uvs[at + 1]}`, alpha, mesh: geometry.id };
    });
  });
  const units = {};
  for (const [id, { box, middle, detail }] of field.pieces) {
    const own = quads.filter(({ x, y }) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height);
    if (own.length === 0) continue;
    const figures = own.flatMap(({ x, y, picture }) => (picture && detail === "figures" ? { x, y, picture } : []));
    units[id] = { detail, figures, ...middle, alpha: own[0].alpha, mesh: own[0].mesh };
  }
  const textsIn = (object) => object.text ?? (object.children ?? []).flatMap(textsIn);
  return { units, texts: textsIn(canvas.centuria) };
}

/** One user's canvas. Places are in feet of the field. */
export class Field extends Room {
  drawn() {
    return this.page.evaluate(readCanvas);
  }

  async visit(name) {
    await this.page.evaluate((name) => game.scenes.getName(name).activate().then(Boolean), name);
    await this.table.settle();
  }

  async tool(name) {
    await this.page.click("#scene-controls [data-control=centuria]");
    await this.page.click(`#scene-controls [data-tool=${name}]`);
    await this.table.settle();
  }

  async lay() {
    await this.tool("lay");
    await this.page.waitForFunction(() => canvas.centuria.field);
  }

  zoom(scale) {
    return this.page.evaluate((scale) => canvas.pan({ scale }), scale);
  }

  onScene(place) {
    return this.page.evaluate((place) => canvas.centuria.field.scale.toScene(place), place);
  }

  async point(place, options) {
    const { x, y } = await this.table.screenPoint(await this.onScene(place), this.page);
    await this.page.mouse.click(x, y, options);
    await this.table.settle();
  }

  async sweep(from, to) {
    await this.table.drag(await this.onScene(from), await this.onScene(to), this.page);
    await this.table.settle();
  }

  selected() {
    return this.page.evaluate(() => canvas.centuria.field.survey.selected.map(({ id }) => id));
  }

  async enrol(name, changes) {
    const hero = await this.page.evaluate(
      (name) => game.modules.get("centuria").api.heroSheet(game.actors.getName(name)),
      name,
    );
    await this.send({ setHero: { hero, ...changes } });
  }

  async bringHere(token) {
    await this.page.click("#scene-controls [data-control=tokens]");
    await this.table.clickCanvas(token, { button: "right" });
    await this.page.click("#token-hud [data-centuria-action=bringHere]");
    await this.page.waitForFunction(() => canvas.centuria.field);
    await this.table.settle();
  }

  async join(user) {
    const other = new Field(this.table, await this.table.join(user));
    await other.page.waitForFunction(() => canvas.centuria.field);
    return other;
  }
}

/** A new world with this battle, and with `scene: PLAIN` laid on that at 2 pixels to the foot. */
export async function openField(file, { scene = PLAIN, ...options } = {}) {
  const field = new Field(await openTable({ viewport: VIEWPORT, ...options }));
  await field.create(file);
  if (scene !== PLAIN) return field;
  await field.visit(scene);
  await field.lay();
  await field.zoom(0.6);
  return field;
}
