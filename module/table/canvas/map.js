/** The ground, walls and areas of a scene. */
import { templatePolygon } from "../documents/areas.js";
import { _, PIXI } from "../libraries.js";

/** @import { Data } from "../core/utils.js" */

/** @param {Data} scene */
export function drawGround(scene) {
  const { grid } = scene;
  const { x, y, width, height, right, bottom } = scene.dimensions.sceneRect;
  const ground = new PIXI.Graphics().beginFill("#66794a").drawRect(x, y, width, height).endFill();
  ground.lineStyle({ width: 1, color: "#566840", native: true });
  if (grid.isSquare) {
    for (const line of _.range(x, right, grid.size)) ground.moveTo(line, y).lineTo(line, bottom);
    for (const line of _.range(y, bottom, grid.size)) ground.moveTo(x, line).lineTo(right, line);
  } else if (grid.isHexagonal) {
    const [first, last] = [grid.getOffset({ x, y }), grid.getOffset({ x: right, y: bottom })];
    for (const i of _.range(first.i + 1, last.i)) {
      for (const j of _.range(first.j + 2, last.j)) ground.drawPolygon(grid.getVertices({ i, j }));
    }
  }
  return ground;
}

/** @param {import("pixi.js").Graphics} graphics @param {Data} scene */
export function drawFeatures(graphics, scene) {
  graphics.clear().lineStyle({ width: 18, color: "#3a342e", cap: PIXI.LINE_CAP.SQUARE });
  for (const { c } of scene.walls) graphics.moveTo(c[0], c[1]).lineTo(c[2], c[3]);
  for (const area of areasOf(scene)) {
    graphics.lineStyle(4, "#e8703a").beginFill("#e8703a", 0.25);
    for (const polygon of polygonsOf(area)) graphics.drawPolygon(polygon);
    graphics.endFill();
  }
}

/** @param {Data} scene @returns {Data[]} */
const areasOf = (scene) => [...scene.regions, ...("templates" in scene ? scene.templates : [])];

/** @param {Data} area @returns {import("pixi.js").Polygon[]} */
const polygonsOf = (area) => ("polygons" in area ? area.polygons : [templatePolygon(area)]);

/** Places a spell's area as this version does, or removes the one under the point. @param {Data} scene @param {Data} point */
export function toggleBurst(scene, { x, y }) {
  const old = areasOf(scene).find((area) => polygonsOf(area).some((polygon) => polygon.contains(x, y)));
  if (old) return old.delete();
  const distance = scene.grid.units === "m" ? 6 : 20;
  if ("templates" in scene) return scene.createEmbeddedDocuments("MeasuredTemplate", [{ t: "circle", x, y, distance }]);
  const shapes = [{ type: "circle", x, y, radius: distance * scene.dimensions.distancePixels }];
  return scene.createEmbeddedDocuments("Region", [{ name: "Burst", shapes }]);
}
