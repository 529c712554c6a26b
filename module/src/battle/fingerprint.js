/**
 * Sixteen characters that stand for a value, and are fit to be a document's id. Two clients that make a document for
 * the same thing then make the same one. Foundry is often served over plain HTTP, which hides `crypto.subtle`.
 * @param {unknown} value
 */
export function fingerprint(value) {
  const text = JSON.stringify(value);
  const hash = (/** @type {number} */ multiplier) => {
    let sum = 0x811c9dc5;
    for (let index = 0; index < text.length; index++) sum = Math.imul(sum ^ text.charCodeAt(index), multiplier);
    return (sum >>> 0).toString(16).padStart(8, "0");
  };
  return hash(0x01000193) + hash(0x5bd1e995);
}
