// Each encoder turns a game's value into JSON that the reader accepts, or returns nothing if it cannot.
import { warn } from "../output/warn.mjs";

/** @typedef {(value: unknown) => string | undefined} Encoder */
/** @typedef {Record<string, string>} Members The JSON of each key of a record. */

export const FURTHEST = 10_000_000;
const LONGEST_TEXT = 10_000;

/**
 * Half of a surrogate pair is not UTF-8, so it is replaced.
 * @param {string} value
 */
export function quoted(value) {
    return JSON.stringify(value.slice(0, LONGEST_TEXT).replace(/\p{Surrogate}/gu, "\ufffd"));
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isRecord(value) {
    return typeof value === "object" && value !== null;
}

/** @type {Encoder} */
export const text = (value) =>
    ["string", "number", "bigint", "boolean"].includes(typeof value) ? quoted(String(value)) : undefined;

/** @type {Encoder} */
export const name = (value) => (value === "" ? undefined : text(value));

/** @type {Encoder} */
export const flag = (value) => String(Boolean(value));

/** @type {Encoder} NaN and infinity become null, which the audit reports as the game's mistake. */
export const number = (value) => (typeof value === "number" ? JSON.stringify(value) : undefined);

/** @type {(least: number, most: number) => Encoder} */
export const between = (least, most) => (value) =>
    typeof value === "number" && value >= least && value <= most ? String(value) : undefined;

/** @type {(least: number, most: number) => Encoder} */
export const whole = (least, most) => (value) => (Number.isInteger(value) ? between(least, most)(value) : undefined);

/** @type {Encoder} */
export const bits = (value) => {
    if (typeof value === "bigint") return String(BigInt.asUintN(64, value));
    return Number.isSafeInteger(value) ? String(value) : undefined;
};

/** @type {(...words: string[]) => Encoder} */
export const oneOf =
    (...words) =>
    (value) =>
        typeof value === "string" && words.includes(value) ? `"${value}"` : undefined;

/** @param {unknown} value */
function itemsOf(value) {
    if (Array.isArray(value)) return value;
    return isRecord(value) && Symbol.iterator in value ? [.../** @type {Iterable<unknown>} */ (value)] : undefined;
}

/** @type {(item: Encoder, least?: number, most?: number) => Encoder} It takes any iterable. */
export const listOf =
    (item, least = 0, most = Infinity) =>
    (value) => {
        const items = itemsOf(value);
        if (!items || items.length < least || items.length > most) return undefined;
        const encoded = Array.from(items, (each) => item(each));
        return encoded.includes(undefined) ? undefined : `[${encoded}]`;
    };

/** @type {(item: Encoder, ...keys: string[]) => Encoder} It takes a list, or an object with those keys. */
export const tupleOf = (item, ...keys) => {
    const list = listOf(item, keys.length, keys.length);
    return (value) => list(isRecord(value) && keys[0] in value ? keys.map((key) => value[key]) : value);
};

export const point = tupleOf(number, "x", "y");
export const box = tupleOf(number, "x", "y", "width", "height");
export const namePairs = listOf(listOf(name, 2, 2));
export const neverList = listOf(listOf(oneOf("static", "kinematic", "dynamic", "sensor"), 2, 2));

/**
 * Encodes each key of a record. One that is unknown or invalid is left out, with a warning.
 * @param {string} subject Such as "an object".
 * @param {Record<string, Encoder>} encoders
 * @param {unknown} record
 */
export function membersOf(subject, encoders, record) {
    /** @type {Members} */
    const members = {};
    if (!isRecord(record)) return members;
    for (const key of Object.keys(record)) {
        if (record[key] === undefined) continue;
        const known = Object.hasOwn(encoders, key);
        const json = known ? encoders[key](record[key]) : undefined;
        if (json !== undefined) members[key] = json;
        else if (!known) warn(`"${key}" is not a key of ${subject}, and is left out.`);
        else if (record[key] !== null) warn(`the "${key}" of ${subject} is not valid, and is left out.`);
    }
    return members;
}

/** @param {Members} members */
export function joined(members) {
    return `{${Object.keys(members).map((key) => `"${key}":${members[key]}`)}}`;
}

/** @type {(subject: string, encoders: Record<string, Encoder>, ...required: string[]) => Encoder} */
export const recordOf =
    (subject, encoders, ...required) =>
    (value) => {
        const members = membersOf(subject, encoders, value);
        return required.every((key) => key in members) ? joined(members) : undefined;
    };

/** @type {(subject: string, item: Encoder) => Encoder} It takes an object whose keys the game has chosen. */
export const tableOf = (subject, item) => (value) => {
    if (!isRecord(value)) return undefined;
    const members = Object.entries(value).flatMap(([key, each]) => {
        const json = item(each);
        if (json === undefined) warn(`"${key}" among the ${subject} is not valid, and is left out.`);
        return json === undefined ? [] : `${quoted(key)}:${json}`;
    });
    return `{${members}}`;
};
