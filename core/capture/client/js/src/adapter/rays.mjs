/** @import { Recorder } from "./recorder.mjs" */
/** @import { Tracked } from "./tracked.mjs" */
import { Trait } from "./tracked.mjs";

/** Each ray costs a look at every object, so a frame records no more than this. */
export const MOST_RAYS = 64;

/**
 * @template {Tracked} Kind
 * @typedef {object} Ray
 * @property {[number, number, number, number]} line
 * @property {number} [width]
 * @property {boolean} nearest The answer is the nearest hit only.
 * @property {(Kind | undefined)[]} hits
 * @property {(object: Kind) => boolean} skips Says whether the ray is not to be judged against an object.
 */

/** @type {(line: number[], object: Tracked, slack: number) => boolean} */
function passesNear([x0, y0, x1, y1], { x, y, reach }, slack) {
    const dx = x1 - x0;
    const dy = y1 - y0;
    const along = Math.max(0, Math.min(1, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)));
    return (x0 + along * dx - x) ** 2 + (y0 + along * dy - y) ** 2 <= (reach + slack) ** 2;
}

/** @param {Tracked} object Returns true if a ray cast before this frame may have seen it otherwise. */
export function changedByHand(object) {
    return object.isNew || object.jumped || object.hasChanged(Trait.shape) || object.hasChanged(Trait.off);
}

/**
 * Adds a ray to the open frame.
 * @template {Tracked} Kind
 * @param {Recorder} recorder
 * @param {Ray<Kind>} ray
 * @param {(object: Kind) => number} idOf
 */
export function recordRay(recorder, { line, width, nearest, hits, skips }, idOf = (object) => object.id) {
    const [x0, y0, x1, y1] = line;
    const length = Math.hypot(x1 - x0, y1 - y0);
    if (!(length > 0 && length < 1e6 && (width ?? 0) >= 0 && (width ?? 0) < 1e6)) return;

    const present = hits.filter((hit) => recorder.has(hit));
    const objects = /** @type {Kind[]} */ (recorder.objects);
    const near = objects.filter((object) => passesNear(line, object, width ?? 0));
    const skip = [...new Set([...near, ...present].filter(skips).map(idOf))];
    const middle = [(x0 + x1) / 2, (y0 + y1) / 2];
    const figure = width
        ? { shape: { rect: [length, width] }, at: middle, radians: Math.atan2(y1 - y0, x1 - x0) }
        : { ray: line };
    const ids = present.map(idOf);
    // If the nearest hit is not in the frame, the ray is shown with no answer to judge.
    const answer = nearest ? present.length === hits.length && { hit: ids[0] ?? null } : { hits: [...new Set(ids)] };
    recorder.frame?.lists.queries.item(JSON.stringify({ ...figure, ...answer, ...(skip.length > 0 && { skip }) }));
}
