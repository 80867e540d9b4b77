/** @import * as api from "../../broadscope.js" */
/** @import { Frame } from "../adapter/frame.mjs" */
/** @import { Ray } from "../adapter/rays.mjs" */
/** @import { Recorder } from "../adapter/recorder.mjs" */
/** @import { Body, Contact, Fixture, RayCallback, Vec2, World, WorldManifold } from "./engine.js" */
import { Touch } from "../adapter/frame.mjs";
import { MOST_RAYS, changedByHand, recordRay } from "../adapter/rays.mjs";
import { NON_DYNAMIC, attach, nameIn, textOrNothing } from "../adapter/recorder.mjs";
import { Trait } from "../adapter/tracked.mjs";
import { DECIMALS, Part } from "./part.mjs";
import { areStillUnpaired, edgesNear, fixturesPairedLate, isEdge } from "./unpaired.mjs";

const USUAL_SKIN = 0.01;

/** @type {(world: World) => api.CaptureOptions} */
function rulesOf(world) {
    // A polygon's skin is the only sign in a world of `Settings.lengthUnitsPerMeter`.
    let skin = 0;
    for (let body = world.m_bodyList; body && !skin; body = body.m_next) {
        const shape = body.m_fixtureList?.m_shape;
        if (shape && shape.m_type !== "circle") skin = shape.m_radius;
    }
    const metre = Math.max(1, skin / USUAL_SKIN);
    return {
        engine: "planck",
        yUp: !(world.m_gravity.y > 0),
        pixelsPerUnit: 30 / metre,
        margin: 0.011 * metre,
        lag: 0,
        masks: "both",
        never: NON_DYNAMIC,
        events: ["begin", "end"],
    };
}

class PlanckAdapter {
    #recorder;
    #world;
    /** @type {WeakMap<Fixture, Part>} */
    #parts = new WeakMap();
    /** @type {WeakMap<Body, number>} */
    #bodyIds = new WeakMap();
    #touch = new Touch();
    /** @type {WorldManifold | undefined} */
    #manifold;
    /** @type {[Body, Body][]} Bodies whose joint has been destroyed. */
    #parted = [];

