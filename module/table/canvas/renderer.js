import { _, PIXI } from "../libraries.js";

/**
 * A number that changes when the picture would.
 * @param {any} object @param {number} hash @returns {number}
 */
function fingerprint(object, hash = 0) {
  if (!object.visible || !object.renderable) return (hash * 31 + 1) | 0;
  const { transform, alpha, zIndex, tint, geometry, _texture, text, children } = object;
  const sizes = transform._localID + alpha * 1000 + zIndex + (geometry?.dirty ?? 0) + (_texture?._updateID ?? 0);
  let next = (hash * 31 + sizes + (Number(tint) || 0) + (_texture?.baseTexture?.uid ?? 0)) | 0;
  for (const buffer of geometry?.buffers ?? []) next = (next * 31 + buffer._updateID) | 0;
  for (const letter of text ?? "") next = (next * 31 + letter.charCodeAt(0)) | 0;
  object.serial ??= PIXI.utils.uid();
  for (const child of children ?? []) next = fingerprint(child, next);
  return (next * 31 + object.serial) | 0;
}

/** Draws only when something has changed, since tests have WebGL in software. @param {HTMLElement} board */
export function createApplication(board) {
  PIXI.BaseTexture.defaultOptions.mipmap = PIXI.MIPMAP_MODES.ON;
  const app = new PIXI.Application({
    resizeTo: board,
    background: "#46543a",
    autoDensity: true,
    resolution: devicePixelRatio,
  });
  let drawn = 0;
  app.ticker.remove(app.render, app);
  app.ticker.add(
    () => {
      if (fingerprint(app.stage) === drawn) return;
      app.render();
      drawn = fingerprint(app.stage);
    },
    undefined,
    PIXI.UPDATE_PRIORITY.LOW,
  );
  board.append(/** @type {HTMLCanvasElement} */ (app.view));
  return app;
}

/** Textures are shared, and a picture that fails to load gives `null`. */
export const loadTexture = _.memoize(async (/** @type {string} */ src) => {
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", src });
  return image.decode().then(
    () => PIXI.Texture.from(image),
    () => null,
  );
});
