/** @import * as R from "@dimforge/rapier2d-compat" */
/** @import * as api from "../../broadscope.js" */
/** @import { Frame } from "../adapter/frame.mjs" */
/** @import { Recorder } from "../adapter/recorder.mjs" */
import { rounded } from "../adapter/json_list.mjs";
import { NON_DYNAMIC, attach, nameIn, textOrNothing } from "../adapter/recorder.mjs";
import { LEAST_JUMPED_TURN, Trait } from "../adapter/tracked.mjs";
import { ContactReader } from "./contacts.mjs";
import { EventLog, MOST_UNDRAINED_STEPS } from "./events.mjs";
import { Part } from "./part.mjs";
import { RayLog } from "./rays.mjs";
import { DECIMALS } from "./shapes.mjs";

const USUAL_PREDICTION = 0.02;

/** Rapier keeps a contact as it is until its bodies have moved this many metres. */
const RECYCLING_DISTANCE = 0.05;

const BODY_DISABLED = "its rigid body is disabled";
const COLLIDER_DISABLED = "its collider is disabled";

/** @typedef {Record<string, (this: R.Collider | R.RigidBody, ...values: never[]) => unknown>} Methods */

class RapierAdapter {
    #recorder;
    #rapier;
    #world;
    /** @type {Map<number, Part>} By handle. A removed collider stays for a while, because events still name it. */
    #parts = new Map();
    /** @type {WeakMap<R.RigidBody, number>} */
    #bodyIds = new WeakMap();
    #events;
    #contacts;
    #rays;
    /** @type {R.EventQueue | undefined} The queue that the last step was given. */
    #queue;
    #anyPolled = false;
    #vectors = { place: { x: 0, y: 0 }, velocity: { x: 0, y: 0 }, centre: { x: 0, y: 0 } };

    /**
     * @param {Recorder} recorder
     * @param {typeof R} RAPIER
     * @param {R.World} world
     */
    constructor(recorder, RAPIER, world) {
        this.#recorder = recorder;
        this.#rapier = RAPIER;
        this.#world = world;
        this.#events = new EventLog(recorder);
        this.#contacts = new ContactReader(recorder, world, this.#parts);
        this.#rays = new RayLog(recorder, RAPIER, world, this.#parts);
    }

    get #margin() {
        const prediction = this.#world.integrationParameters.normalizedPredictionDistance ?? 0;
        return rounded(
            (Math.max(prediction, USUAL_PREDICTION) + RECYCLING_DISTANCE) * (this.#world.lengthUnit ?? 1),
            DECIMALS,
        );
    }

    install() {
        const recorder = this.#recorder;
        const world = this.#world;
        recorder.describeEngine(DECIMALS, () => ({
            ...{ engine: `rapier2d ${this.#rapier.version()}`, yUp: !(world.gravity.y > 0), margin: this.#margin },
            pixelsPerUnit: 30 / (world.lengthUnit ?? 1),
            lag: 0,
            masks: "both",
            never: NON_DYNAMIC,
            events: ["begin", "end"],
        }));
        if (this.#contacts.hasAny()) recorder.joinLate();
        recorder.beforeSealing = (frame) => this.#markDeaf(frame);
        recorder.afterSealing = () => this.#events.flush(false);
        recorder.whenClosing.push(() => this.#events.flush(true));
        recorder.hook(world, "step", (step) => (queue, hooks) => {
            recorder.beginFrame(world.timestep);
            if (!recorder.frame?.turn.keep) this.#events.flush(true);
            this.#queue = queue;
            recorder.record((frame) => this.#sample(frame));
            this.#rays.clear();
            step.call(world, queue, hooks && recorder.frame ? this.#contacts.watch(hooks) : hooks);
            recorder.record((frame) => {
                this.#events.addStep(frame, this.#contacts.read(frame, this.#events.pairs, this.#margin));
                this.#events.settled = !queue;
            });
        });
        recorder.hook(world, "free", (free) => () => {
            recorder.close();
            free.call(world);
        });
        this.#rays.install();
        this.#watchEvents();
        this.#watchSetters();
    }

    /** Listens in on the game's own drain. Draining the queue here would take the events from the game. */
    #watchEvents() {
        const adapter = this;
        const recorder = this.#recorder;
        const world = this.#world;
        recorder.hook(
            this.#rapier.EventQueue.prototype,
            "drainCollisionEvents",
            (drain) =>
                /** @this {R.EventQueue} */
                function (listener) {
                    if (this !== adapter.#queue || !recorder.frame) return drain.call(this, listener);
                    adapter.#events.settled = true;
                    return drain.call(this, (one, other, started) => {
                        const [a, b] = [adapter.#parts.get(one), adapter.#parts.get(other)];
                        if (a?.reach && b?.reach) adapter.#events.hear(started, a, b);
                        return listener(one, other, started);
                    });
                },
        );
        const markPolled = (/** @type {R.Collider} */ collider) => {
            const part = this.#parts.get(collider?.handle);
            if (part) part.polled = this.#anyPolled = true;
        };
        recorder.hook(world, "intersectionPair", (ask) => (collider, other) => {
            markPolled(collider);
            markPolled(other);
            return ask.call(world, collider, other);
        });
        recorder.hook(world, "intersectionPairsWith", (ask) => (collider, visit) => {
            markPolled(collider);
            return ask.call(world, collider, visit);
        });
    }

    #watchSetters() {
        const { Collider, RigidBody } = this.#rapier;
        /** @type {(prototype: object, name: string, see: (thing: R.Collider | R.RigidBody, value: never) => void) => void} */
        const before = (prototype, name, see) =>
            this.#recorder.hook(
                /** @type {Methods} */ (prototype),
                name,
                (set) =>
                    function (...values) {
                        see(this, values[0]);
                        return set.apply(this, values);
                    },
            );
        for (const name of Object.getOwnPropertyNames(Collider.prototype).filter((each) => each.startsWith("set"))) {
            before(Collider.prototype, name, (collider) => {
                const part = this.#parts.get(collider.handle);
                if (part) part.stale = true;
            });
        }
        for (const { prototype } of [Collider, RigidBody]) {
            before(prototype, "setTranslation", (thing, /** @type {R.Vector} */ to) =>
                this.#recorder.record(() => {
                    const { x, y } = thing.translation();
                    if (Math.fround(to.x) !== x || Math.fround(to.y) !== y) this.#markMoved(thing, true);
                }),
            );
            before(prototype, "setRotation", (thing, /** @type {number} */ to) =>
                this.#recorder.record(() => {
                    this.#markMoved(thing, Math.cos(to - thing.rotation()) < Math.cos(LEAST_JUMPED_TURN));
                }),
            );
        }
    }

