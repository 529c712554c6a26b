/**
 * The only importer of the WASM. It touches no Foundry global, so the forecast worker uses it too.
 *
 * @typedef {typeof import("./types.js")} Engine
 */

const GLUE = new URL("../../wasm/centuria.js", import.meta.url);
const BINARY = new URL("../../wasm/centuria_bg.wasm", import.meta.url);

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;
/** @type {Promise<Engine> | undefined} */
let starting;
/** @type {Engine | undefined} */
let running;
let starts = 0;

/** Not streamed, because a proxy may send the wrong MIME type. */
async function compile() {
  const response = await fetch(BINARY);
  if (!response.ok) throw new Error(`${BINARY.pathname}: ${response.status} ${response.statusText}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export function compiledEngine() {
  compiling ??= compile();
  return compiling;
}

/**
 * The glue holds one instance for good, so each start imports it under a new address.
 * @param {WebAssembly.Module | Promise<WebAssembly.Module>} compiled
 */
export async function startEngine(compiled) {
  const address = starts++ === 0 ? GLUE.href : `${GLUE.href}?start=${starts}`;
  const [glue, module] = await Promise.all([/** @type {Promise<Engine>} */ (import(address)), compiled]);
  await glue.default({ module_or_path: module });
  running = glue;
  return glue;
}

/** Resolves once the engine runs, also after a restart. */
export function loadEngine() {
  starting ??= startEngine(compiledEngine());
  return starting;
}

export function engineIsLoaded() {
  return running !== undefined;
}

/** The engine's exports. A restart gives another object, and the old one's handles are then of no use. */
export function engine() {
  if (!running) throw new Error("Centuria's engine has not loaded. Await api.ready first.");
  return running;
}

/** @param {unknown} error */
export function isTrap(error) {
  return error instanceof WebAssembly.RuntimeError;
}

/** @type {WeakSet<object>} */
const answered = new WeakSet();

/**
 * A trap leaves the engine's memory in any state, so it is thrown away.
 * @param {unknown} error
 */
export function restartIfTrap(error) {
  if (!running || !isTrap(error) || answered.has(error)) return;
  answered.add(error);
  starting = startEngine(compiledEngine());
}

/**
 * @template T
 * @param {() => T} call Something that uses the engine.
 */
export function restartingOnTrap(call) {
  try {
    return call();
  } catch (error) {
    restartIfTrap(error);
    throw error;
  }
}
