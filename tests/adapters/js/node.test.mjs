import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { clientFolder } from "./installed.mjs";
import { check, freePort, listen, recordsIn, scratchFolder, startRecording } from "./viewers.mjs";

/** Runs a game in a project that has the package installed. */
function runGame(t, source, env, type = "commonjs") {
    const cwd = scratchFolder(t);
    cpSync(clientFolder, join(cwd, "node_modules/broadscope-capture"), { recursive: true });
    const options = { cwd, env: { ...process.env, ...env }, timeout: 120_000 };
    return promisify(execFile)(process.execPath, [`--input-type=${type}`, "-e", source], options);
}

/** No game here ever yields to the event loop. */
const START = `
    const capture = require("broadscope-capture").openCapture();
    let x = 0;
    const frame = (note) => {
        capture.box("a", "crate", x++ % 100, 0, 4, 4);
        for (let count = 0; note && count < 20; count++) capture.note(note);
        capture.endFrame();
    };
    const playUntil = (recording, note) => {
        while (capture.recording !== recording) {
            frame(note);
            Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
        }
    };`;

test("import works, and the environment gives the target and more to expect", async (t) => {
    const file = join(scratchFolder(t), "run.jsonl");
    const source = `import { openCapture } from "broadscope-capture"; openCapture({ expect: [["a", "b"]] }).endFrame();`;
    await runGame(t, source, { BROADSCOPE_TARGET: file, BROADSCOPE_EXPECT: "player:coin, bullet:wall" }, "module");
    assert.equal(recordsIn(file)[0].expect.join(" "), "a,b player,coin bullet,wall");
});

for (const ending of ["", "capture.close()", "process.exit(0)"]) {
    test(`a short game's frames all arrive when it ends with ${ending || "nothing"}`, async (t) => {
        const file = join(scratchFolder(t), "run.jsonl");
        const { port, done } = await startRecording(t, file);
        await runGame(t, `${START} while (x < 200) frame(); ${ending}`, { BROADSCOPE_TARGET: `tcp:${port}` });
        await done;
        assert.equal(recordsIn(file).length, 201);
        assert.deepEqual(check(file).kinds, []);
    });
}

test("a viewer that starts late gets the header and a whole frame", async (t) => {
    const file = join(scratchFolder(t), "run.jsonl");
    const port = await freePort();
    const source = `${START} playUntil(false); require("fs").writeSync(1, "alone"); playUntil(true); frame(); frame();`;
    const game = runGame(t, source, { BROADSCOPE_TARGET: `tcp:127.0.0.1:${port}` });
    await once(game.child.stdout, "data");
    const { done } = await startRecording(t, file, port);
    await Promise.all([game, done]);
    const [, first, second] = recordsIn(file);
    assert.deepEqual([first.objects[0].type, first.keep, second.keep], ["crate", undefined, true]);
});

test("a viewer that is stuck costs frames, and the game still ends", async (t) => {
    const sockets = [];
    const viewer = createServer({ pauseOnConnect: true }, (socket) => sockets.push(socket));
    t.after(() => [viewer.close(), ...sockets.map((socket) => socket.destroy())]);
    const source = `${START} playUntil(false, "x".repeat(9000)); console.log(x);`;
    const { stdout, stderr } = await runGame(t, source, { BROADSCOPE_TARGET: `tcp:${await listen(viewer)}` });
    assert.ok(Number(stdout) > 50);
    assert.equal(stderr, "");
});

test("the game dials again when the viewer hangs up", async (t) => {
    const headers = [];
    const viewer = createServer(async (socket) => {
        const [bytes] = await once(socket, "data");
        if (headers.push(JSON.parse(String(bytes).split("\n")[0]).format) === 1) socket.destroy();
    });
    t.after(() => viewer.close());
    const source = `${START} playUntil(false); playUntil(true); frame();`;
    await runGame(t, source, { BROADSCOPE_TARGET: `tcp:${await listen(viewer)}` });
    await once(viewer.close(), "close");
    assert.deepEqual(headers, ["broadscope-trace", "broadscope-trace"]);
});
