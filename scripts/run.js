// The entry point of every npm script. It runs before the packages are installed, so it imports only Node's own modules.
import { installPackages } from "./lib/packages.js";
import { ScriptError } from "./lib/process.js";

const [task] = process.argv.splice(2, 1);

try {
  installPackages();
  // npm moves to the project's folder, but the user's paths start from where they typed the command.
  process.chdir(process.env.INIT_CWD ?? ".");
  await import(`./${task}.js`);
} catch (error) {
  const isBadArgument = /** @type {NodeJS.ErrnoException} */ (error).code?.startsWith("ERR_PARSE_ARGS");
  if (!(error instanceof ScriptError || isBadArgument)) throw error;
  console.error(/** @type {Error} */ (error).message);
  process.exitCode = 1;
}
