import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { JsonList } from "../../../core/capture/client/js/src/adapter/json_list.mjs";
import { openCapture } from "../../../core/capture/client/js/src/index.mjs";
import { check, recordsIn, scratchFolder } from "./viewers.mjs";

/** Records the frames that the functions make, and returns the trace, its audit and the client's warnings. */
function record(t, options, ...frames) {
    const warn = t.mock.method(console, "warn", () => {});
    const target = join(scratchFolder(t), "run.jsonl");
    const capture = openCapture({ target, ...options });
    for (const frame of frames) capture.endFrame(frame(capture));
    capture.close();
    const [header, ...records] = recordsIn(target);
    return { header, frames: records, ...check(target), warnings: warn.mock.calls.map((call) => call.arguments[0]) };
}

test("every kind of record is read without complaint", (t) => {
    const options = {
        game: "Test",
        engine: "mine 1",
        margin: 0.1,
        lag: 0,
        masks: "both",
        layers: ["all"],
        nodeSize: 32,
        never: [["static", "static"]],
        events: ["begin", "end"],
        expect: "ball:wall",
        yUp: true,
        world: { bounds: [-100, -100, 400, 400], edges: "open" },
        types: [{ name: "ball", colour: "#56b4e9" }],
    };
    const place = (capture, x) => {
        const values = { health: 3, mood: "calm", armed: true };
        capture.object("ball", { type: "ball", shape: { circle: 5 }, at: { x, y: 5 }, body: "dynamic", values });
        capture.box("wall", "wall", 20, 0, 10, 10, { body: "static", category: 1n << 40n, mask: -1 });
    };
    const { frames, findings, stderr, warnings } = record(
        t,
        options,
        (capture) => {
            place(capture, 16);
            capture.candidate("ball", "wall");
            capture.pair("ball", "wall", { normal: [1, 0], points: [[20, 5]], depth: 1, impulse: 2 });
            capture.begin("ball", "wall");
            capture.query({ name: "sight", ray: [50, 5, 25, 5], hit: "wall" });
            capture.draw({ text: "here", at: [1, 2], colour: "#ff0000" });
            capture.pool("gun", { capacity: 4 });
            capture.note("first");
            return {
                dt: 0.02,
                timings: { collide: 0.4 },
                dirty: [[0, 0]],
                pcls: [{ node: [0, 0], members: ["ball"] }],
            };
        },
        (capture) => {
            place(capture, 10);
            capture.end("ball", "wall");
        },
    );
    assert.deepEqual([findings, stderr, warnings], [[], "", []]);
    const lists = "candidates contacts dirty draw dt events frame notes objects pairs pcls pools queries timings";
    assert.equal(Object.keys(frames[0]).sort().join(" "), lists);
    assert.deepEqual(frames[1].candidates, []);
});

test("only changes are sent, and an object keeps its id", (t) => {
    const [coin, gem] = [{}, {}];
    const { frames } = record(
        t,
        {},
        (capture) =>
            void [capture.box(coin, "coin", 0, 0, 4, 4, { sensor: true }), capture.box(gem, "gem", 9, 0, 4, 4)],
        (capture) => capture.box(coin, "coin", 1, 0, 4, 4, { jumped: true }),
        (capture) => capture.box(coin, "coin", 1, 0, 4, 4, { jumped: true }),
    );
    const moved = { id: "coin-1", box: [1, 0, 4, 4], jumped: true, sensor: null };
    assert.deepEqual(frames[1], { frame: 1, keep: true, gone: ["gem-2"], objects: [moved] });
    assert.deepEqual(frames[2].objects, [{ id: "coin-1", jumped: true }]);
});

test("the game's own mistakes reach the audit", (t) => {
    const overlapping = (capture) => [1, 2].forEach((id) => capture.box(id, "crate", id, 0, 4, 4));
    assert.deepEqual(record(t, {}, overlapping).kinds, ["missed"]);
    assert.deepEqual(record(t, {}, (capture) => capture.box(1, "crate", NaN, 0, 4, 4)).kinds, ["bad-box"]);
    const once = (capture) => capture.box(7, "crate", 0, 0, 4, 4);
    const twice = (capture) => void [once(capture), capture.box("7", "crate", 9, 0, 4, 4)];
    assert.match(record(t, {}, once, twice, once).findings[0].message, /More than one object/);
});

test("a bad value costs only that value", (t) => {
    const loop = [];
    loop.push(loop);
    const unreadable = {
        get x() {
            throw new Error("gone");
        },
    };
    const odd = [
        null,
        NaN,
        -1.5,
        1e300,
        "",
        "\ud83d",
        1n << 99n,
        Symbol(),
        () => {},
        {},
        [],
        [[]],
        loop,
        new Map(),
        unreadable,
    ];
    const keys = `type shape at angle radians velocity jumped from name body partOf sensor category mask group never off
        deaf drawn values normal points depth hit hits skip line text colour capacity why dt timings dirty pcls`.split(
        /\s+/,
    );
    const frameWith = (value) => (capture) => {
        capture.box("kept", "crate", 0, 0, 4, 4);
        capture.box(value, value, value, 0, 4, 4);
        capture.ignore("kept", value, value);
        capture.note(value);
        keys.forEach((key, index) => {
            capture.box(index, "crate", 10 + index * 10, 0, 4, 4, { [key]: value });
            capture.object(`${key}!`, { shape: { circle: 1, centre: value }, at: [index * 10, 50] });
            capture.pair("kept", index, { [key]: value });
            capture.query({ ray: [0, 90, 1, 90], [key]: value });
            capture.draw({ line: [0, 90, 1, 90], [key]: value });
            capture.pool("gun", { refuse: true, [key]: value });
        });
        return { dt: value, timings: { collide: value }, dirty: value, pcls: [value] };
    };
    const options = {
        margin: -1,
        lag: 0.5,
        pixelsPerUnit: 0,
        nodeSize: 0,
        expect: [3],
        world: { bounds: [0, 0, 0, 0] },
    };
    const { header, frames, warnings, stderr } = record(t, options, ...odd.map(frameWith));
    assert.deepEqual(header, { format: "broadscope-trace", version: 2 });
    assert.equal(frames.length, odd.length);
    assert.doesNotMatch(stderr, /^error/m);
    assert.equal(frames[0].objects[0].id, "kept");
    assert.ok(warnings.includes('Broadscope: the "margin" of the options is not valid, and is left out.'));
    assert.equal(new Set(warnings).size, warnings.length);
});

test("types past the reader's limit become names", (t) => {
    const { frames, findings } = record(t, {}, (capture) => {
        for (let index = 0; index < 300; index++) capture.box(index, `enemy ${index}`, index * 9, 0, 4, 4);
    });
    assert.deepEqual(findings, []);
    assert.equal(frames[0].objects[299].name, "enemy 299");
});

test("numbers are printed as they round", () => {
    const printed = (value, decimals) => new TextDecoder().decode(new JsonList().number(value, decimals).bytes);
    const cases = [0, -0.0001, 0.05, -1.5, 100, 9.9996, 2147483.647, 3e9, NaN].map((value) => printed(value, 3));
    assert.equal(cases.join(" "), "0 0 0.05 -1.5 100 10 2147483.647 3000000000 null");
    assert.equal(printed(-0.0000012, 7), "-0.0000012");
});
