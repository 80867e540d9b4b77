/** @import * as R from "@dimforge/rapier2d-compat" */
/** @import { Ray } from "../adapter/rays.mjs" */
/** @import { Recorder } from "../adapter/recorder.mjs" */
/** @import { Part } from "./part.mjs" */
import { MOST_RAYS, changedByHand, recordRay } from "../adapter/rays.mjs";
import { Trait } from "../adapter/tracked.mjs";
import { groupsAgree } from "./part.mjs";

/** An endless ray is cut to this many metres. */
const LONGEST_RAY = 3000;

/** @typedef {[R.QueryFilterFlags?, number?, R.Collider?, R.RigidBody?, ((collider: R.Collider) => boolean)?]} Filter */

/** The rays cast since the last step. They see the places of the next frame, so they wait for it. */
export class RayLog {
    #recorder;
    #flags;
    #world;
    #parts;
    /** @type {Ray<Part>[]} */
    #rays = [];

    /**
     * @param {Recorder} recorder
     * @param {typeof R} RAPIER
     * @param {R.World} world
     * @param {Map<number, Part>} parts
     */
    constructor(recorder, RAPIER, world, parts) {
        this.#recorder = recorder;
        this.#flags = RAPIER.QueryFilterFlags;
        this.#world = world;
        this.#parts = parts;
    }

    install() {
        const world = this.#world;
        const watching = () => this.#recorder.frame !== undefined && this.#rays.length < MOST_RAYS;
        for (const name of /** @type {const} */ (["castRay", "castRayAndGetNormal"])) {
            // Both have the same arguments, and the adapter reads only what their results share.
            this.#recorder.hook(world, /** @type {"castRay"} */ (name), (cast) => (from, maxToi, solid, ...filter) => {
                const ray = watching() ? this.#watch(from, maxToi, true, filter) : undefined;
                const hit = cast.call(world, from, maxToi, solid, ...filter);
                if (hit) ray?.hits.push(this.#parts.get(hit.collider.handle));
                return hit;
            });
        }
        this.#recorder.hook(world, "intersectionsWithRay", (cast) => (from, maxToi, solid, callback, ...filter) => {
            if (!watching()) return cast.call(world, from, maxToi, solid, callback, ...filter);
            const ray = this.#watch(from, maxToi, false, filter);
            const { skips } = ray;
            /** @type {typeof callback} */
            const listen = (hit) => {
                ray.hits.push(this.#parts.get(hit.collider.handle));
                const goesOn = callback(hit);
                if (goesOn === false) ray.skips = (part) => skips(part) || !ray.hits.includes(part);
                return goesOn;
            };
            return cast.call(world, from, maxToi, solid, listen, ...filter);
        });
    }

    addToFrame() {
        for (const ray of this.#rays) recordRay(this.#recorder, ray);
    }

    clear() {
        this.#rays.length = 0;
    }

    /** @type {(from: R.Ray, maxToi: number, nearest: boolean, filter: Filter) => Ray<Part>} It wraps the predicate. */
    #watch({ origin, dir }, maxToi, nearest, filter) {
        const [flags = 0, groups, collider, body, predicate] = filter;
        /** @type {Set<number>} */
        const refused = new Set();
        if (predicate) {
            filter[4] = (each) => {
                const accepted = predicate(each);
                if (!accepted) refused.add(each.handle);
                return accepted;
            };
        }
        const { EXCLUDE_FIXED, EXCLUDE_KINEMATIC, EXCLUDE_DYNAMIC, EXCLUDE_SENSORS, EXCLUDE_SOLIDS } = this.#flags;
        /** @type {Record<string, number>} */
        const kindFlags = { static: EXCLUDE_FIXED, kinematic: EXCLUDE_KINEMATIC, dynamic: EXCLUDE_DYNAMIC };
        const flagsOf = (/** @type {Part} */ part) =>
            kindFlags[String(part.get(Trait.body))] | (part.get(Trait.sensor) ? EXCLUDE_SENSORS : EXCLUDE_SOLIDS);
        const toi = Math.min(maxToi, (LONGEST_RAY * (this.#world.lengthUnit ?? 1)) / Math.hypot(dir.x, dir.y));
        /** @type {Ray<Part>} */
        const ray = {
            line: [origin.x, origin.y, origin.x + dir.x * toi, origin.y + dir.y * toi],
            nearest,
            hits: [],
            skips: (part) =>
                changedByHand(part) ||
                part.movedByHand ||
                [Trait.category, Trait.mask, Trait.sensor, Trait.body].some((trait) => part.hasChanged(trait)) ||
                (flags & flagsOf(part)) !== 0 ||
                (typeof groups === "number" && !groupsAgree(groups, part.collisionGroups)) ||
                part.collider.handle === collider?.handle ||
                (Boolean(body) && part.collider.parent()?.handle === body?.handle) ||
                refused.has(part.collider.handle),
        };
        this.#rays.push(ray);
        return ray;
    }
}
