/** @import { Body, Filtered, GameObject } from "./engine.js" */
import { rounded } from "../adapter/json_list.mjs";
import { Tracked, Trait } from "../adapter/tracked.mjs";

export const DECIMALS = 3;
const LEAST_JUMP = 0.01;

/** A body or a tile. Its place is its middle, after it has been separated from others. */
export class Part extends Tracked {
    width = NaN;
    height = NaN;
    #isCircle = false;
    /** The bounds of its move from the frame before. */
    left = 0;
    top = 0;
    right = 0;
    bottom = 0;
    fromX = 0;
    fromY = 0;
    /** @type {object[]} What a collider may name it by on this frame: itself, and its groups, lists or layer. */
    names = [];
    /** @type {Filtered} */
    filter = {};

    /** @type {(width: number, height: number, isCircle: boolean) => void} */
    resize(width, height, isCircle) {
        if (width === this.width && height === this.height && isCircle === this.#isCircle) return;
        this.width = width;
        this.height = height;
        this.#isCircle = isCircle;
        const [across, down] = [rounded(width, DECIMALS), rounded(height, DECIMALS)];
        this.setShape([isCircle ? { circle: across / 2 } : { rect: [across, down] }]);
    }

    /** @param {Filtered} filter Versions before 3.70 have no categories. */
    useFilter(filter) {
        this.filter = filter;
        this.setFilter(filter.collisionCategory ?? 1, filter.collisionMask ?? 1);
    }

    updateBounds() {
        const still = this.isNew || this.jumped;
        const fromX = still ? this.x : this.fromX;
        const fromY = still ? this.y : this.fromY;
        this.left = Math.min(this.x, fromX) - this.width / 2;
        this.right = Math.max(this.x, fromX) + this.width / 2;
        this.top = Math.min(this.y, fromY) - this.height / 2;
        this.bottom = Math.max(this.y, fromY) + this.height / 2;
    }
}

export class BodyPart extends Part {
    /** @param {Body} body It has been moved by this step, and not yet separated. */
    follow(body) {
        const { position, velocity, isCircle, checkCollision: sides } = body;
        this.resize(isCircle ? 2 * body.halfWidth : body.width, isCircle ? 2 * body.halfHeight : body.height, isCircle);
        const moving = body.enable && body.moves === true;
        const start = (moving && body.prev) || position;
        this.jumped = this.isAwayFrom(start);
        this.fromX = this.x;
        this.fromY = this.y;
        const [x, y] = [position.x + this.width / 2, position.y + this.height / 2];
        this.place(x, y, 0, moving ? velocity.x : 0, moving ? velocity.y : 0);
        this.useFilter(body);
        this.set(
            Trait.off,
            !body.enable ? "body.enable is false" : sides.none ? "checkCollision.none is set" : undefined,
        );
        this.set(Trait.oneWay, !sides.none && !(sides.up && sides.down && sides.left && sides.right));
        this.names.length = 0;
        this.names.push(body);

        // A sprite catches up with its body only after the step.
        const behind = (moving && body.prevFrame) || position;
        this.#draw(body.enable ? body.gameObject : undefined, position.x - behind.x, position.y - behind.y);
    }

    /** @param {{x: number, y: number}} corner Returns true if the frame does not have its top left corner there. */
    isAwayFrom({ x, y }) {
        return (
            Math.abs(x + this.width / 2 - this.x) > LEAST_JUMP || Math.abs(y + this.height / 2 - this.y) > LEAST_JUMP
        );
    }

    /** @type {(sprite: GameObject | undefined, dx: number, dy: number) => void} */
    #draw(sprite, dx, dy) {
        const width = sprite?.displayWidth ?? 0;
        const height = sprite?.displayHeight ?? 0;
        if (!sprite || !this.#showsItsBody(sprite, Math.abs(width * height))) return this.set(Trait.drawn, undefined);
        const cos = Math.cos(sprite.rotation ?? 0);
        const sin = Math.sin(sprite.rotation ?? 0);
        const offsetX = (0.5 - (sprite.originX ?? 0.5)) * width;
        const offsetY = (0.5 - (sprite.originY ?? 0.5)) * height;
        // A body never turns with its sprite, so the box is the larger of the turned and the upright one.
        const across = Math.max(Math.abs(width), Math.abs(width * cos) + Math.abs(height * sin));
        const down = Math.max(Math.abs(height), Math.abs(width * sin) + Math.abs(height * cos));
        const x = sprite.x + dx + offsetX * cos - offsetY * sin;
        const y = sprite.y + dy + offsetX * sin + offsetY * cos;
        const misfit =
            Math.abs(x - this.x) + Math.abs(y - this.y) + Math.abs(across - this.width) + Math.abs(down - this.height);
        // A box that is the same as the body's says nothing, and would have to be sent with every move.
        if (!(misfit > 1 && misfit < Infinity)) return this.set(Trait.drawn, undefined);
        const [left, top] = [Math.round(x - across / 2), Math.round(y - down / 2)];
        this.set(Trait.drawn, `[${left},${top},${Math.round(across)},${Math.round(down)}]`);
    }

    /** @type {(sprite: GameObject, area: number) => boolean} An unseen object is often just a handle for a body. */
    #showsItsBody(sprite, area) {
        if (sprite.visible === false || sprite.alpha === 0 || sprite.parentContainer || !(area >= 4)) return false;
        if (sprite.type === "Zone" || sprite.type === "Container") return false;
        const blank = !sprite.texture || sprite.texture.key === "__DEFAULT" || sprite.texture.key === "__MISSING";
        return !blank || area >= this.width * this.height * 0.9;
    }
}
