/** @import { Tracked } from "./tracked.mjs" */
import { quoted } from "../format/values.mjs";
import { JsonList } from "./json_list.mjs";

const NORMAL_DECIMALS = 3;

/** After a frame with more contacts than this, points and depths are left out. The audit does not need them. */
const MOST_DETAILED_CONTACTS = 500;

/** How two objects touch. An adapter fills one of these again for each contact. */
export class Touch {
    /** The normal goes from the first object to the second. It is zero if there is none. */
    normalX = 0;
    normalY = 0;
    depth = 0;
    pointCount = 0;
    points = new Float64Array(4);
    /** The pair was not tested at this frame's places. */
    held = false;
    /** The two were not pushed apart. */
    sensor = false;

    /** @type {(held: boolean, sensor: boolean) => this} */
    reset(held, sensor) {
        this.normalX = this.normalY = this.depth = this.pointCount = 0;
        this.held = held;
        this.sensor = sensor;
        return this;
    }

    /** @param {{x: number, y: number}} point */
    addPoint(point) {
        if (this.pointCount === 2) return;
        this.points[2 * this.pointCount] = point.x;
        this.points[2 * this.pointCount++ + 1] = point.y;
    }
}

/** A frame that an adapter is filling. Its buffers are used again for later frames. */
export class Frame {
    /** @type {import("../output/stream.mjs").Turn} */
    turn = { number: -1, connection: 0, keep: false };
    dt = 0;
    contactCount = 0;
    /** Contacts should have their points and depths. */
    detailed = true;
    lists = {
        gone: new JsonList(),
        objects: new JsonList(),
        pairs: new JsonList(),
        ignored: new JsonList(),
        contacts: new JsonList(),
        events: new JsonList(),
        queries: new JsonList(),
        notes: new JsonList(),
    };

    /** @param {number} decimals How many to give to a length. */
    constructor(decimals) {
        this.decimals = decimals;
    }

    /** @type {(turn: import("../output/stream.mjs").Turn, dt: number, contactsBefore: number) => this} */
    reset(turn, dt, contactsBefore) {
        this.turn = turn;
        this.dt = dt;
        this.contactCount = 0;
        this.detailed = contactsBefore <= MOST_DETAILED_CONTACTS;
        for (const list of Object.values(this.lists)) list.length = 0;
        return this;
    }

    /** @type {(a: Tracked, b: Tracked, touch: Touch) => void} */
    pair(a, b, touch) {
        this.lists.pairs.item("[").two(a.id, b.id, 0).ascii("]");
        this.contactCount++;
        const out = this.lists.contacts.item('{"pair":[').two(a.id, b.id, 0);
        if (touch.normalX || touch.normalY)
            out.ascii('],"normal":[').two(touch.normalX, touch.normalY, NORMAL_DECIMALS);
        out.ascii("]");
        if (touch.pointCount > 0) {
            out.ascii(',"points":[[').two(touch.points[0], touch.points[1], this.decimals - 1);
            if (touch.pointCount > 1) out.ascii("],[").two(touch.points[2], touch.points[3], this.decimals - 1);
            out.ascii("]]");
        }
        if (touch.depth && this.detailed) out.ascii(',"depth":').number(touch.depth, this.decimals);
        if (touch.held) out.ascii(',"held":true');
        out.ascii(touch.sensor ? ',"sensor":true}' : "}");
    }

    /** @type {(begins: boolean, a: Tracked, b: Tracked) => void} */
    event(begins, a, b) {
        this.lists.events
            .item(begins ? '{"begin":[' : '{"end":[')
            .two(a.id, b.id, 0)
            .ascii("]}");
    }

    /** @type {(id: number, otherId: number, reason: string) => void} The reason is an adapter's own, in plain ASCII. */
    ignore(id, otherId, reason) {
        this.lists.ignored.item("[").two(id, otherId, 0).ascii(',"').ascii(reason).ascii('"]');
    }

    /** @param {string} text */
    note(text) {
        this.lists.notes.item("").json(quoted(text));
    }

    /** Returns the frame's line. */
    toBytes() {
        const head = new JsonList().ascii(`{"frame":${this.turn.number}${this.turn.keep ? ',"keep":true' : ""}`);
        if (this.dt >= 0 && this.dt < 1e6 && Math.abs(this.dt - 1 / 60) > 1e-7) head.ascii(',"dt":').number(this.dt, 7);
        /** @type {(Uint8Array | string)[]} */
        const parts = [head.bytes];
        for (const [key, list] of Object.entries(this.lists)) {
            if (list.length > 0) parts.push(`,"${key}":[`, list.bytes, "]");
        }
        parts.push("}\n");
        const line = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
        let at = 0;
        for (const part of parts) {
            if (typeof part !== "string") line.set(part, at);
            else for (let index = 0; index < part.length; index++) line[at + index] = part.charCodeAt(index);
            at += part.length;
        }
        return line;
    }
}
