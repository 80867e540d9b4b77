// Starts the real viewer, or a stand-in for it, on a port of the test's own.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

export function scratchFolder(test) {
    const folder = mkdtempSync(join(tmpdir(), "broadscope-js-"));
    test.after(() => rmSync(folder, { recursive: true, force: true }));
    return folder;
}

export async function listen(server, port = 0) {
    await once(server.listen(port, "127.0.0.1"), "listening");
    return server.address().port;
}

export async function freePort() {
    const server = createServer();
    const port = await listen(server);
    await once(server.close(), "close");
    return port;
}

/** Starts `broadscope record`, and returns once it listens. `done` waits for the game to hang up. */
export async function startRecording(test, file, port) {
    port ??= await freePort();
    const recorder = spawn(process.env.BROADSCOPE, ["record", "-o", file, "--listen", `${port}`, "--once"]);
    test.after(() => recorder.kill());
    const done = once(recorder, "exit");
    await Promise.race([once(recorder.stdout, "data"), once(recorder.stderr, "data"), done]);
    return { port, done };
}

/** Returns what `broadscope check` says of a trace: the errors and warnings among its findings, and its complaints. */
export function check(file) {
    const { stdout, stderr } = spawnSync(process.env.BROADSCOPE, ["check", file, "--json"], { encoding: "utf8" });
    if (!stdout) throw new Error(stderr);
    const findings = JSON.parse(stdout).findings.filter(({ severity }) => severity !== "note");
    return { findings, kinds: findings.map(({ kind, cause }) => (cause ? `${kind} ${cause}` : kind)), stderr };
}

export function recordsIn(file) {
    return readFileSync(file, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
}
