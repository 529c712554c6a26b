/** The libraries that index.html loads. Foundry has PIXI and Handlebars as globals, but not the others. */
const page = /** @type {any} */ (globalThis);

export const PIXI = /** @type {typeof import("pixi.js")} */ (page.PIXI);
// Foundry draws with the smooth kind, which lacks some of what PIXI's own can do.
page.PIXI.Graphics = page.PIXI.smooth.SmoothGraphics;
export const Handlebars = /** @type {typeof import("handlebars")} */ (page.Handlebars);
export const _ = /** @type {import("lodash").LoDashStatic} */ (page._.noConflict());
export const DOMPurify = /** @type {import("dompurify").DOMPurify} */ (page.DOMPurify);
delete page.DOMPurify;
