/** @import { Piece } from "../../broadscope.js" */
/** @import { JsonList } from "./json_list.mjs" */
import { shape } from "../format/shapes.mjs";
import { quoted } from "../format/values.mjs";
import { rounded } from "./json_list.mjs";

/** The keys of an object that seldom change. Those up to `drawn` are given as JSON. */
export const Trait = Object.freeze({
    shape: 0,
    never: 1,
    drawn: 2,
    type: 3,
    name: 4,
    body: 5,
    partOf: 6,
    sensor: 7,
    category: 8,
    mask: 9,
    group: 10,
    off: 11,
    deaf: 12,
    asleep: 13,
    oneWay: 14,
    partial: 15,
});
const TRAIT_KEYS = Object.keys(Trait).map((key) => `,"${key}":`);

const RADIAN_DECIMALS = 6;

/** A smaller turn by hand keeps its path, because games often aim or level a body on every step. */
export const LEAST_JUMPED_TURN = 0.2;

/** @typedef {string | number | boolean | undefined} TraitValue */

/** @param {Piece} piece */
function reachOf(piece) {
    /** @type {(point?: import("../../broadscope.js").Point) => number} */
    const distance = (point = [0, 0]) => ("x" in point ? Math.hypot(point.x, point.y) : Math.hypot(...point));
    if ("circle" in piece) return distance(piece.centre) + piece.circle;
    const radius = piece.radius ?? 0;
    if ("rect" in piece) return distance(piece.centre) + distance(piece.rect) / 2 + radius;
    const points = "polygon" in piece ? piece.polygon : "chain" in piece ? piece.chain : piece.capsule;
    return points.reduce((most, point) => Math.max(most, distance(point)), 0) + radius;
}

/** One object of a trace. An adapter sets all its keys on each frame, and it writes those that have changed. */
export class Tracked {
    x = 0;
    y = 0;
    radians = 0;
    velocityX = 0;
    velocityY = 0;
    jumped = false;
    /** The radius of a circle about its place that holds its shape. */
    reach = 0;
    /** The number of the last frame that had it. */
    seenOn = -2;
    /** The reader did not have it on the frame before. */
    isNew = true;

    /** @type {TraitValue[]} */
    #traits = TRAIT_KEYS.map(() => undefined);
    #changed = 0;
    #sent = { x: 0.5, y: 0.5, radians: 0.5, velocityX: 0.5, velocityY: 0.5 };

    /** @param {number} id */
    constructor(id) {
        this.id = id;
    }

    /** @type {(trait: number, value: TraitValue) => void} False and undefined both leave the key out. */
    set(trait, value) {
        if (this.#traits[trait] === value) return;
        this.#traits[trait] = value;
        this.#changed |= 1 << trait;
    }

    /** @param {number} trait */
    get(trait) {
        return this.#traits[trait];
    }

    /** @param {number} trait */
    hasChanged(trait) {
        return (this.#changed & (1 << trait)) !== 0;
    }

    /** @type {(category: number, mask: number, group?: number) => void} */
    setFilter(category, mask, group = 0) {
        this.set(Trait.category, category >>> 0);
        this.set(Trait.mask, mask >>> 0);
        this.set(Trait.group, (Number.isSafeInteger(group) && group) || undefined);
    }

    /** @param {Piece[]} pieces If a trace cannot hold them, the object is left without a shape. */
    setShape(pieces) {
        const json = shape(pieces.length === 1 ? pieces[0] : pieces);
        this.set(Trait.shape, json);
        this.reach = json ? Math.max(...pieces.map(reachOf)) : 0;
    }

    /** @type {(x: number, y: number, radians: number, velocityX: number, velocityY: number) => void} */
    place(x, y, radians, velocityX, velocityY) {
        this.x = x;
        this.y = y;
        this.radians = radians;
        this.velocityX = velocityX;
        this.velocityY = velocityY;
    }

    /** The id that stands for its whole body. */
    get bodyId() {
        return /** @type {number | undefined} */ (this.#traits[Trait.partOf]) ?? this.id;
    }

    get resting() {
        return this.#traits[Trait.body] === "static" || this.#traits[Trait.asleep] === true;
    }

    /** @type {(out: JsonList, decimals: number) => void} */
    write(out, decimals) {
        const sent = this.#sent;
        const isNew = this.isNew;
        const x = rounded(this.x, decimals);
        const y = rounded(this.y, decimals);
        const radians = rounded(this.radians, RADIAN_DECIMALS);
        const velocityX = rounded(this.velocityX, decimals - 2);
        const velocityY = rounded(this.velocityY, decimals - 2);
        const moved = isNew || x !== sent.x || y !== sent.y;
        const turned = radians !== (isNew ? 0 : sent.radians);
        const accelerated = isNew || velocityX !== sent.velocityX || velocityY !== sent.velocityY;
        if (!(moved || turned || accelerated || this.jumped || this.#changed)) return;

        out.item('{"id":').number(this.id, 0);
        if (isNew || this.#changed) this.#writeTraits(out);
        if (moved) out.ascii(',"at":[').two(x, y, decimals).ascii("]");
        if (turned) out.ascii(',"radians":').number(radians, RADIAN_DECIMALS);
        if (accelerated)
            out.ascii(',"velocity":[')
                .two(velocityX, velocityY, decimals - 2)
                .ascii("]");
        out.ascii(this.jumped ? ',"jumped":true}' : "}");
        sent.x = x;
        sent.y = y;
        sent.radians = radians;
        sent.velocityX = velocityX;
        sent.velocityY = velocityY;
        this.jumped = false;
        this.#changed = 0;
    }

    /** @param {JsonList} out */
    #writeTraits(out) {
        for (let trait = 0; trait < TRAIT_KEYS.length; trait++) {
            const value = this.#traits[trait];
            const absent = value === undefined || value === false;
            if (this.isNew ? absent : !this.hasChanged(trait)) continue;
            out.ascii(TRAIT_KEYS[trait]);
            if (typeof value === "string" && trait > Trait.drawn) out.json(quoted(value));
            else out.ascii(absent ? "null" : String(value));
        }
    }
}
