const CHANNEL = "module.centuria";

/** @type {Map<string, (message: any, sender: User) => unknown>} */
const listeners = new Map();

/**
 * Tells every other client.
 * @param {string} type
 * @param {object} message
 */
export function emit(type, message) {
  game.socket?.emit(CHANNEL, { ...message, type });
}

/**
 * @param {string} type
 * @param {(message: any, sender: User) => unknown} listener The server names the sender, so that can be trusted.
 */
export function listen(type, listener) {
  listeners.set(type, listener);
}

export function openSocket() {
  game.socket?.on(CHANNEL, (/** @type {{type: string} | null} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (message && sender) listeners.get(message.type)?.(message, sender);
  });
}
