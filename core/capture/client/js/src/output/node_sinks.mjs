/** @import { Sink } from "./sink.js" */
import { MOST_WAITING } from "./limits.mjs";
import { causeOf, warn } from "./warn.mjs";

/** Closing gives up on a viewer that takes nothing for this long. */
const STUCK_MS = 250;
const LONGEST_CLOSING_MS = 2000;

/**
 * Loads one of Node's modules in a way that bundlers for the browser do not follow.
 * @param {string} name
 * @returns {unknown}
 */
function builtIn(name) {
    return process.getBuiltinModule?.(name) ?? module.require(name);
}

/**
 * Writes each frame at once, so that a crash loses nothing.
 * @param {string} path
 * @returns {Sink}
 */
export function openFile(path) {
    const fs = /** @type {typeof import("node:fs")} */ (builtIn("node:fs"));
    const file = fs.openSync(path, "w");
    let open = true;
    const close = () => {
        if (open) fs.close(file, () => {});
        open = false;
    };
    return {
        ready: () => Number(open),
        write(bytes) {
            try {
                if (open) fs.writeFileSync(file, bytes);
            } catch (error) {
                warn(`recording has stopped, because ${path} cannot be written: ${causeOf(error)}`);
                close();
            }
        },
        close,
    };
}

/**
 * @typedef {object} Link What the game's thread and the sender's share. Each array is one number in shared memory.
 * @property {string} host
 * @property {number} port
 * @property {Int32Array} connection The number of the current connection, or 0 while there is none.
 * @property {Int32Array} waiting The bytes that have been posted, and not yet sent or discarded.
 * @property {Int32Array} started It is 1 once the sender runs.
 */

/**
 * The sender's thread. It is started from its own text, so it can use nothing else in this file.
 * @param {typeof import("node:worker_threads")} threads
 * @param {typeof import("node:net")} net
 */
function runSender(threads, net) {
    const link = /** @type {Link} */ (threads.workerData);
    /** @type {import("node:net").Socket} */
    let socket;
    let number = 0;
    const dial = () => {
        number += 1;
        socket = net.connect({ host: link.host, port: link.port, noDelay: true }).resume();
        socket.on("connect", () => Atomics.store(link.connection, 0, number));
        socket.on("error", () => {});
        socket.on("close", () => {
            Atomics.store(link.connection, 0, 0);
            setTimeout(dial, 250);
        });
    };
    dial();
    threads.parentPort?.on("message", (/** @type {[Uint8Array, number]} */ [bytes, connection]) => {
        const done = () => {
            Atomics.sub(link.waiting, 0, bytes.length);
            Atomics.notify(link.waiting, 0);
        };
        if (connection === number && socket.writable) socket.write(bytes, done);
        else done();
    });
    Atomics.store(link.started, 0, 1);
    Atomics.notify(link.started, 0);
}

/**
 * Sends from a thread of its own, because a socket on the game's thread is served only when the game yields.
 * @param {string} host
 * @param {number} port
 * @returns {Sink}
 */
export function openTcp(host, port) {
    const { Worker } = /** @type {typeof import("node:worker_threads")} */ (builtIn("node:worker_threads"));
    const shared = () => new Int32Array(new SharedArrayBuffer(4));
    /** @type {Link} */
    const link = { host, port, connection: shared(), waiting: shared(), started: shared() };
    // Frames are taken while the first call is being made, or a short game would be over before it was answered.
    link.connection[0] = 1;
    const source = `(${runSender})(require("node:worker_threads"), require("node:net"))`;
    const sender = new Worker(source, { eval: true, execArgv: [], env: {}, workerData: link });
    sender.on("error", (error) => warn(`nothing more can be sent to the viewer: ${causeOf(error)}`));
    sender.unref();
    return {
        ready: () => (Atomics.load(link.waiting, 0) < MOST_WAITING ? Atomics.load(link.connection, 0) : 0),
        write(bytes, connection) {
            Atomics.add(link.waiting, 0, bytes.length);
            sender.postMessage([bytes, connection], [bytes.buffer]);
        },
        close() {
            const until = performance.now() + LONGEST_CLOSING_MS;
            if (Atomics.load(link.waiting, 0) > 0) Atomics.wait(link.started, 0, 0, LONGEST_CLOSING_MS);
            for (let left; (left = Atomics.load(link.waiting, 0)) > 0 && performance.now() < until;) {
                if (Atomics.wait(link.waiting, 0, left, STUCK_MS) === "timed-out") break;
            }
            sender.terminate();
        },
    };
}
