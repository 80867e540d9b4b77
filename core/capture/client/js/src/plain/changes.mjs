/** @import { Members } from "../format/values.mjs" */
import { joined } from "../format/values.mjs";

/** The reader forgets these after one frame. */
const PASSING_KEYS = ["jumped", "from"];

/** @type {(before: Members, now: Members) => Members | undefined} */
function changeBetween(before, now) {
    /** @type {Members} */
    const change = { id: now.id };
    for (const key in now) {
        if (now[key] !== before[key] || (PASSING_KEYS.includes(key) && now[key] !== "false")) change[key] = now[key];
    }
    for (const key in before) {
        if (!(key in now) && !PASSING_KEYS.includes(key)) change[key] = "null";
    }
    return Object.keys(change).length > 1 ? change : undefined;
}

/** Turns each frame's full list of objects into its changes from the frame before. */
export class Changes {
    /** @type {Map<string, Members> | undefined} */
    #before;

    /**
     * @param {Members[]} objects
     * @param {boolean} keep The reader has the frame before.
     * @returns {Members} The frame's keys for its objects.
     */
    of(objects, keep) {
        const before = this.#before;
        const now = new Map(objects.map((object) => [object.id, object]));
        // A repeated id is a mistake for the audit to report, which it can only do from the full list.
        this.#before = now.size === objects.length ? now : undefined;
        if (!keep || !before || !this.#before) return { objects: `[${objects.map(joined)}]` };

        const changes = objects
            .map((object) => changeBetween(before.get(object.id) ?? {}, object))
            .filter((change) => change !== undefined);
        const gone = [...before.keys()].filter((id) => !now.has(id));
        return { keep: "true", ...(gone.length > 0 && { gone: `[${gone}]` }), objects: `[${changes.map(joined)}]` };
    }
}
