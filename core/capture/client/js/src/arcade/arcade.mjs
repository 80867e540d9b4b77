/** @import * as api from "../../broadscope.js" */
/** @import { Frame } from "../adapter/frame.mjs" */
/** @import { Recorder } from "../adapter/recorder.mjs" */
/** @import { Body, Callback, Layer, Tile, World } from "./engine.js" */
/** @import { Part } from "./part.mjs" */
import { Touch } from "../adapter/frame.mjs";
import { attach, nameIn } from "../adapter/recorder.mjs";
import { Trait } from "../adapter/tracked.mjs";
import { forEachClosePair } from "./close_pairs.mjs";
import { BodyPart, DECIMALS } from "./part.mjs";
import { Requests } from "./requests.mjs";
import { TileLayer } from "./tiles.mjs";

const MARGIN = 0.02;
const STATIC_BODY = 1;
const STEPS_BETWEEN_LAYER_SEARCHES = 30;

/** Past this many untested pairs in a frame, their bodies go unjudged instead, so that the frame stays small. */
const MOST_IGNORED = 20_000;

const REFUSED = "their process callback refuses them";

/** @type {(set: World["bodies"]) => Iterable<Body>} Phaser has had both its own kind of set and JavaScript's. */
const bodiesIn = (set) => (set instanceof Set ? set : set.entries);

class ArcadeAdapter {
    #recorder;
    #world;
    /** @type {WeakMap<Body, BodyPart>} */
    #parts = new WeakMap();
    /** @type {WeakMap<Layer, TileLayer>} */
    #tiles = new WeakMap();
    /** @type {Set<Layer>} */
    #layers = new Set();
    #requests = new Requests((body) => this.#parts.get(body));
    #touch = new Touch();
    /** @type {[Part, Part][]} Pairs that Arcade found to intersect, and may have left as they were. */
    #unparted = [];
    #dt = 1 / 60;

    /**
     * @param {Recorder} recorder
     * @param {World} world
     */
    constructor(recorder, world) {
        this.#recorder = recorder;
        this.#world = world;
    }

