import { options } from "./options.js";

/** The game system that this world runs. @type {import("./systems/system.js").GameSystem} */
export const system = (await import(`./systems/${encodeURIComponent(options.system)}.js`)).default;
