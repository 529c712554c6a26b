import { outputOf, ScriptError } from "./process.js";
import { setUpRust } from "./rust.js";

/**
 * Builds the command line.
 * @param {"dev" | "release"} profile
 * @returns {string} the path of its program
 */
export function buildCli(profile) {
  setUpRust();
  const build = ["build", "--quiet", "--locked", "--package", "centuria", "--profile", profile];
  const messages = outputOf("cargo", [...build, "--message-format=json-render-diagnostics"], {
    stdio: ["ignore", "pipe", 2],
  });
  if (!messages) throw new ScriptError("The command line did not build.");
  return messages.split("\n").flatMap((line) => JSON.parse(line).executable ?? [])[0];
}
