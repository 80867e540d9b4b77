import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { clientFolder, load, root } from "./installed.mjs";
import { check, recordsIn, scratchFolder } from "./viewers.mjs";

const client = load(clientFolder);

async function start(t, engine, scene, options) {
    const { createGame, scenes } = await import(`../${engine}/scenes.mjs`);
    const game = await createGame();
    const { onStep, options: ownOptions } = scenes[scene](game) ?? {};
    const target = join(scratchFolder(t), "run.jsonl");
    let step = 0;
    const play = (steps) => Array.from({ length: steps }, () => game.step(() => onStep?.(step++)));
    return { game, target, play, attach: () => game.attach(client, { ...ownOptions, target, ...options }) };
}

for (const engine of ["matter", "planck", "rapier", "arcade"]) {
    test(`${engine}: attaching in the middle of a game raises no alarm, and closing detaches`, async (t) => {
        const { target, play, attach } = await start(t, engine, "pickups");
        play(30);
        const capture = attach();
        play(60);
        capture.note("last");
        capture.close();
        play(5);
        assert.equal(capture.recording, false);
        assert.deepEqual(check(target).kinds, []);
        assert.equal(recordsIn(target).length, 61);
        assert.deepEqual(recordsIn(target).at(-1).notes, ["last"]);
    });

    test(`${engine}: typeOf names the types, and may fail`, async (t) => {
        t.mock.method(console, "warn", () => {});
        let calls = 0;
        const typeOf = () => (calls++ % 5 === 0 ? "first" : undefined.type);
        const { target, play, attach } = await start(t, engine, "pickups", { typeOf });
        const capture = attach();
        play(1);
        capture.close();
        const types = recordsIn(target)[1].objects.map(({ type }) => type);
        assert.equal(types[0], "first");
        assert.ok(types.includes("coin"));
    });

    test(`${engine}: the audit finds pairs that are taken out of its trace`, async (t) => {
        const { target, play, attach } = await start(t, engine, "pickups");
        const capture = attach();
        play(60);
        capture.close();
        const records = recordsIn(target).map((record) => ({ ...record, pairs: undefined, contacts: undefined }));
        // The coin is collected at once, so it is put back for long enough to be missed.
        const lines = records.map((record) => JSON.stringify({ ...record, gone: undefined, events: undefined }));
        writeFileSync(target, `${lines.join("\n")}\n`);
        assert.ok(check(target).kinds.includes("missed"));
    });
}

test("closing puts back the engine's own functions", async (t) => {
    const Matter = load("matter-js");
    const functions = () => [Matter.Pairs.update, Matter.Body.setPosition, Matter.Query.ray];
    const before = functions();
    const capture = (await start(t, "matter", "pickups")).attach();
    assert.notDeepEqual(functions(), before);
    capture.close();
    assert.deepEqual(functions(), before);
});

test("Phaser's Matter capture closes when its scene stops", async (t) => {
    const { game, target, play, attach } = await start(t, "phaser-matter", "pickups");
    const capture = attach();
    play(3);
    game.scene.sys.shutdown();
    assert.equal(capture.recording, false);
    assert.equal(recordsIn(target).length, 4);
});

test("a shape that is not known becomes a note", async (t) => {
    const { game, target, play, attach } = await start(t, "planck", "pickups");
    const shape = new (load("planck").Circle)(1);
    game.add("blob", "static", 0, 30, shape);
    shape.m_type = "blob";
    const capture = attach();
    play(2);
    capture.close();
    assert.match(recordsIn(target)[1].notes[0], /"blob" is left out/);
    assert.deepEqual(check(target).kinds, []);
});

test("a body with NaN in its place is reported", async (t) => {
    const { game, target, play, attach } = await start(t, "matter", "fast-bullet");
    const capture = attach();
    play(1);
    load("matter-js").Body.setVelocity(game.engine.world.bodies[1], { x: NaN, y: 0 });
    play(2);
    capture.close();
    assert.ok(check(target).kinds.includes("bad-box"));
});

test("a wrong engine or target gets a warning, and no exception", (t) => {
    const warn = t.mock.method(console, "warn", () => {});
    const target = join(scratchFolder(t), "run.jsonl");
    const captures = [
        client.attachMatter({}, undefined, { target }),
        client.attachPlanck({}, { target }),
        client.attachRapier(undefined, {}, { target }),
        client.attachArcade(null, { target }),
        client.openCapture({ target: join(target, "no", "folder") }),
        client.openCapture({ target: "tcp:99999" }),
    ];
    assert.ok(captures.every((capture) => !capture.recording));
    assert.equal(warn.mock.callCount(), captures.length);
    assert.match(warn.mock.calls[1].arguments[0], /attachPlanck\(world\)/);
});

test("the bundled recording shows its mistake", () => {
    assert.deepEqual(check(join(root, "resources/recordings/coin-run.jsonl")).kinds, ["filtered mask"]);
});