    /** @type {(thing: R.Collider | R.RigidBody, jumps: boolean) => void} */
    #markMoved(thing, jumps) {
        const colliders =
            "numColliders" in thing
                ? Array.from({ length: thing.numColliders() }, (_, index) => thing.collider(index))
                : [thing];
        for (const collider of colliders) {
            const part = this.#parts.get(collider.handle);
            // Another world uses the same handles.
            if (part?.collider !== collider) continue;
            part.movedByHand = true;
            part.willJump ||= jumps;
        }
    }

    /** @param {Frame} frame */
    #sample(frame) {
        const recorder = this.#recorder;
        this.#world.colliders.forEach((collider) => {
            let part = this.#parts.get(collider.handle);
            if (!part) this.#parts.set(collider.handle, (part = new Part(recorder.newId(), collider)));
            if (part.stale) part.readSettings(this.#rapier, this.#world);
            else if (part.get(Trait.off) || !part.enabled) part.enabled = collider.isEnabled();
            const body = collider.parent();
            if (body) this.#followBody(part, body);
            else this.#followCollider(part);
            part.jumped = part.willJump;
            recorder.add(part);
        });
        this.#rays.addToFrame();
        for (const part of /** @type {Part[]} */ (recorder.objects)) part.willJump = part.movedByHand = false;

        const { number } = frame.turn;
        if (number % MOST_UNDRAINED_STEPS !== 0) return;
        for (const [handle, part] of this.#parts) {
            if (part.seenOn < number - MOST_UNDRAINED_STEPS && !part.collider.isValid()) this.#parts.delete(handle);
        }
    }

    /** @type {(part: Part, body: R.RigidBody) => void} A collider's own place is stale once its body has been moved. */
    #followBody(part, body) {
        const { Dynamic, Fixed } = this.#rapier.RigidBodyType;
        const type = body.bodyType();
        const kind = type === Dynamic ? "dynamic" : type === Fixed ? "static" : "kinematic";
        const asleep = kind !== "static" && body.isSleeping();
        const { x, y } = body.translation(this.#vectors.place);
        part.place(x, y, body.rotation(), 0, 0);
        if (kind !== "static" && !asleep) {
            const velocity = body.linvel(this.#vectors.velocity);
            const spin = body.angvel();
            const centre = spin === 0 ? part : body.worldCom(this.#vectors.centre);
            part.velocityX = velocity.x - spin * (y - centre.y);
            part.velocityY = velocity.y + spin * (x - centre.x);
        }
        const several = body.numColliders() > 1;
        if (several && !this.#bodyIds.has(body)) this.#bodyIds.set(body, this.#recorder.newId());
        this.#recorder.identify(part, kind, body, textOrNothing(body.userData), nameIn(body.userData));
        part.set(Trait.partOf, several ? this.#bodyIds.get(body) : undefined);
        part.set(Trait.asleep, asleep);
        // A collider also counts as disabled while its body is, and learns of the change only in the step.
        const enabled = body.isEnabled();
        const reason = part.enabled || part.get(Trait.off) === BODY_DISABLED ? undefined : COLLIDER_DISABLED;
        part.set(Trait.off, enabled ? reason : BODY_DISABLED);
    }

    /** @param {Part} part */
    #followCollider(part) {
        const { collider } = part;
        const { x, y } = collider.translation(this.#vectors.place);
        part.place(x, y, collider.rotation(), 0, 0);
        this.#recorder.identify(part, "static", collider, textOrNothing(Reflect.get(collider, "userData")));
        part.set(Trait.off, part.enabled ? undefined : COLLIDER_DISABLED);
    }

    /** @param {Frame} frame It is left until the frame is sealed, by when the game has asked for any overlaps. */
    #markDeaf(frame) {
        const isSilent = (/** @type {Part} */ part) => !part.raisesEvents || !this.#queue;
        for (const part of /** @type {Part[]} */ (this.#recorder.objects)) {
            const reason = part.raisesEvents
                ? "the step is given no event queue"
                : "ActiveEvents.COLLISION_EVENTS is not set";
            part.set(Trait.deaf, isSilent(part) && !part.polled ? reason : undefined);
        }
        if (this.#anyPolled) this.#events.addPolledEvents(frame, isSilent);
    }
}

/** @type {typeof api.attachRapier} */
export function attachRapier(RAPIER, world, options) {
    return attach("attachRapier(RAPIER, world)", options, (recorder) => {
        new RapierAdapter(recorder, /** @type {typeof R} */ (RAPIER), /** @type {R.World} */ (world)).install();
    });
}
