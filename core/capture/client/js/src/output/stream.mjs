/** @import { Sink } from "./sink.js" */
import { environment, inNode, openTarget } from "./target.mjs";
import { causeOf, warn } from "./warn.mjs";

/**
 * @typedef {object} Turn The right to write one frame.
 * @property {number} number
 * @property {number} connection
 * @property {boolean} keep The reader has the frame before, so this one need list only changes.
 */

/** @type {Map<string, () => void>} How to close the capture that has each target. */
const closers = new Map();

function closeAll() {
    for (const close of [...closers.values()]) close();
}

/** Numbers a trace's frames, decides which are dropped, and starts each connection with the header. */
export class Stream {
    /** @type {Sink | undefined} */
    #sink;
    #target;
    #header;
    #connection = 0;
    #number = 0;
    #follows = false;

    /**
     * @param {unknown} target
     * @param {() => string} header Makes the header's line when it is first needed, after the game has set itself up.
     * @param {() => void} close Closes the owner, when the process exits or a newer capture takes the target.
     */
    constructor(target, header, close) {
        this.#header = header;
        this.#target = String(target || environment("BROADSCOPE_TARGET") || "tcp:");
        closers.get(this.#target)?.();
        try {
            this.#sink = openTarget(this.#target);
        } catch (error) {
            warn(`nothing will be recorded, because "${this.#target}" cannot be opened: ${causeOf(error)}`);
            return;
        }
        if (inNode && closers.size === 0) process.on("exit", closeAll);
        closers.set(this.#target, close);
    }

    get ready() {
        return Boolean(this.#sink?.ready());
    }

    /** @returns {Turn | undefined} Nothing if this frame is dropped. */
    next() {
        const connection = this.#sink?.ready() ?? 0;
        const keep = this.#follows && connection === this.#connection;
        const number = this.#number++;
        this.#follows = connection !== 0;
        if (connection === 0) return undefined;
        if (connection !== this.#connection) this.writeLine(this.#header(), connection);
        this.#connection = connection;
        return { number, connection, keep };
    }

    /** Says that the last turn was not used, so the next frame must be whole. */
    drop() {
        this.#follows = false;
    }

    /** Says that the game has been running, as the reader takes any first frame after 0 or 1 to mean. */
    joinLate() {
        this.#number = 2;
    }

    /** Has the header sent again, which tells the reader that the game has started afresh. */
    restart() {
        this.#connection = 0;
    }

    /**
     * @param {Uint8Array<ArrayBuffer>} bytes
     * @param {number} connection
     */
    write(bytes, connection) {
        this.#sink?.write(bytes, connection);
    }

    /**
     * @param {string} line
     * @param {number} connection
     */
    writeLine(line, connection) {
        this.write(new TextEncoder().encode(`${line}\n`), connection);
    }

    download() {
        this.#sink?.download?.();
        return this.#sink?.download !== undefined;
    }

    close() {
        if (!this.#sink) return;
        closers.delete(this.#target);
        if (inNode && closers.size === 0) process.off("exit", closeAll);
        this.#sink.close();
        this.#sink = undefined;
    }
}
