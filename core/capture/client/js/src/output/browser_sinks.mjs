/** @import { Sink } from "./sink.js" */
import { MOST_KEPT, MOST_WAITING } from "./limits.mjs";
import { warn } from "./warn.mjs";

/** A browser logs every refused call, so it dials less often than Node does. */
const REDIAL_MS = 2000;

/**
 * @param {string} url
 * @returns {Sink}
 */
export function openWebSocket(url) {
    /** @type {Uint8Array<ArrayBuffer>[]} The lines written while the first call is being made. */
    let early = [];
    let earlyBytes = 0;
    let number = 0;
    let dialledAt = 0;
    let closing = false;
    const dial = () => {
        const dialled = new WebSocket(url);
        number += 1;
        dialledAt = performance.now();
        dialled.onopen = () => {
            for (const bytes of early.splice(0)) dialled.send(bytes);
            if (closing) dialled.close();
        };
        dialled.onclose = () => (early = []);
        return dialled;
    };
    let socket = dial();
    return {
        ready() {
            if (socket.readyState === WebSocket.OPEN) return socket.bufferedAmount < MOST_WAITING ? number : 0;
            if (socket.readyState === WebSocket.CONNECTING) return Number(number === 1 && earlyBytes < MOST_WAITING);
            if (performance.now() - dialledAt > REDIAL_MS) socket = dial();
            return 0;
        },
        write(bytes, connection) {
            if (connection !== number) return;
            if (socket.readyState === WebSocket.OPEN) socket.send(bytes);
            if (socket.readyState !== WebSocket.CONNECTING) return;
            early.push(bytes);
            earlyBytes += bytes.length;
        },
        close() {
            closing = true;
            if (early.length === 0) socket.close();
        },
    };
}

/**
 * @param {string} name
 * @returns {Sink}
 */
export function openDownload(name) {
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const lines = [];
    let size = 0;
    const download = () => {
        if (typeof document === "undefined") return warn(`${name} can be downloaded only from a page, not a worker.`);
        const link = document.createElement("a");
        link.href = URL.createObjectURL(new Blob(lines, { type: "application/octet-stream" }));
        link.download = name;
        link.click();
        // The browser reads the data after the click has returned.
        setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    };
    return {
        ready: () => Number(size < MOST_KEPT),
        write(bytes) {
            lines.push(bytes);
            size += bytes.length;
            if (size >= MOST_KEPT) warn(`recording has stopped, because ${name} has reached ${MOST_KEPT >> 20} MB.`);
        },
        download,
        close() {
            if (size > 0) download();
            lines.length = size = 0;
        },
    };
}
