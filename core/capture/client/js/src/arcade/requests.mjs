/** @import { Body, Collidable, Filtered } from "./engine.js" */
/** @import { Part } from "./part.mjs" */

/** @type {(one: Filtered, other: Filtered) => boolean} A list has no filter, and so accepts everything. */
function accepts(one, other) {
    if (one.collisionMask === undefined || other.collisionMask === undefined) return true;
    return (
        (one.collisionMask & (other.collisionCategory ?? 1)) !== 0 &&
        (other.collisionMask & (one.collisionCategory ?? 1)) !== 0
    );
}

/** @type {(thing: Collidable) => Collidable[] | undefined} */
function membersOf(thing) {
    if (Array.isArray(thing)) return thing;
    return "isParent" in thing && thing.isParent ? thing.getChildren() : undefined;
}

/** What the game has asked Arcade to test on one frame, by colliders or by its own calls. Nothing else is tested. */
export class Requests {
    /** @type {Map<object, Set<object>>} */
    #asked = new Map();
    /** @type {Set<object>} */
    #expanded = new Set();
    #partOf;

    /** @param {(body: Body) => Part | undefined} partOf */
    constructor(partOf) {
        this.#partOf = partOf;
    }

    clear() {
        this.#asked.clear();
        this.#expanded.clear();
    }

    /** @type {(one: Collidable, other: Collidable | undefined) => void} With no second, it is tested against itself. */
    add(one, other) {
        const seconds = this.#namesOf(other ?? one);
        for (const first of this.#namesOf(one)) {
            for (const second of seconds) this.addNames(first, second);
        }
    }

    /** @type {(first: object, second: object) => void} */
    addNames(first, second) {
        const seconds = this.#asked.get(first);
        if (seconds) seconds.add(second);
        else this.#asked.set(first, new Set([second]));
    }

    /** @type {(a: Part, b: Part) => string | undefined} Returns the reason why two are not tested, if they are not. */
    whyUntested(a, b) {
        let named = false;
        for (let turn = 0; turn < 2; turn++, [a, b] = [b, a]) {
            for (const first of a.names) {
                const seconds = this.#asked.get(first);
                if (!seconds) continue;
                for (const second of b.names) {
                    if (!seconds.has(second)) continue;
                    // If their own masks disagree, the audit says so in more detail.
                    if (!accepts(a.filter, b.filter) || (accepts(first, second) && accepts(a.filter, second)))
                        return undefined;
                    named = true;
                }
            }
        }
        return named ? "the collision category or mask of a group leaves one out" : "no collider names them";
    }

    /** @type {(thing: Collidable | null) => object[]} It also tells each member of a group or list that it is one. */
    #namesOf(thing) {
        if (!thing) return [];
        const members = membersOf(thing);
        if (!members) return [("body" in thing && thing.body) || thing];
        /** @type {object[]} */
        const names = [thing];
        const isKnown = this.#expanded.has(thing);
        if (isKnown && !Array.isArray(thing)) return names;
        this.#expanded.add(thing);
        for (const member of members) {
            const body = member && (("body" in member && member.body) || ("isBody" in member && member));
            if (!body) names.push(...this.#namesOf(member));
            else if (!isKnown) this.#partOf(body)?.names.push(thing);
        }
        return names;
    }
}