    install() {
        const recorder = this.#recorder;
        const world = this.#world;
        const { colliders } = world;
        recorder.describeEngine(DECIMALS, () => ({
            engine: `Phaser Arcade ${Reflect.get(globalThis, "Phaser")?.VERSION ?? ""}`.trim(),
            margin: MARGIN,
            lag: 1,
            masks: "both",
            never: [["static", "static"]],
        }));
        recorder.beforeSealing = (frame) => {
            this.#addShallow(frame);
            this.#addUntested(frame);
        };
        // The scene holds on to `update` itself, so the step's length is read from what that calls.
        recorder.hook(world, "updateMotion", (update) => (body, dt) => update.call(world, body, (this.#dt = dt)));
        // Both ways of stepping come here, once the bodies have moved and before any is tested.
        recorder.hook(colliders, "update", (update) => () => {
            recorder.beginFrame(this.#dt);
            recorder.record((frame) => this.#sample(frame));
            return update.call(colliders);
        });
        recorder.hook(world, "collideObjects", (collide) => (one, other, ...rest) => {
            if (recorder.frame) recorder.record(() => this.#requests.add(one, other));
            return collide.call(world, one, other, ...rest);
        });
        recorder.hook(world, "separate", (separate) => (a, b, process, context, overlapOnly) => {
            if (!recorder.frame || !world.intersects(a, b))
                return separate.call(world, a, b, process, context, overlapOnly);
            return this.#watchSeparation(separate, a, b, process, context, overlapOnly);
        });
        recorder.hook(world, "collideSpriteVsTilesHandler", (handle) => (sprite, tiles, collide, process, ...rest) => {
            const body = "isBody" in sprite ? sprite : sprite.body;
            if (recorder.frame && body)
                [collide, process] = this.#watchTiles(body, tiles, collide, process, rest[1], rest[2]);
            return handle.call(world, sprite, tiles, collide, process, ...rest);
        });
        recorder.hook(world, "shutdown", (shutdown) => () => {
            recorder.close();
            shutdown.call(world);
        });
    }

    /** @param {Frame} frame */
    #sample(frame) {
        const recorder = this.#recorder;
        const world = this.#world;
        this.#requests.clear();
        this.#unparted.length = 0;
        const destroyed = new Set(bodiesIn(world.pendingDestroy));
        for (const set of [world.bodies, world.staticBodies]) {
            for (const body of bodiesIn(set)) if (destroyed.size === 0 || !destroyed.has(body)) this.#addBody(body);
        }
        // A layer that no collider names is looked for too, since that may be the mistake.
        if (!frame.turn.keep || frame.turn.number % STEPS_BETWEEN_LAYER_SEARCHES === 0) {
            for (const child of world.scene?.children?.list ?? []) {
                if ("isTilemap" in child) this.#tilesOf(/** @type {Layer} */ (child));
            }
        }
        if (this.#layers.size === 0) return;
        const movers = /** @type {Part[]} */ (recorder.objects).filter((part) => !part.resting && !part.get(Trait.off));
        for (const layer of this.#layers) {
            if (layer.layer) this.#tilesOf(layer).addToFrame(movers);
            else this.#layers.delete(layer);
        }
    }

    /** @param {Body} body */
    #addBody(body) {
        let part = this.#parts.get(body);
        if (!part) this.#parts.set(body, (part = new BodyPart(this.#recorder.newId())));
        const kind = body.physicsType === STATIC_BODY ? "static" : body.immovable ? "kinematic" : "dynamic";
        this.#recorder.identify(part, kind, body.gameObject ?? body, nameIn(body.gameObject));
        part.follow(body);
        this.#recorder.add(part);
        if (part.isNew) part.jumped = false;
    }

    /** @param {Layer} layer */
    #tilesOf(layer) {
        const tiles = this.#tiles.get(layer) ?? new TileLayer(this.#recorder, layer);
        this.#tiles.set(layer, tiles);
        this.#layers.add(layer);
        return tiles;
    }

    /** @type {(separate: World["separate"], ...given: Parameters<World["separate"]>) => boolean} */
    #watchSeparation(separate, one, other, process, context, overlapOnly) {
        let [x1, y1, x2, y2] = [0, 0, 0, 0];
        /** @type {boolean | undefined} It stays undefined if flags or masks keep the two apart. */
        let accepted;
        /** @type {Callback} */
        const watched = (first, second) => {
            const answer = process?.call(context, first, second);
            accepted = answer !== false;
            ({ x: x1, y: y1 } = one.position);
            ({ x: x2, y: y2 } = other.position);
            return answer;
        };
        const found = separate.call(this.#world, one, other, watched, context, overlapOnly);
        const { frame } = this.#recorder;
        const a = this.#parts.get(one);
        const b = this.#parts.get(other);
        if (!frame || accepted === undefined || !this.#recorder.has(a) || !this.#recorder.has(b)) return found;
        if (!accepted) {
            frame.ignore(a.id, b.id, REFUSED);
            return found;
        }
        // A callback may have moved one elsewhere since the frame was sampled.
        const elsewhere = a.isAwayFrom({ x: x1, y: y1 }) || b.isAwayFrom({ x: x2, y: y2 });
        const custom = one.customSeparateX || one.customSeparateY || other.customSeparateX || other.customSeparateY;
        const touch = this.#touch.reset(elsewhere || !found, overlapOnly || custom);
        this.#push(a, one, x1, y1, -1);
        this.#push(b, other, x2, y2, 1);
        // Arcade loses sight of two immovable bodies once they are deep, but it would not have parted them anyway.
        if (found || (one.immovable && other.immovable && !overlapOnly)) this.#addPair(frame, a, b, touch);
        else this.#unparted.push([a, b]);
        return found;
    }

    /**
     * Tiles never come to `separate`, so they are seen through the two callbacks, which this returns.
     * @param {Body} body
     * @param {Tile[]} tiles
     * @param {Callback} collide
     * @param {Callback} process
     * @param {boolean} overlapOnly
     * @param {boolean} isLayer
     * @returns {[Callback, Callback]}
     */
    #watchTiles(body, tiles, collide, process, overlapOnly, isLayer) {
        const recorder = this.#recorder;
        const part = this.#parts.get(body);
        if (!recorder.has(part)) return [collide, process];
        /** @type {Map<Tile, Part | undefined>} */
        const parts = new Map();
        recorder.record(() => {
            for (const tile of tiles) {
                parts.set(tile, this.#tilesOf(tile.tilemapLayer).partOf(tile, !isLayer));
                if (!isLayer) this.#requests.addNames(body, tile);
            }
        });
        let [x, y] = [0, 0];
        /** @type {(tile: Tile, action: (frame: Frame, other: Part) => void) => void} */
        const record = (tile, action) => {
            const other = parts.get(tile);
            if (recorder.frame && recorder.has(other)) action(recorder.frame, other);
        };
        const unparted = this.#unparted;
        /** @type {Callback} */
        const watchedProcess = function (sprite, tile) {
            const accepted = !process || process.call(this, sprite, tile);
            if (accepted) record(tile, (_, other) => unparted.push([part, other]));
            else record(tile, (frame, other) => frame.ignore(part.id, other.id, REFUSED));
            ({ x, y } = body.position);
            return accepted;
        };
        const addPair = (/** @type {Tile} */ tile) => {
            const custom = body.customSeparateX || body.customSeparateY;
            const touch = this.#touch.reset(part.isAwayFrom({ x, y }), overlapOnly || custom);
            this.#push(part, body, x, y, -1);
            record(tile, (frame, other) => this.#addPair(frame, part, other, touch));
        };
        /** @type {Callback} */
        const watchedCollide = function (sprite, tile) {
            addPair(tile);
            return collide?.call(this, sprite, tile);
        };
        return [watchedCollide, watchedProcess];
    }

    /**
     * Moves a part as far as its body has just been pushed from a corner, and adds that to the contact's normal.
     * @type {(part: Part, body: Body, x: number, y: number, sign: number) => void}
     */
    #push(part, { position }, x, y, sign) {
        part.x += position.x - x;
        part.y += position.y - y;
        this.#touch.normalX += sign * (position.x - x);
        this.#touch.normalY += sign * (position.y - y);
    }

    /** @type {(frame: Frame, a: Part, b: Part, touch: Touch) => void} */
    #addPair(frame, a, b, touch) {
        touch.depth = Math.sqrt(touch.normalX ** 2 + touch.normalY ** 2);
        touch.normalX /= touch.depth || 1;
        touch.normalY /= touch.depth || 1;
        frame.pair(a, b, touch);
    }

    /**
     * Arcade leaves two bodies as they are unless they are closing. A shallow overlap that it has seen is no mistake.
     * @param {Frame} frame
     */
    #addShallow(frame) {
        for (const [a, b] of this.#unparted) {
            const across = (a.width + b.width) / 2 - Math.abs(a.x - b.x);
            const depth = Math.min(across, (a.height + b.height) / 2 - Math.abs(a.y - b.y));
            if (depth > MARGIN && depth <= this.#world.OVERLAP_BIAS) frame.pair(a, b, this.#touch.reset(true, true));
        }
    }

    /** @param {Frame} frame It is left until the frame is sealed, because a scene's `update` may test more pairs. */
    #addUntested(frame) {
        let count = 0;
        const parts = /** @type {Part[]} */ (this.#recorder.objects).filter((part) => !part.get(Trait.off));
        forEachClosePair(parts, (a, b) => {
            const reason = this.#requests.whyUntested(a, b);
            if (reason && ++count <= MOST_IGNORED) frame.ignore(a.id, b.id, reason);
            else if (reason) (a.resting ? b : a).set(Trait.oneWay, true);
        });
    }
}

/** @type {typeof api.attachArcade} */
export function attachArcade(world, options) {
    return attach("attachArcade(this.physics.world)", options, (recorder) => {
        new ArcadeAdapter(recorder, /** @type {World} */ (world)).install();
    });
}
