/** @import { BattleFile } from "../engine/types.js" */

const TYPES = { json: "application/json", csv: "text/csv" };
/** Past the engine's limit even in UTF-16, so that it names the limit, yet harmless to read. */
const MOST_BYTES_READ = 34e6;

/**
 * @param {HTMLElement} within
 * @param {string} accept
 * @returns {Promise<File | undefined>} Nothing if the user cancels.
 */
export function chooseFile(within, accept) {
  const input = Object.assign(within.ownerDocument.createElement("input"), { type: "file", accept });
  return new Promise((resolve) => {
    input.addEventListener("change", () => resolve(input.files?.[0]));
    input.addEventListener("cancel", () => resolve(undefined));
    input.click();
  });
}

/** @param {File} file */
export const readText = (file) => foundry.utils.readTextFromFile(new File([file.slice(0, MOST_BYTES_READ)], file.name));

/**
 * @param {string} text
 * @param {string} name Any text. Its letters and digits name the file.
 * @param {keyof TYPES} extension
 */
export function download(text, name, extension) {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["centuria"];
  foundry.utils.saveDataToFile(text, TYPES[extension], `${words.join("-").slice(0, 80)}.${extension}`);
}

/** @param {BattleFile} file */
export const downloadBattleFile = (file) => download(`${JSON.stringify(file, null, 2)}\n`, file.name ?? "", "json");
