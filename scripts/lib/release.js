import { readJson } from "./files.js";
import { inProject, ScriptError } from "./process.js";

/**
 * The addresses from which Foundry installs and updates a GitHub release.
 * @param {string | undefined} repository its web address
 * @param {string | undefined} tag
 */
export function releaseFields(repository, tag) {
  if (!repository || !tag) throw new ScriptError("A release needs both --repository and --tag.");
  const { version } = readJson(inProject("module.json"));
  if (tag !== `v${version}`) throw new ScriptError(`The tag is ${tag}, but module.json has version ${version}.`);
  return {
    url: repository,
    manifest: `${repository}/releases/latest/download/module.json`,
    download: `${repository}/releases/download/${tag}/centuria.zip`,
  };
}
