import { refusal } from "../errors.js";

/**
 * Foundry drops from a batch whatever a hook vetoes, and says nothing. This makes that an error.
 * @template T
 * @param {T[]} entries Each changes something.
 * @param {(entries: T[]) => Promise<unknown[] | undefined>} write Not called for no entries.
 */
export async function writeAll(entries, write) {
  if (entries.length > 0 && (await write(entries))?.length !== entries.length) throw refusal("vetoed");
}
