import { existsSync, lstatSync, mkdirSync, symlinkSync, unlinkSync } from "node:fs";
import path from "node:path";
import { ScriptError } from "./process.js";

/**
 * Where the module belongs in a Foundry installation. Refuses a place that holds anything but an earlier link.
 * @param {string} dataDir Foundry's user data folder, or the `Data` folder in it
 */
export function placeIn(dataDir) {
  const data = [path.resolve(dataDir, "Data"), path.resolve(dataDir)].find(
    (folder) => path.basename(folder) === "Data" && existsSync(folder),
  );
  if (!data) {
    throw new ScriptError(`${dataDir} has no Data folder. Give the "User Data Path" from Foundry's configuration.`);
  }
  const place = path.join(data, "modules", "centuria");
  if (lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink() === false) {
    throw new ScriptError(`${place} already exists. Uninstall that copy of Centuria first.`);
  }
  return place;
}

/**
 * @param {string} moduleDir
 * @param {string} place from {@link placeIn}
 */
export function linkModule(moduleDir, place) {
  mkdirSync(path.dirname(place), { recursive: true });
  if (lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) unlinkSync(place);
  // Windows lets anybody make a junction; other systems ignore the type.
  symlinkSync(moduleDir, place, "junction");
}
