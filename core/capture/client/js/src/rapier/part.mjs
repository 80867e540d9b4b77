/** @import * as R from "@dimforge/rapier2d-compat" */
import { NON_DYNAMIC } from "../adapter/recorder.mjs";
import { Tracked, Trait } from "../adapter/tracked.mjs";
import { piecesOf } from "./shapes.mjs";

/** @type {(RAPIER: typeof R, types: R.ActiveCollisionTypes) => string | undefined} */
function neverListOf({ ActiveCollisionTypes: Types }, types) {
    if (types === Types.DEFAULT) return undefined;
    const pairs = [...NON_DYNAMIC, ["dynamic", "static"], ["dynamic", "kinematic"], ["dynamic", "dynamic"]];
    const flags = [
        ...[Types.FIXED_FIXED, Types.KINEMATIC_FIXED, Types.KINEMATIC_KINEMATIC],
        ...[Types.DYNAMIC_FIXED, Types.DYNAMIC_KINEMATIC, Types.DYNAMIC_DYNAMIC],
    ];
    return JSON.stringify(pairs.filter((_, index) => (types & flags[index]) === 0));
}

/** @type {(groups: number, others: number) => boolean} The high half of each is its groups, and the low its filter. */
export function groupsAgree(groups, others) {
    return ((groups >>> 16) & others) !== 0 && ((others >>> 16) & groups) !== 0;
}

/** A collider. Calls into Rapier are slow, so its settings are read again only after the game has called a setter. */
export class Part extends Tracked {
    stale = true;
    enabled = true;
    raisesEvents = false;
    /** The game asks Rapier for its overlaps, and so needs no events. */
    polled = false;
    collisionGroups = 0;
    solverGroups = 0;
    /** The game has moved it since the last frame was sampled. */
    movedByHand = false;
    willJump = false;

    /**
     * @param {number} id
     * @param {R.Collider} collider
     */
    constructor(id, collider) {
        super(id);
        this.collider = collider;
    }

    /** @type {(RAPIER: typeof R, world: R.World) => void} */
    readSettings(RAPIER, world) {
        const { collider } = this;
        this.stale = false;
        this.enabled = collider.isEnabled();
        this.raisesEvents = (collider.activeEvents() & RAPIER.ActiveEvents.COLLISION_EVENTS) !== 0;
        this.collisionGroups = collider.collisionGroups();
        this.solverGroups = collider.solverGroups();
        this.setFilter(this.collisionGroups >>> 16, this.collisionGroups & 0xffff);
        this.set(Trait.sensor, collider.isSensor());
        this.set(Trait.never, neverListOf(RAPIER, collider.activeCollisionTypes()));
        if ((collider.softBody?.() ?? null) !== null || collider.isDeformable?.()) return this.setShape([]);

        // The collider's own `shape` is a copy, which misses a change of size.
        const shape = RAPIER.Shape.fromRaw(world.colliders.raw, collider.handle);
        this.setShape(shape ? piecesOf(RAPIER, shape, this.#poseOnBody()) : []);
        this.set(
            Trait.oneWay,
            shape instanceof RAPIER.Polyline && (shape.flags & RAPIER.PolylineFlags?.ORIENTED) !== 0,
        );
    }

    #poseOnBody() {
        const { collider } = this;
        const body = collider.parent();
        if (!body) return { x: 0, y: 0, radians: 0 };
        const offset = collider.translationWrtParent?.();
        if (offset) return { x: offset.x, y: offset.y, radians: collider.rotationWrtParent() ?? 0 };
        // Older versions give only the place in the world.
        const [dx, dy] = [
            collider.translation().x - body.translation().x,
            collider.translation().y - body.translation().y,
        ];
        const [cos, sin] = [Math.cos(body.rotation()), Math.sin(body.rotation())];
        return { x: dx * cos + dy * sin, y: dy * cos - dx * sin, radians: collider.rotation() - body.rotation() };
    }
}
