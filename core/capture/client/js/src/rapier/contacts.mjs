/** @import * as R from "@dimforge/rapier2d-compat" */
/** @import { Frame } from "../adapter/frame.mjs" */
/** @import { Recorder } from "../adapter/recorder.mjs" */
/** @import { Pairs } from "./events.mjs" */
/** @import { Part } from "./part.mjs" */
import { Touch } from "../adapter/frame.mjs";
import { Trait } from "../adapter/tracked.mjs";
import { keyOf } from "./events.mjs";
import { groupsAgree } from "./part.mjs";

/** Reads the pairs that a step has found, and those that the game's hooks and joints refuse. */
export class ContactReader {
    #recorder;
    #world;
    #parts;
    #touch = new Touch();
    #vector = { x: 0, y: 0 };
    /** @type {Map<number, {a: Part, b: Part, refused: boolean}>} Rapier need not ask a hook again on every step. */
    #verdicts = new Map();

    /**
     * @param {Recorder} recorder
     * @param {R.World} world
     * @param {Map<number, Part>} parts
     */
    constructor(recorder, world, parts) {
        this.#recorder = recorder;
        this.#world = world;
        this.#parts = parts;
    }

    hasAny() {
        let found = false;
        const find = () => void (found = true);
        this.#world.colliders.forEach(({ handle }) => {
            this.#world.narrowPhase.contactPairsWith(handle, find);
            this.#world.narrowPhase.intersectionPairsWith(handle, find);
        });
        return found;
    }

    /** @type {(hooks: R.PhysicsHooks) => R.PhysicsHooks} Returns hooks that give the same answers, and note them. */
    watch(hooks) {
        /** @type {(one: number, other: number, refused: boolean, solved: boolean) => void} */
        const note = (one, other, refused, solved) => {
            const [a, b] = [this.#parts.get(one), this.#parts.get(other)];
            if (a && b && solved) this.#verdicts.delete(keyOf(a, b));
            else if (a && b) this.#verdicts.set(keyOf(a, b), { a, b, refused });
        };
        const watched = {
            filterContactPair: hooks.filterContactPair,
            filterIntersectionPair: hooks.filterIntersectionPair,
        };
        if (typeof hooks.filterContactPair === "function") {
            watched.filterContactPair = (...handles) => {
                const flags = hooks.filterContactPair(...handles);
                note(handles[0], handles[1], typeof flags !== "number", Boolean(flags));
                return flags;
            };
        }
        if (typeof hooks.filterIntersectionPair === "function") {
            watched.filterIntersectionPair = (...handles) => {
                const accepted = hooks.filterIntersectionPair(...handles);
                note(handles[0], handles[1], !accepted, accepted);
                return accepted;
            };
        }
        return watched;
    }

    /**
     * @param {Frame} frame
     * @param {Pairs} before The pairs of the step before.
     * @param {number} margin
     */
    read(frame, before, margin) {
        const recorder = this.#recorder;
        // The narrow phase is asked directly, because the adapter watches the world's functions for the game's calls.
        const { narrowPhase } = this.#world;
        /** @type {Pairs} */
        const pairs = new Map();
        /** @type {number[]} */
        const handles = [];
        const collect = (/** @type {number} */ handle) => void handles.push(handle);
        for (const a of /** @type {Part[]} */ (recorder.objects)) {
            const isSensor = a.get(Trait.sensor) === true;
            handles.length = 0;
            if (isSensor) narrowPhase.intersectionPairsWith(a.collider.handle, collect);
            else narrowPhase.contactPairsWith(a.collider.handle, collect);
            for (const handle of handles) {
                const b = this.#parts.get(handle);
                if (!recorder.has(b) || (b.id < a.id && b.get(Trait.sensor) === isSensor)) continue;
                const key = keyOf(a, b);
                const resting = a.resting && b.resting;
                const passes = !groupsAgree(a.solverGroups, b.solverGroups) || this.#verdicts.has(key);
                const touch = this.#touch.reset(resting, passes && !isSensor);
                const touching = isSensor
                    ? narrowPhase.intersectionPair(a.collider.handle, handle)
                    : this.#readManifolds(a, b, frame.detailed, margin);
                if (!touching) continue;
                frame.pair(a, b, touch);
                pairs.set(key, before.get(key) ?? [a, b]);
            }
        }
        this.#addRefusals(frame);
        this.#addJoints(frame);
        return pairs;
    }

    /** @type {(a: Part, b: Part, detailed: boolean, margin: number) => boolean} Keeps the deepest of the manifolds. */
    #readManifolds(a, b, detailed, margin) {
        const touch = this.#touch;
        let least = Infinity;
        this.#world.contactPair(a.collider, b.collider, (manifold, flipped) => {
            const count = manifold.numSolverContacts();
            if (count === 0) return;
            let distance = Infinity;
            for (let index = manifold.numContacts(); index-- > 0;)
                distance = Math.min(distance, manifold.contactDist(index));
            if (distance >= least) return;
            least = distance;
            const normal = manifold.normal(this.#vector);
            touch.normalX = flipped ? -normal.x : normal.x;
            touch.normalY = flipped ? -normal.y : normal.y;
            touch.depth = Math.max(0, -distance);
            touch.pointCount = 0;
            for (let index = 0; detailed && index < count; index++) {
                const point = manifold.solverContactPoint(index, this.#vector);
                if (point) touch.addPoint(point);
            }
        });
        // A contact skin and soft CCD both make contacts ahead of time, on purpose.
        if (least > margin / 3) touch.held = true;
        return least < Infinity;
    }

    /** @param {Frame} frame */
    #addRefusals(frame) {
        for (const [key, { a, b, refused }] of this.#verdicts) {
            const travel = Math.hypot(a.velocityX - b.velocityX, a.velocityY - b.velocityY) * frame.dt;
            const near = Math.hypot(a.x - b.x, a.y - b.y) <= 2 * (a.reach + b.reach + travel);
            if (!near || !this.#recorder.has(a) || !this.#recorder.has(b)) this.#verdicts.delete(key);
            else if (refused) frame.ignore(a.id, b.id, "a physics hook refuses them");
        }
    }

    /** @param {Frame} frame */
    #addJoints(frame) {
        const { impulseJoints, multibodyJoints, bodies } = this.#world;
        /** @type {(one: R.RigidBody, other: R.RigidBody) => void} */
        const ignore = (one, other) => {
            const [a, b] = [one, other].map((body) =>
                body.numColliders() > 0 ? this.#parts.get(body.collider(0).handle) : undefined,
            );
            if (a && b) frame.ignore(a.bodyId, b.bodyId, "a joint with contacts disabled");
        };
        impulseJoints.forEach((joint) => joint.contactsEnabled() || ignore(joint.body1(), joint.body2()));
        if (multibodyJoints.len() === 0) return;

        // A multibody joint does not say which bodies it joins, so they are the two that list it.
        /** @type {Map<number, R.RigidBody>} */
        const firstEnds = new Map();
        bodies.forEach((body) => {
            /** @type {number[]} */
            const handles = [];
            multibodyJoints.forEachJointHandleAttachedToRigidBody(body.handle, (handle) => void handles.push(handle));
            for (const handle of handles) {
                const first = firstEnds.get(handle);
                if (!first) firstEnds.set(handle, body);
                else if (multibodyJoints.get(handle)?.contactsEnabled() === false) ignore(first, body);
            }
        });
    }
}
