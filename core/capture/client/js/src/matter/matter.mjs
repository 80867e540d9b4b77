/** @import * as api from "../../broadscope.js" */
/** @import { Frame } from "../adapter/frame.mjs" */
/** @import { Recorder } from "../adapter/recorder.mjs" */
/** @import { Body, Collision, Engine, Modules, PhaserPlugin, Vector } from "./engine.js" */
import { Touch } from "../adapter/frame.mjs";
import { rounded } from "../adapter/json_list.mjs";
import { MOST_RAYS, recordRay } from "../adapter/rays.mjs";
import { attach, nameIn, textOrNothing } from "../adapter/recorder.mjs";
import { LEAST_JUMPED_TURN, Tracked, Trait } from "../adapter/tracked.mjs";

const DECIMALS = 3;
const TOLERANCE = 0.005;

/** These are the labels that Matter gives by itself. */
const UNNAMED = new Set(["", "Rectangle ", "Circle ", "Polygon ", "Trapezoid "].map((start) => `${start}Body`));

/** @param {Body} body */
function labelOf(body) {
    const label = textOrNothing(body.label);
    return label === undefined || UNNAMED.has(label) ? undefined : label;
}

/** A convex part of a body. Matter keeps only its corners in the world, so its shape is worked out from those. */
class Part extends Tracked {
    /** @type {[number, number][]} */
    #corners = [];
    #area = 0;
    /** @type {Body | undefined} */
    source;

    /** @type {(body: Body, part: Body) => boolean} It looks at two corners and the area, to be quick. */
    #fits(body, { vertices, area }) {
        if (vertices.length !== this.#corners.length || area !== this.#area) return false;
        const cos = Math.cos(body.angle);
        const sin = Math.sin(body.angle);
        for (let index = 0; index < 2; index++) {
            const corner = this.#corners[index];
            const dx = body.position.x + corner[0] * cos - corner[1] * sin - vertices[index].x;
            const dy = body.position.y + corner[0] * sin + corner[1] * cos - vertices[index].y;
            if (Math.abs(dx) > TOLERANCE || Math.abs(dy) > TOLERANCE) return false;
        }
        return true;
    }

