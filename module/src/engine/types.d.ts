export * from "../../wasm/centuria.js";
