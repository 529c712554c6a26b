import { statSync } from "node:fs";
import path from "node:path";
import { ScriptError } from "./lib/process.js";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe", "msedge.exe"];
const MAC_APPS = ["Chromium", "Google Chrome", "Microsoft Edge"];
const WINDOWS_PROGRAMS = [
  "Chromium/Application/chrome.exe",
  "Google/Chrome/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
];

/**
 * The browser for the tests: the one that `CENTURIA_CHROMIUM` names, else one on PATH or in a usual place.
 * @returns {string} the full path of its program
 */
export function findChromium(env = process.env) {
  if (env.CENTURIA_CHROMIUM) {
    if (isFile(env.CENTURIA_CHROMIUM)) return path.resolve(env.CENTURIA_CHROMIUM);
    throw new ScriptError(`CENTURIA_CHROMIUM is "${env.CENTURIA_CHROMIUM}", which is not a file.`);
  }
  const onPath = (env.PATH ?? "").split(path.delimiter).filter(Boolean);
  const programFolders = [env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA].flatMap((dir) => dir ?? []);
  const found = [
    ...COMMANDS.flatMap((command) => onPath.map((folder) => path.resolve(folder, command))),
    ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...WINDOWS_PROGRAMS.flatMap((program) => programFolders.map((folder) => path.join(folder, program))),
  ].find(isFile);
  if (found) return found;
  throw new ScriptError(
    "The browser tests need Chromium or Chrome. Install one, or set CENTURIA_CHROMIUM to its path.",
  );
}

/** @param {string} file */
function isFile(file) {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
