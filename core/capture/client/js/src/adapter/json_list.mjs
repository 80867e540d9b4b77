const POWERS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10];
const [COMMA, MINUS, POINT, ZERO] = Array.from(",-.0", (letter) => letter.charCodeAt(0));
const LONGEST_NUMBER = 16;

const encoder = new TextEncoder();

/**
 * Rounds a number as `JsonList.number` does.
 * @type {(value: number, decimals: number) => number}
 */
export const rounded = (value, decimals) => Math.round(value * POWERS[decimals]) / POWERS[decimals];

/** The items of a JSON list, as UTF-8. It prints rounded numbers itself, which is much quicker than building texts. */
export class JsonList {
    #bytes = new Uint8Array(256);
    length = 0;

    /** @param {string} opening Starts an item with these ASCII letters. */
    item(opening) {
        this.#reserve(1);
        if (this.length > 0) this.#bytes[this.length++] = COMMA;
        return this.ascii(opening);
    }

    /** @param {string} letters */
    ascii(letters) {
        const bytes = this.#reserve(letters.length);
        let at = this.length;
        for (let index = 0; index < letters.length; index++) bytes[at++] = letters.charCodeAt(index);
        this.length = at;
        return this;
    }

    /** @param {string} json */
    json(json) {
        const bytes = this.#reserve(json.length * 3);
        this.length += encoder.encodeInto(json, bytes.subarray(this.length)).written;
        return this;
    }

    /** @type {(value: number, decimals: number) => this} */
    number(value, decimals) {
        const scaled = Math.round(Math.abs(value) * POWERS[decimals]);
        if (!(scaled < 2 ** 31)) return this.ascii(JSON.stringify(value));
        if (scaled === 0) return this.ascii("0");
        const bytes = this.#reserve(LONGEST_NUMBER);
        let units = scaled | 0;
        for (; decimals > 0 && units % 10 === 0; decimals--) units = (units / 10) | 0;
        let digits = decimals + 1;
        while (units >= POWERS[digits]) digits++;
        if (value < 0) bytes[this.length++] = MINUS;
        let at = (this.length += decimals > 0 ? digits + 1 : digits);
        for (let place = 1; place <= digits; place++) {
            const rest = (units / 10) | 0;
            bytes[--at] = ZERO + units - rest * 10;
            if (place === decimals) bytes[--at] = POINT;
            units = rest;
        }
        return this;
    }

    /** @type {(first: number, second: number, decimals: number) => this} Writes two numbers, with no brackets. */
    two(first, second, decimals) {
        this.number(first, decimals).#reserve(1)[this.length++] = COMMA;
        return this.number(second, decimals);
    }

    get bytes() {
        return this.#bytes.subarray(0, this.length);
    }

    /** @param {number} count */
    #reserve(count) {
        if (this.length + count > this.#bytes.length) {
            const larger = new Uint8Array(2 * (this.length + count));
            larger.set(this.bytes);
            this.#bytes = larger;
        }
        return this.#bytes;
    }
}
