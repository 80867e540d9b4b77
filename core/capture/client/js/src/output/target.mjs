/** @import { Sink } from "./sink.js" */
import { openDownload, openWebSocket } from "./browser_sinks.mjs";
import { USUAL_PORT } from "./limits.mjs";
import { openFile, openTcp } from "./node_sinks.mjs";

/** Electron's pages have Node's `process` but not its threads, so they count as a browser. */
export const inNode =
    typeof process === "object" && Boolean(process.versions?.node) && Reflect.get(process, "type") !== "renderer";

/** @param {string} name */
export function environment(name) {
    return inNode ? process.env[name] : undefined;
}

/**
 * Opens a target. The viewer takes TCP and WebSockets on one port, so either spelling works anywhere.
 * @param {string} target
 * @returns {Sink}
 */
export function openTarget(target) {
    if (!/^(tcp|wss?):/.test(target)) return inNode ? openFile(target) : openDownload(target);
    if (!inNode && target.startsWith("ws")) return openWebSocket(target);
    const match = /^tcp:(?:([\w.-]*):)?(\d*)$/.exec(target) ?? /^ws:\/\/([\w.-]+)(?::(\d+))?\/?$/.exec(target);
    const port = Number(match?.[2] || USUAL_PORT);
    if (!match || port < 1 || port > 65535) throw new Error("write tcp:PORT or tcp:HOST:PORT, with a port up to 65535");
    const host = !match[1] || match[1] === "localhost" ? "127.0.0.1" : match[1];
    return inNode ? openTcp(host, port) : openWebSocket(`ws://${host}:${port}`);
}
