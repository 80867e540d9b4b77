/** @import { Piece } from "../../broadscope.js" */
/** @import { Body, Shape, Vec2 } from "./engine.js" */
import { rounded } from "../adapter/json_list.mjs";
import { LEAST_JUMPED_TURN, Tracked } from "../adapter/tracked.mjs";
import { MOST_POINTS } from "../format/shapes.mjs";

export const DECIMALS = 5;

/** @type {(point: Vec2) => [number, number]} */
const cornerOf = ({ x, y }) => [rounded(x, DECIMALS), rounded(y, DECIMALS)];

/** @type {(shape: Shape) => Piece[]} The skin of a polygon, an edge or a chain is its radius. */
function piecesOf(shape) {
    const radius = shape.m_radius;
    const corners = () => shape.m_vertices.slice(0, shape.m_count).map(cornerOf);
    switch (shape.m_type) {
        case "circle":
            return [{ circle: radius, centre: shape.m_p.x || shape.m_p.y ? cornerOf(shape.m_p) : undefined }];
        case "polygon":
            return [{ polygon: corners(), radius }];
        case "edge":
            return [{ chain: [cornerOf(shape.m_vertex1), cornerOf(shape.m_vertex2)], radius }];
        case "chain": {
            const points = corners();
            if (shape.m_isLoop && points.length <= MOST_POINTS)
                return [{ chain: points.slice(0, -1), loop: true, radius }];
            const pieces = [];
            for (let first = 0; first < points.length - 1; first += MOST_POINTS - 1) {
                pieces.push({ chain: points.slice(first, first + MOST_POINTS), radius });
            }
            return pieces;
        }
        default:
            return [];
    }
}

/** @param {Shape} shape Returns a number that changes when a game edits a shape in place, as some do to resize it. */
function signatureOf(shape) {
    const type = shape.m_type;
    if (type === "circle") return shape.m_radius + 3 * shape.m_p.x + 7 * shape.m_p.y;
    const first = type === "edge" ? shape.m_vertex1 : shape.m_vertices?.[0];
    const other = type === "edge" ? shape.m_vertex2 : shape.m_vertices?.[shape.m_count >> 1];
    return first && other ? shape.m_radius + 3 * first.x + 7 * first.y + 13 * other.x + 29 * other.y : 0;
}

/** A fixture. */
export class Part extends Tracked {
    /** @type {Shape | undefined} */
    #shape;
    #signature = NaN;
    /** Where the last step left its body. */
    #left = { x: NaN, y: NaN, radians: NaN };
    /** @type {Body | undefined} */
    body;
    turnedByHand = false;

    /** @type {(body: Body, shape: Shape) => void} */
    follow(body, shape) {
        const signature = signatureOf(shape);
        if (shape !== this.#shape || !Object.is(signature, this.#signature)) this.setShape(piecesOf(shape));
        this.#shape = shape;
        this.#signature = signature;
        this.body = body;

        const { x, y } = body.m_xf.p;
        const { c: centre, a: radians } = body.m_sweep;
        const { m_linearVelocity: velocity, m_angularVelocity: spin } = body;
        const left = this.#left;
        const turn = Math.abs(radians - left.radians) % (2 * Math.PI);
        const moved = Math.abs(x - left.x) + Math.abs(y - left.y) > 1e-9;
        this.jumped = moved || Math.min(turn, 2 * Math.PI - turn) > LEAST_JUMPED_TURN;
        this.turnedByHand = turn > 0;
        this.place(x, y, radians, velocity.x - spin * (y - centre.y), velocity.y + spin * (x - centre.x));
        this.noteWhereLeft();
    }

    noteWhereLeft() {
        if (!this.body) return;
        this.#left.x = this.body.m_xf.p.x;
        this.#left.y = this.body.m_xf.p.y;
        this.#left.radians = this.body.m_sweep.a;
    }
}
