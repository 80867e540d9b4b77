/** @import * as R from "@dimforge/rapier2d-compat" */
/** @import { Piece } from "../../broadscope.js" */
import { rounded } from "../adapter/json_list.mjs";
import { MOST_POINTS } from "../format/shapes.mjs";

export const DECIMALS = 5;

/** A half-space is written as a box that reaches this far. */
const HALF_SPACE_REACH = 10_000;

/** @typedef {[number, number]} Corner */
/** @typedef {{x: number, y: number, radians: number}} Pose */

/** @type {(pose: Pose, x: number, y: number) => Corner} */
function placed(pose, x, y) {
    const cos = Math.cos(pose.radians);
    const sin = Math.sin(pose.radians);
    return [rounded(pose.x + x * cos - y * sin, DECIMALS), rounded(pose.y + x * sin + y * cos, DECIMALS)];
}

/** @type {(pose: Pose, flat: ArrayLike<number>) => Corner[]} */
function cornersOf(pose, flat) {
    return Array.from({ length: flat.length / 2 }, (_, index) => placed(pose, flat[2 * index], flat[2 * index + 1]));
}

/** @type {(pose: Pose, halfWidth: number, halfHeight: number, radius?: number) => Piece} */
function boxOf(pose, halfWidth, halfHeight, radius) {
    const [x, y] = [halfWidth, halfHeight];
    if (pose.radians !== 0) return { polygon: cornersOf(pose, [-x, -y, x, -y, x, y, -x, y]), radius };
    const centre = pose.x || pose.y ? placed(pose, 0, 0) : undefined;
    return { rect: [rounded(2 * x, DECIMALS), rounded(2 * y, DECIMALS)], centre, radius };
}

/** @type {(corners: Corner[], indices?: ArrayLike<number> | null) => Piece[]} Joins segments that follow each other. */
function chainsOf(corners, indices) {
    const ends = indices?.length ? indices : corners.slice(1).flatMap((_, index) => [index, index + 1]);
    /** @type {Corner[][]} */
    const chains = [];
    for (let index = 0; index < ends.length; index += 2) {
        const last = chains.at(-1);
        if (last && ends[index] === ends[index - 1] && last.length < MOST_POINTS) last.push(corners[ends[index + 1]]);
        else chains.push([corners[ends[index]], corners[ends[index + 1]]]);
    }
    return chains.map((chain) => ({ chain }));
}

/** @type {(pose: Pose, voxels: R.Voxels) => Piece[]} Joins the cells of each row into boxes. */
function boxesOfVoxels(pose, { data, voxelSize: size }) {
    const cells = Array.from({ length: data.length / 2 }, (_, index) => [data[2 * index], data[2 * index + 1]]);
    /** @type {{column: number, row: number, count: number}[]} */
    const runs = [];
    for (const [column, row] of cells.sort((a, b) => a[1] - b[1] || a[0] - b[0])) {
        const last = runs.at(-1);
        if (last?.row === row && last.column + last.count === column) last.count++;
        else runs.push({ column, row, count: 1 });
    }
    return runs.map(({ column, row, count }) => {
        const [x, y] = placed(pose, (column + count / 2) * size.x, (row + 0.5) * size.y);
        return boxOf({ x, y, radians: pose.radians }, (count * size.x) / 2, size.y / 2);
    });
}

/**
 * Returns a shape's pieces as they lie on its body, or none if its kind is not known.
 * @type {(RAPIER: typeof R, shape: R.Shape, pose: Pose) => Piece[]}
 */
export function piecesOf(RAPIER, shape, pose) {
    const radius = "borderRadius" in shape ? rounded(Number(shape.borderRadius), DECIMALS) : undefined;
    if (shape instanceof RAPIER.Ball) {
        return [{ circle: rounded(shape.radius, DECIMALS), centre: pose.x || pose.y ? placed(pose, 0, 0) : undefined }];
    }
    if (shape instanceof RAPIER.Cuboid || shape instanceof RAPIER.RoundCuboid) {
        return [boxOf(pose, shape.halfExtents.x, shape.halfExtents.y, radius)];
    }
    if (shape instanceof RAPIER.Capsule) {
        const capsule = cornersOf(pose, [0, -shape.halfHeight, 0, shape.halfHeight]);
        return [{ capsule, radius: rounded(shape.radius, DECIMALS) }];
    }
    if (shape instanceof RAPIER.Segment) return [{ chain: [shape.a, shape.b].map(({ x, y }) => placed(pose, x, y)) }];
    if (shape instanceof RAPIER.Triangle || shape instanceof RAPIER.RoundTriangle) {
        return [{ polygon: [shape.a, shape.b, shape.c].map(({ x, y }) => placed(pose, x, y)), radius }];
    }
    if (shape instanceof RAPIER.ConvexPolygon || shape instanceof RAPIER.RoundConvexPolygon) {
        return [{ polygon: cornersOf(pose, shape.vertices), radius }];
    }
    if (shape instanceof RAPIER.Polyline) return chainsOf(cornersOf(pose, shape.vertices), shape.indices);
    if (shape instanceof RAPIER.Heightfield) {
        const { heights, scale } = shape;
        const across = (/** @type {number} */ index) => (index / (heights.length - 1) - 0.5) * scale.x;
        return chainsOf(Array.from(heights, (height, index) => placed(pose, across(index), height * scale.y)));
    }
    if (shape instanceof RAPIER.TriMesh) {
        const corners = cornersOf(pose, shape.vertices);
        return Array.from({ length: shape.indices.length / 3 }, (_, triangle) => ({
            polygon: [0, 1, 2].map((corner) => corners[shape.indices[3 * triangle + corner]]),
        }));
    }
    // Older versions lack the kinds below.
    if (RAPIER.HalfSpace && shape instanceof RAPIER.HalfSpace) {
        const along = { ...pose, radians: pose.radians + Math.atan2(shape.normal.y, shape.normal.x) };
        const far = HALF_SPACE_REACH;
        return [{ polygon: cornersOf(along, [0, -far, 0, far, -far, far, -far, -far]) }];
    }
    if (RAPIER.Voxels && shape instanceof RAPIER.Voxels) return boxesOfVoxels(pose, shape);
    if (!(RAPIER.Compound && shape instanceof RAPIER.Compound)) return [];
    const parts = shape.shapes.map((part, index) => {
        const [x, y] = placed(pose, shape.positions[index].x, shape.positions[index].y);
        return piecesOf(RAPIER, part, { x, y, radians: pose.radians + shape.rotations[index] });
    });
    return parts.some((pieces) => pieces.length === 0) ? [] : parts.flat();
}
