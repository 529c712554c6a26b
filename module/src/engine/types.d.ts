export * from "../../wasm/centuria.js";
export { default } from "../../wasm/centuria.js";
