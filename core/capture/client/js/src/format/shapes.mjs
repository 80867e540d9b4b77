/** @import { Encoder } from "./values.mjs" */
import { FURTHEST, between, flag, isRecord, listOf, recordOf, tupleOf } from "./values.mjs";

export const MOST_POINTS = 10_000;
const MOST_PIECES = 256;

const radius = between(0, FURTHEST);
const corner = tupleOf(between(-FURTHEST, FURTHEST), "x", "y");

const PIECES = Object.entries({
    circle: recordOf("a circle", { circle: radius, centre: corner }, "circle"),
    rect: recordOf("a rect", { rect: listOf(radius, 2, 2), centre: corner, radius }, "rect"),
    capsule: recordOf("a capsule", { capsule: listOf(corner, 2, 2), radius }, "capsule"),
    polygon: recordOf("a polygon", { polygon: listOf(corner, 3, MOST_POINTS), radius }, "polygon"),
    chain: recordOf("a chain", { chain: listOf(corner, 2, MOST_POINTS), loop: flag, radius }, "chain"),
});

/** @type {Encoder} */
const piece = (value) => (isRecord(value) ? PIECES.find(([kind]) => kind in value)?.[1](value) : undefined);
const pieces = listOf(piece, 1, MOST_PIECES);

/** @type {Encoder} */
export const shape = (value) => (Array.isArray(value) ? pieces(value) : piece(value));
