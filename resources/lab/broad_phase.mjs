// A broad phase to improve on. Grade it with: broadscope grade -- node broad_phase.mjs
import { createInterface } from "node:readline";

/**
 * Returns the ids of every two boxes that may overlap.
 * @param {[id: number, x: number, y: number, width: number, height: number][]} objects
 * @returns {number[][]}
 */
function candidates(objects) {
    const boxes = objects.map(([id, x, y, width, height]) => ({ id, x, y, right: x + width, bottom: y + height }));
    const pairs = [];
    for (const [index, a] of boxes.entries()) {
        for (const b of boxes.slice(index + 1)) {
            if (a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom) pairs.push([a.id, b.id]);
        }
    }
    return pairs;
}

// Each line is one frame. Print anything else to process.stderr.
for await (const line of createInterface({ input: process.stdin })) {
    process.stdout.write(JSON.stringify({ candidates: candidates(JSON.parse(line).objects) }) + "\n");
}
