/** What is being dragged, or `{}` if it is not Foundry's. @param {DragEvent} event @returns {Record<string, any>} */
export function getDragEventData(event) {
  try {
    return JSON.parse(event.dataTransfer?.getData("text/plain") ?? "");
  } catch {
    return {};
  }
}