    /** @type {(body: Body, part: Body) => void} */
    updateShape(body, part) {
        if (part.vertices.length >= 3 && this.#fits(body, part)) return;
        const { x, y } = body.position;
        // A body with NaN in its place keeps a shape, so that the audit can report it.
        if (!Number.isFinite(x + y + body.angle)) return void (this.reach || this.setShape([{ circle: 1 }]));
        const cos = Math.cos(body.angle);
        const sin = Math.sin(body.angle);
        this.#area = part.area;
        this.#corners = part.vertices.map((vertex) => [
            rounded((vertex.x - x) * cos + (vertex.y - y) * sin, DECIMALS),
            rounded((vertex.y - y) * cos - (vertex.x - x) * sin, DECIMALS),
        ]);
        this.setShape([{ polygon: this.#corners }]);
    }

    /** @param {Body} part Returns true if it is still as it was when the frame was sampled. */
    isAsSampled(part) {
        const { position, angle } = part.parent;
        const moved =
            Math.hypot(position.x - this.x, position.y - this.y) + Math.abs(angle - this.radians) * this.reach;
        return moved < TOLERANCE && this.#fits(part.parent, part);
    }
}

class MatterAdapter {
    #recorder;
    #engine;
    /** @type {WeakMap<Body, Part>} */
    #parts = new WeakMap();
    /** @type {WeakMap<Body, number>} */
    #bodyIds = new WeakMap();
    #touch = new Touch();
    /** @type {boolean[]} Whether each of the engine's pairs was found on this step, and not merely kept. */
    #found = [];
    /** @type {Set<Body>} The bodies that have been moved by hand since the last frame was sampled. */
    #jumped = new Set();
    #lastTimestamp = -Infinity;
    #rayCount = 0;

    /**
     * @param {Recorder} recorder
     * @param {Engine} engine
     */
    constructor(recorder, engine) {
        if (!engine.detector) throw new Error("it has no detector, which came with matter-js 0.18");
        this.#recorder = recorder;
        this.#engine = engine;
    }

    /** @type {(Matter: Modules, name: string) => void} Matter's functions serve every engine, so each hook checks. */
    install(Matter, name) {
        const recorder = this.#recorder;
        const engine = this.#engine;
        recorder.describeEngine(DECIMALS, () => ({
            ...{ engine: `${name} ${Matter.version ?? ""}`.trim(), margin: 0.05, lag: 0, masks: "both" },
            never: [["static", "static"]],
            events: ["begin", "end"],
        }));
        if (engine.pairs.list.length > 0) recorder.joinLate();
        recorder.hook(Matter.Pairs, "update", (update) => (pairs, collisions, timestamp) => {
            update.call(Matter.Pairs, pairs, collisions, timestamp);
            if (pairs !== engine.pairs) return;
            recorder.beginFrame(engine.timing.lastDelta / 1000);
            recorder.record((frame) => this.#sample(frame, collisions, timestamp));
        });
        // By now the game's listeners have turned off the pairs that they do not want solved.
        recorder.hook(Matter.Resolver, "preSolvePosition", (preSolve) => (pairs) => {
            if (pairs === engine.pairs.list) recorder.record((frame) => this.#addPairs(frame));
            return preSolve.call(Matter.Resolver, pairs);
        });
        recorder.hook(Matter.Pairs, "clear", (clear) => (pairs) => {
            if (pairs === engine.pairs) recorder.restart();
            return clear.call(Matter.Pairs, pairs);
        });
        recorder.hook(Matter.Body, "setPosition", (set) => (body, to, updateVelocity) => {
            if (recorder.frame && (to.x !== body.position.x || to.y !== body.position.y)) this.#markJumped(body);
            return set.call(Matter.Body, body, to, updateVelocity);
        });
        recorder.hook(Matter.Body, "setAngle", (set) => (body, angle, updateVelocity) => {
            if (recorder.frame && Math.abs(angle - body.angle) > LEAST_JUMPED_TURN) this.#markJumped(body);
            return set.call(Matter.Body, body, angle, updateVelocity);
        });
        recorder.hook(Matter.Query, "ray", (ray) => (bodies, start, end, width) => {
            const hits = ray.call(Matter.Query, bodies, start, end, width);
            recorder.record(() => this.#addRay(bodies, start, end, width, hits));
            return hits;
        });
    }

    /** @param {Body} body */
    #markJumped(body) {
        if (this.#parts.has(body.parts[body.parts.length - 1])) this.#jumped.add(body);
    }

    /** @type {(frame: Frame, collisions: Collision[], timestamp: number) => void} */
    #sample(frame, collisions, timestamp) {
        const { detector, pairs } = this.#engine;
        for (const body of detector.bodies) {
            const { parts } = body;
            if (parts.length > 1 && !this.#bodyIds.has(body)) this.#bodyIds.set(body, this.#recorder.newId());
            // The first of several parts is their hull, which is never tested.
            for (let index = parts.length > 1 ? 1 : 0; index < parts.length; index++) {
                this.#addPart(body, parts[index], frame.dt);
            }
        }
        this.#jumped.clear();
        this.#rayCount = 0;

        // While time stands still, Matter also leaves active the pairs that it did not find.
        const fresh = timestamp > this.#lastTimestamp ? undefined : new Set(collisions);
        this.#lastTimestamp = timestamp;
        this.#found = pairs.list.map((pair) => fresh?.has(pair.collision) ?? pair.isActive);
        for (const list of [pairs.collisionStart, pairs.collisionEnd]) {
            for (const { bodyA, bodyB } of list) {
                const a = this.#parts.get(bodyA);
                const b = this.#parts.get(bodyB);
                if (a?.reach && b?.reach && a !== b) frame.event(list === pairs.collisionStart, a, b);
            }
        }
    }

    /** @type {(body: Body, source: Body, dt: number) => void} */
    #addPart(body, source, dt) {
        const recorder = this.#recorder;
        let part = this.#parts.get(source);
        if (!part) this.#parts.set(source, (part = new Part(recorder.newId())));
        const { position, velocity, collisionFilter: filter } = body;
        const perSecond = body.isStatic || body.isSleeping || !(dt > 0) ? 0 : 1 / dt;
        const ownLabel = source === body ? undefined : labelOf(source);
        const objectName = nameIn(body.gameObject);
        const label = labelOf(body) ?? objectName ?? ownLabel;
        recorder.identify(
            part,
            body.isStatic ? "static" : "dynamic",
            body,
            label,
            ownLabel ?? nameIn(body) ?? objectName,
        );
        part.source = source;
        part.updateShape(body, source);
        part.place(position.x, position.y, body.angle, velocity.x * perSecond, velocity.y * perSecond);
        part.jumped = this.#jumped.size > 0 && this.#jumped.has(body);
        part.setFilter(filter.category, filter.mask, filter.group);
        part.set(Trait.partOf, source === body ? undefined : this.#bodyIds.get(body));
        part.set(Trait.sensor, Boolean(source.isSensor));
        part.set(Trait.asleep, Boolean(body.isSleeping));
        recorder.add(part);
    }

    /** @param {Frame} frame */
    #addPairs(frame) {
        const { list } = this.#engine.pairs;
        for (let index = 0; index < list.length; index++) {
            const { bodyA, bodyB, collision, isActive, isSensor } = list[index];
            const a = this.#parts.get(bodyA);
            const b = this.#parts.get(bodyB);
            if (!this.#recorder.has(a) || !this.#recorder.has(b) || a === b) continue;
            const found = this.#found[index];
            const touch = this.#touch.reset(!found, isSensor || (found && !isActive));
            if (found) {
                touch.normalX = -collision.normal.x;
                touch.normalY = -collision.normal.y;
                touch.depth = collision.depth;
                const count = frame.detailed ? (collision.supportCount ?? collision.supports.length) : 0;
                for (let point = 0; point < count; point++) touch.addPoint(collision.supports[point]);
            }
            frame.pair(a, b, touch);
        }
    }

    /** @type {(bodies: Body[], start: Vector, end: Vector, width: number | undefined, hits: Collision[]) => void} */
    #addRay(bodies, start, end, width, hits) {
        const asked = new Set(this.#rayCount < MOST_RAYS ? bodies : []);
        // A ray among the bodies of another engine is none of this one's business.
        if (!bodies.some((body) => asked.has(body) && this.#parts.has(body.parts[body.parts.length - 1]))) return;
        this.#rayCount++;
        /** @type {import("../adapter/rays.mjs").Ray<Part>} */
        const ray = {
            line: [start.x, start.y, end.x, end.y],
            width: width !== undefined && width > TOLERANCE ? width : undefined,
            nearest: false,
            hits: hits.map((hit) => this.#parts.get(hit.bodyA)),
            skips: (part) => !part.source || !asked.has(part.source.parent) || !part.isAsSampled(part.source),
        };
        // The answer has one part of each body, so it names whole bodies.
        recordRay(this.#recorder, ray, (part) => part.bodyId);
    }
}

/** @type {typeof api.attachMatter} */
export function attachMatter(Matter, engine, options) {
    return attach("attachMatter(Matter, engine)", options, (recorder) => {
        const modules = /** @type {Modules} */ (Matter);
        const name = "wrap" in modules.Body ? "Phaser Matter" : "matter-js";
        new MatterAdapter(recorder, /** @type {Engine} */ (engine)).install(modules, name);
    });
}

/** @type {typeof api.attachPhaserMatter} */
export function attachPhaserMatter(physics, options) {
    return attach("attachPhaserMatter(this.matter)", options, (recorder) => {
        const { body, pairs, resolver, query, world } = /** @type {PhaserPlugin} */ (physics);
        const modules = { Body: body, Pairs: pairs, Resolver: resolver, Query: query };
        new MatterAdapter(recorder, world.engine).install(modules, "Phaser Matter");
        recorder.hook(world, "shutdown", (shutdown) => () => {
            recorder.close();
            shutdown.call(world);
        });
    });
}