    // What happens after a frame's contacts are updated belongs to the next frame, and waits here.
    /** @type {{begins: boolean, a: Fixture, b: Fixture}[]} */
    #events = [];
    /** @type {{contact: Contact, a: Fixture, b: Fixture, solved: boolean}[]} Contacts begun at a time of impact. */
    #impacts = [];
    /** @type {Ray<Part>[]} */
    #rays = [];
    #sweeping = false;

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
        const solver = world.m_solver;
        recorder.describeEngine(DECIMALS, () => rulesOf(world));
        if (world.m_contactList) recorder.joinLate();
        recorder.hook(world, "updateContacts", (update) => () => {
            recorder.beginFrame(world.s_step.dt);
            recorder.record((frame) => this.#sample(frame));
            update.call(world);
            recorder.record((frame) => this.#addContacts(frame));
            this.#events.length = this.#impacts.length = this.#rays.length = 0;
        });
        recorder.hook(solver, "solveWorld", (solve) => (step) => {
            solve.call(solver, step);
            if (!world.m_continuousPhysics) recorder.record(() => this.#endStep());
        });
        recorder.hook(solver, "solveWorldTOI", (solve) => (step) => {
            this.#sweeping = true;
            solve.call(solver, step);
            this.#sweeping = false;
            recorder.record(() => this.#endStep());
        });
        for (const name of /** @type {const} */ (["beginContact", "endContact"])) {
            recorder.hook(world, name, (publish) => (contact) => {
                if (recorder.frame) this.#hear(name === "beginContact", contact);
                publish.call(world, contact);
            });
        }
        recorder.hook(world, "destroyJoint", (destroy) => (joint) => {
            destroy.call(world, joint);
            if (recorder.frame && !joint.m_collideConnected) this.#parted.push([joint.m_bodyA, joint.m_bodyB]);
        });
        recorder.hook(world, "rayCast", (cast) => (from, to, callback) => {
            // In the middle of a step, bodies are between two frames.
            const watched = recorder.frame && !world.m_locked && this.#rays.length < MOST_RAYS;
            cast.call(world, from, to, watched ? this.#watchRay(from, to, callback) : callback);
        });
    }

    /** @param {Frame} frame */
    #sample(frame) {
        const world = this.#world;
        const late = fixturesPairedLate(world);
        /** @type {Fixture[]} */
        const movingEdges = [];
        for (let body = world.m_bodyList; body; body = body.m_next) {
            const several = Boolean(body.m_fixtureList?.m_next);
            if (several && !this.#bodyIds.has(body)) this.#bodyIds.set(body, this.#recorder.newId());
            for (let fixture = body.m_fixtureList; fixture; fixture = fixture.m_next) {
                const part = this.#addPart(fixture);
                part.set(Trait.partOf, several ? this.#bodyIds.get(body) : undefined);
                part.set(Trait.oneWay, late.size > 0 && late.has(fixture));
                if (body.m_type === "dynamic" && isEdge(fixture)) movingEdges.push(fixture);
            }
        }
        for (const edge of movingEdges) {
            for (const other of edgesNear(world, edge)) this.#ignore(frame, edge, other, "id", "they are both edges");
        }
        for (let joint = world.m_jointList; joint; joint = joint.m_next) {
            if (joint.m_collideConnected) continue;
            const reason = "a joint without collideConnected";
            this.#ignore(frame, joint.m_bodyA.m_fixtureList, joint.m_bodyB.m_fixtureList, "bodyId", reason);
        }
        this.#parted = this.#parted.filter(([a, b]) => areStillUnpaired(world, a, b));
        for (const [a, b] of this.#parted) {
            this.#ignore(
                frame,
                a.m_fixtureList,
                b.m_fixtureList,
                "bodyId",
                "they have not moved since they were unjoined",
            );
        }
        for (const ray of this.#rays) recordRay(this.#recorder, ray);
    }

    /** @param {Fixture} fixture */
    #addPart(fixture) {
        const recorder = this.#recorder;
        const { m_body: body, m_shape: shape } = fixture;
        let part = this.#parts.get(fixture);
        if (!part) this.#parts.set(fixture, (part = new Part(recorder.newId())));
        const ownLabel = textOrNothing(fixture.m_userData);
        const label = textOrNothing(body.m_userData) ?? ownLabel;
        recorder.identify(part, body.m_type, body, label, ownLabel ?? nameIn(body.m_userData));
        part.follow(body, shape);
        part.setFilter(fixture.m_filterCategoryBits, fixture.m_filterMaskBits, fixture.m_filterGroupIndex);
        part.set(Trait.sensor, Boolean(fixture.m_isSensor));
        part.set(Trait.asleep, !body.m_awakeFlag && body.m_type !== "static");
        part.set(Trait.off, body.m_activeFlag ? undefined : "its body is not active");
        if (isEdge(fixture)) {
            // An edge with a ghost vertex leaves the contacts at that end to its neighbour.
            const joined = shape.m_hasVertex0 || shape.m_hasVertex3 || shape.m_hasPrevVertex || shape.m_hasNextVertex;
            part.set(Trait.partial, Boolean(joined && !shape.m_isLoop));
        }
        recorder.add(part);
        return part;
    }

    /** @type {(frame: Frame, a: Fixture | null, b: Fixture | null, id: "id" | "bodyId", reason: string) => void} */
    #ignore(frame, a, b, id, reason) {
        const one = a ? this.#parts.get(a) : undefined;
        const other = b ? this.#parts.get(b) : undefined;
        if (this.#recorder.has(one) && this.#recorder.has(other)) frame.ignore(one[id], other[id], reason);
    }

    /** @type {(begins: boolean, contact: Contact) => void} */
    #hear(begins, contact) {
        const { m_fixtureA: a, m_fixtureB: b } = contact;
        this.#events.push({ begins, a, b });
        if (begins && this.#sweeping) this.#impacts.push({ contact, a, b, solved: true });
    }

    /** Runs before the game has a chance to move a body or destroy a contact. */
    #endStep() {
        for (const part of /** @type {Part[]} */ (this.#recorder.objects)) part.noteWhereLeft();
        for (const impact of this.#impacts)
            impact.solved = impact.contact.m_enabledFlag || !impact.contact.m_touchingFlag;
    }

    /** @param {Frame} frame */
    #addContacts(frame) {
        const recorder = this.#recorder;
        for (let contact = this.#world.m_contactList; contact; contact = contact.m_next) {
            if (!contact.m_touchingFlag) continue;
            const a = this.#parts.get(contact.m_fixtureA);
            const b = this.#parts.get(contact.m_fixtureB);
            if (recorder.has(a) && recorder.has(b))
                frame.pair(a, b, this.#touchOf(contact, a.resting && b.resting, frame));
        }
        for (const impact of this.#impacts) {
            const { contact } = impact;
            const goesOn = contact.m_touchingFlag && contact.m_fixtureA === impact.a && contact.m_fixtureB === impact.b;
            const a = this.#parts.get(impact.a);
            const b = this.#parts.get(impact.b);
            if (!goesOn && recorder.has(a) && recorder.has(b))
                frame.pair(a, b, this.#touch.reset(true, !impact.solved));
        }
        for (const event of this.#events) {
            const a = this.#parts.get(event.a);
            const b = this.#parts.get(event.b);
            if (a?.reach && b?.reach) frame.event(event.begins, a, b);
        }
    }

    /** @type {(contact: Contact, held: boolean, frame: Frame) => Touch} */
    #touchOf(contact, held, frame) {
        const touch = this.#touch.reset(held, !contact.m_enabledFlag);
        const manifold =
            held || contact.m_manifold.pointCount === 0 ? undefined : contact.getWorldManifold(this.#manifold);
        if (!manifold) return touch;
        this.#manifold = manifold;
        touch.normalX = manifold.normal.x;
        touch.normalY = manifold.normal.y;
        for (let index = 0; frame.detailed && index < manifold.pointCount; index++) {
            touch.addPoint(manifold.points[index]);
            touch.depth = Math.max(touch.depth, -manifold.separations[index]);
        }
        return touch;
    }

    /**
     * Returns a callback that works out from the game's replies which kind of ray it is casting.
     * @type {(from: Vec2, to: Vec2, callback: RayCallback) => RayCallback}
     */
    #watchRay(from, to, callback) {
        /** @type {Set<Part | undefined>} */
        const passedOver = new Set();
        let stopped = false;
        /** @type {Ray<Part>} */
        const ray = {
            line: [from.x, from.y, to.x, to.y],
            nearest: false,
            hits: [],
            skips: (part) =>
                changedByHand(part) || part.turnedByHand || passedOver.has(part) || (stopped && part !== ray.hits[0]),
        };
        this.#rays.push(ray);
        return (fixture, point, normal, fraction) => {
            const reply = callback(fixture, point, normal, fraction);
            const part = this.#parts.get(fixture);
            if (reply >= 0 && reply < 1) {
                for (const earlier of ray.hits) passedOver.add(earlier);
                passedOver.delete(part);
                ray.hits = [part];
                ray.nearest = true;
                stopped = reply < fraction || reply === 0;
            } else if (reply < 0 || ray.nearest) {
                passedOver.add(part);
            } else {
                ray.hits.push(part);
            }
            return reply;
        };
    }
}

/** @type {typeof api.attachPlanck} */
export function attachPlanck(world, options) {
    return attach("attachPlanck(world)", options, (recorder) => {
        new PlanckAdapter(recorder, /** @type {World} */ (world)).install();
    });
}
