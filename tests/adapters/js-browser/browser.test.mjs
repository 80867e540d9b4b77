import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { clientFolder, load, root } from "../js/installed.mjs";
import { check, freePort, listen, recordsIn, scratchFolder, startRecording } from "../js/viewers.mjs";

/* global Broadscope, Matter, Phaser */

const FOLDERS = { client: clientFolder, engines: join(root, "build-engines/js/node_modules") };

const site = createServer(async (request, response) => {
    const [, folder, ...path] = new URL(request.url, "http://localhost").pathname.split("/");
    const script = FOLDERS[folder] && (await readFile(join(FOLDERS[folder], ...path)));
    response.writeHead(200, { "Content-Type": script ? "text/javascript" : "text/html" }).end(script ?? "<body>");
});
let sitePort;
let browser;

before(async () => {
    sitePort = await listen(site);
    const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
    browser = await load("playwright-core").chromium.launch({ executablePath: process.env.CHROMIUM, args });
});

after(async () => {
    await browser?.close();
    site.close();
});

async function openPage(t, ...scripts) {
    const page = await browser.newPage();
    t.after(() => page.close());
    await page.goto(`http://127.0.0.1:${sitePort}/`);
    for (const url of scripts) await page.addScriptTag({ url });
    return page;
}

/** This runs in the page. The player's mask leaves out the coin. */
async function playMatter({ target, module }) {
    const { attachMatter } = module ? await import(module) : Broadscope;
    const engine = Matter.Engine.create({ gravity: { y: 0 } });
    const player = Matter.Bodies.rectangle(0, 0, 20, 20, { label: "player", collisionFilter: { mask: 1 } });
    const coin = Matter.Bodies.circle(60, 0, 8, { label: "coin", isSensor: true, collisionFilter: { category: 2 } });
    Matter.Composite.add(engine.world, [player, coin]);
    Matter.Body.setVelocity(player, { x: 3, y: 0 });
    const capture = attachMatter(Matter, engine, { target, expect: [["player", "coin"]] });
    for (let step = 0; step < 60; step++) Matter.Engine.update(engine);
    capture.close();
}

async function downloadFrom(t, page, play) {
    const [download] = await Promise.all([page.waitForEvent("download", { timeout: 120_000 }), play()]);
    const file = join(scratchFolder(t), download.suggestedFilename());
    await download.saveAs(file);
    return file;
}

test("download: a page that imports the source offers its trace", async (t) => {
    const page = await openPage(t, "/engines/matter-js/build/matter.min.js");
    const given = { target: "coins.jsonl", module: "/client/src/index.mjs" };
    const file = await downloadFrom(t, page, () => page.evaluate(playMatter, given));
    assert.match(file, /coins\.jsonl$/);
    assert.equal(recordsIn(file).length, 61);
    assert.deepEqual(check(file).kinds, ["filtered mask"]);
});

test("download: a running Phaser game closes its capture when the scene stops", async (t) => {
    const page = await openPage(t, "/engines/phaser/dist/phaser.min.js", "/client/broadscope.js");
    const play = () => {
        function create() {
            Broadscope.attachArcade(this.physics.world, { target: "arcade.jsonl", expect: "player:coin" });
            const add = (name, x) =>
                this.physics.add.existing(this.add.rectangle(x, 50, 20, 20, 0xffffff).setName(name));
            const { body } = add("player", 20);
            add("coin", 80);
            body.setVelocityX(240);
            this.events.on("update", () => body.x > 120 && this.scene.stop());
        }
        const config = { type: Phaser.CANVAS, width: 200, height: 100, audio: { noAudio: true } };
        new Phaser.Game({ ...config, physics: { default: "arcade" }, scene: { create } });
    };
    const file = await downloadFrom(t, page, () => page.evaluate(play));
    assert.equal(recordsIn(file)[0].engine, "Phaser Arcade 3.90.0");
    assert.deepEqual(check(file).kinds, ["filtered ignored"]);
});

test("WebSocket: a game that ends before the call is answered still arrives whole", async (t) => {
    const file = join(scratchFolder(t), "run.jsonl");
    const { port, done } = await startRecording(t, file);
    const page = await openPage(t, "/engines/matter-js/build/matter.min.js", "/client/broadscope.js");
    await page.evaluate(playMatter, { target: `ws://127.0.0.1:${port}` });
    await done;
    assert.equal(recordsIn(file).length, 61);
    assert.deepEqual(check(file).kinds, ["filtered mask"]);
});

test("WebSocket: a viewer that starts late is found", async (t) => {
    const file = join(scratchFolder(t), "run.jsonl");
    const port = await freePort();
    const page = await openPage(t, "/client/broadscope.js");
    await page.evaluate((target) => {
        const capture = (window.capture = Broadscope.openCapture({ target }));
        window.playUntil = async (recording) => {
            for (let done = false; !done; await new Promise((resolve) => setTimeout(resolve, 10))) {
                done = capture.recording === recording;
                capture.box("a", "crate", 0, 0, 4, 4);
                capture.endFrame();
            }
        };
        return window.playUntil(false);
    }, `tcp:${port}`);
    const { done } = await startRecording(t, file, port);
    await page.evaluate(() => window.playUntil(true).then(() => window.capture.close()));
    await done;
    assert.deepEqual(recordsIn(file)[1].objects, [{ id: "a", type: "crate", box: [0, 0, 4, 4] }]);
});
