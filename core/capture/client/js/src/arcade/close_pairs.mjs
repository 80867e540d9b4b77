/** @import { Part } from "./part.mjs" */

/**
 * Visits each two parts whose moves come close, unless both are static. It sweeps each band of rows from left to right.
 * @type {(parts: Part[], visit: (a: Part, b: Part) => void) => void}
 */
export function forEachClosePair(parts, visit) {
    let top = Infinity;
    let bottom = -Infinity;
    const placed = parts.filter((part) => {
        part.updateBounds();
        if (!Number.isFinite(part.left + part.right + part.top + part.bottom)) return false;
        if (!part.resting) [top, bottom] = [Math.min(top, part.top), Math.max(bottom, part.bottom)];
        return true;
    });
    const count = Math.ceil(Math.sqrt(placed.length) / 2);
    const height = Math.max(1, (bottom - top) / count);
    const bandOf = (/** @type {number} */ y) => Math.max(0, Math.min(count - 1, Math.floor((y - top) / height)));
    /** @type {Part[][]} */
    const bands = Array.from({ length: count }, () => []);
    for (const part of placed) {
        if (part.bottom < top || part.top > bottom) continue;
        for (let band = bandOf(part.top), last = bandOf(part.bottom); band <= last; band++) bands[band].push(part);
    }
    bands.forEach((members, band) => {
        members.sort((a, b) => a.left - b.left);
        for (let index = 0; index < members.length; index++) {
            const a = members[index];
            for (let next = index + 1; next < members.length && members[next].left <= a.right; next++) {
                const b = members[next];
                if (a.top > b.bottom || b.top > a.bottom || (a.resting && b.resting)) continue;
                if (bandOf(Math.max(a.top, b.top)) === band) visit(a, b);
            }
        }
    });
}
