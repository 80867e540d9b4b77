// The keys of the records in a frame, and the rules that hold between them.
/** @import { Encoder, Members } from "../format/values.mjs" */
import { shape } from "../format/shapes.mjs";
import * as encode from "../format/values.mjs";
import { warn } from "../output/warn.mjs";

const { bits, box, flag, listOf, membersOf, name, number, oneOf, point, text, whole } = encode;

const placed = { box, shape, at: point, angle: number, radians: number };
const line = listOf(number, 4, 4);
const node = listOf(whole(-100_000_000, 100_000_000), 2, 2);
const slot = whole(0, 250_000);

/** @type {Encoder} */
const reason = (value) => (typeof value === "string" ? text(value) : flag(value));

/** @type {Encoder} */
const ownValue = (value) => {
    if (typeof value === "boolean") return flag(value);
    return Number.isFinite(value) ? number(value) : text(value);
};

/** @type {(members: Members, ...keys: string[]) => number} */
const countOf = (members, ...keys) => keys.filter((key) => key in members).length;

/** @type {(members: Members, valid: boolean, problem: string) => Members | undefined} */
function checked(members, valid, problem) {
    if ("angle" in members && "radians" in members) {
        warn(`an "angle" is left out, because "radians" is given too.`);
        delete members.angle;
    }
    if (!valid) warn(`${problem}, so it is left out.`);
    return valid ? members : undefined;
}

/**
 * Returns a function for each kind of record, which gives its valid members, or nothing if too few are left.
 * @param {Encoder} id
 * @returns {Record<"object" | "contact" | "query" | "mark" | "pool" | "frame", (keys: unknown) => Members | undefined>}
 */
export function recordEncoders(id) {
    const ids = listOf(id);
    const object = {
        type: name,
        ...placed,
        velocity: point,
        jumped: flag,
        from: point,
        rounded: flag,
        drawn: box,
        name: text,
        body: oneOf("static", "kinematic", "dynamic"),
        partOf: id,
        sensor: flag,
        asleep: flag,
        category: bits,
        mask: bits,
        group: bits,
        never: encode.neverList,
        oneWay: flag,
        partial: flag,
        off: reason,
        blind: reason,
        deaf: reason,
        values: encode.tableOf("values", ownValue),
    };
    const at = listOf(listOf(number, 2, 3), 2, 2);
    const contact = {
        normal: point,
        points: listOf(point),
        depth: number,
        impulse: number,
        held: flag,
        sensor: flag,
        at,
    };
    /** @type {Encoder} */
    const hit = (value) => (value === null ? "null" : id(value));
    const query = { ray: line, ...placed, hit, hits: ids, skip: ids, name: text, mask: bits };
    const mark = { line, ...placed, text, colour: text };
    const why = oneOf("hit", "offscreen", "expired", "recycled");
    const pool = { pool: name, capacity: slot, fire: slot, free: slot, refuse: flag, id, why };
    const frame = {
        dt: encode.between(0, encode.FURTHEST),
        interactions: encode.namePairs,
        timings: encode.tableOf("timings", number),
        dirty: listOf(node),
        pcls: listOf(encode.recordOf("a PCL", { node, members: ids, rebuilt: flag }, "node", "members")),
    };
    return {
        object(keys) {
            const members = membersOf("an object", object, keys);
            return checked(members, countOf(members, "box", "shape") > 0, "an object has no valid box or shape");
        },
        contact: (keys) => membersOf("a contact", contact, keys),
        query(keys) {
            const members = membersOf("a query", query, keys);
            const answered = !("hit" in members) || ("ray" in members && !("hits" in members));
            const valid = answered && countOf(members, "ray", "box", "shape") === 1;
            return checked(members, valid, `a query needs one ray, box or shape, with "hits" or a ray's "hit"`);
        },
        mark(keys) {
            const members = membersOf("a mark", mark, keys);
            const valid = countOf(members, "line", "box", "shape") <= 1;
            return checked(members, valid, "a mark has more than one of a line, a box and a shape");
        },
        pool(keys) {
            const members = membersOf("a pool event", pool, keys);
            const valid = "pool" in members && countOf(members, "capacity", "fire", "free", "refuse") === 1;
            return checked(members, valid, "a pool event needs a name, and one of capacity, fire, free and refuse");
        },
        frame: (keys) => membersOf("a frame", frame, keys),
    };
}
