/** @import { Recorder } from "../adapter/recorder.mjs" */
/** @import { Layer, Tile } from "./engine.js" */
import { textOrNothing } from "../adapter/recorder.mjs";
import { Trait } from "../adapter/tracked.mjs";
import { Part } from "./part.mjs";

/** @param {Tile} tile Arcade tests only the colliding tiles that have a side in the open. */
function hasSolidFace(tile) {
    const collides = tile.collideUp || tile.collideDown || tile.collideLeft || tile.collideRight;
    return collides && (tile.faceTop || tile.faceBottom || tile.faceLeft || tile.faceRight);
}

/**
 * The solid tiles of one layer. Reading them all on each step would cost more than the step, so after the first
 * it reads those near a moving body, and one row in turn.
 */
export class TileLayer {
    #recorder;
    #layer;
    /** @type {Map<number, Part>} By the cell's place in the layer. */
    #cells = new Map();
    /** @type {WeakMap<Tile, Part>} */
    #partsOfTiles = new WeakMap();
    #settings = "";
    #nextRow = 0;

    /**
     * @param {Recorder} recorder
     * @param {Layer} layer
     */
    constructor(recorder, layer) {
        this.#recorder = recorder;
        this.#layer = layer;
    }

    /** @param {Part[]} movers Adds the tiles to the open frame. */
    addToFrame(movers) {
        const { x, y, scaleX, scaleY, collisionCategory, collisionMask, layer: grid } = this.#layer;
        if (!grid?.data?.length) return;
        const settings = [x, y, scaleX, scaleY, collisionCategory, collisionMask].join();
        if (settings !== this.#settings) this.#readCells(0, 0, Infinity, Infinity);
        this.#settings = settings;

        this.#nextRow = (this.#nextRow + 1) % grid.data.length;
        this.#readCells(0, this.#nextRow, Infinity, this.#nextRow);
        const origin = this.#layer.tileToWorldXY(0, 0);
        const [width, height] = [grid.tileWidth * scaleX, grid.tileHeight * scaleY];
        for (const mover of movers) {
            mover.updateBounds();
            const [left, right] = [(mover.left - origin.x) / width, (mover.right - origin.x) / width];
            const [top, bottom] = [(mover.top - origin.y) / height, (mover.bottom - origin.y) / height];
            this.#readCells(Math.floor(left), Math.floor(top), right, bottom);
        }
        for (const part of this.#cells.values()) this.#recorder.add(part);
    }

    /** @type {(tile: Tile, isLoose: boolean) => Part | undefined} Returns a tile that is being tested, if it counts. */
    partOf(tile, isLoose) {
        const known = this.#partsOfTiles.get(tile);
        if (this.#recorder.has(known) || !(isLoose || hasSolidFace(tile))) return known;
        const part = this.#read(tile, known);
        if (isLoose) part.set(Trait.oneWay, false);
        this.#recorder.add(part);
        return part;
    }

    /** @type {(left: number, top: number, right: number, bottom: number) => void} */
    #readCells(left, top, right, bottom) {
        const rows = this.#layer.layer?.data ?? [];
        for (let row = Math.max(0, top); row <= bottom && row < rows.length; row++) {
            const tiles = rows[row] ?? [];
            for (let column = Math.max(0, left); column <= right && column < tiles.length; column++) {
                const tile = tiles[column];
                const cell = row * tiles.length + column;
                if (tile && hasSolidFace(tile)) this.#cells.set(cell, this.#read(tile, this.#partsOfTiles.get(tile)));
                else this.#cells.delete(cell);
            }
        }
    }

    /** @type {(tile: Tile, part?: Part) => Part} */
    #read(tile, part = new Part(this.#recorder.newId())) {
        const layer = this.#layer;
        const corner = layer.tileToWorldXY(tile.x, tile.y);
        part.resize(tile.width * layer.scaleX, tile.height * layer.scaleY, false);
        const [x, y] = [corner.x + part.width / 2, corner.y + part.height / 2];
        part.jumped ||= part.seenOn >= 0 && (x !== part.x || y !== part.y);
        part.place(x, y, 0, 0, 0);
        part.fromX = x;
        part.fromY = y;
        part.names = [layer, tile];
        part.useFilter(layer);
        // A tile's own callback may let a body through.
        const optional = Boolean(tile.collisionCallback ?? tile.layer?.callbacks?.[tile.index]);
        part.set(
            Trait.oneWay,
            optional || !(tile.collideUp && tile.collideDown && tile.collideLeft && tile.collideRight),
        );
        const name = `${textOrNothing(layer.layer?.name) ?? "tile"} ${tile.x},${tile.y}`;
        this.#recorder.identify(part, "static", tile, "tile", name);
        this.#partsOfTiles.set(tile, part);
        return part;
    }
}
