import { warn } from "../output/warn.mjs";

/** The reader takes 256 types. The rest are left for those that stand in, and those that only the header names. */
const MOST_TYPES = 224;

/** Keeps a trace within the reader's limit on types, which a game passes if it gives every object its own. */
export class TypeNames {
    /** @type {Set<string>} */
    #known = new Set();

    /** @param {string} type */
    admits(type) {
        if (this.#known.size < MOST_TYPES) this.#known.add(type);
        if (this.#known.has(type)) return true;
        warn(`the game has more than ${MOST_TYPES} types, so the later ones are shown as names instead.`);
        return false;
    }
}
