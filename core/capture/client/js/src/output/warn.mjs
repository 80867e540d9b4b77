const MOST_WARNINGS = 50;

/** @type {Set<string>} */
const given = new Set();

/**
 * Prints a warning once, because a game repeats its mistakes on every frame.
 * @param {string} message
 */
export function warn(message) {
    if (given.has(message) || given.size === MOST_WARNINGS) return;
    given.add(message);
    console.warn(`Broadscope: ${message}`);
}

/** @param {unknown} error */
export function causeOf(error) {
    return error instanceof Error ? error.message : "an unknown error";
}
