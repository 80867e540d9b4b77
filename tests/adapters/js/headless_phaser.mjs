// Runs the whole of Phaser in Node, with stand-ins for the little of a page that it needs when it draws nothing.
import { load } from "./installed.mjs";

const nothing = () => {};
const context = new Proxy({}, { get: () => () => ({ data: [0, 0, 0, 0] }) });
const element = () => ({
    style: {},
    getContext: () => context,
    getBoundingClientRect: () => ({ left: 0, top: 0, width: 800, height: 600 }),
    appendChild: nothing,
    addEventListener: nothing,
});

class Image {
    width = 32;
    height = 32;
    set src(_) {
        queueMicrotask(() => this.onload?.());
    }
}

const document = {
    ...element(),
    readyState: "complete",
    documentElement: element(),
    body: element(),
    createElement: element,
};
const page = { window: globalThis, self: globalThis, screen: {}, document, Image, addEventListener: nothing };
Object.assign(globalThis, page, { requestAnimationFrame: nothing, cancelAnimationFrame: nothing });
for (const name of ["HTMLCanvasElement", "HTMLVideoElement", "Element"]) globalThis[name] = class {};
globalThis.navigator ??= { userAgent: "", appVersion: "" };

export const Phaser = load("phaser/dist/phaser.js");

/** Starts a game with one scene, and gives a function that plays a frame. It has a 32 by 32 texture, "block". */
export async function startScene(physics) {
    const input = { keyboard: false, mouse: false, touch: false, gamepad: false };
    const config = { type: Phaser.HEADLESS, banner: false, audio: { noAudio: true }, input, physics };
    const scene = await new Promise((resolve) => {
        const create = function () {
            resolve(this);
        };
        new Phaser.Game({ ...config, scene: { create } });
    });
    scene.textures.addImage("block", new Image());
    let time = 0;
    const step = (update) => {
        scene.sys.sceneUpdate = update;
        // Phaser's fixed step would skip a frame whose length was rounded down.
        scene.game.headlessStep((time += 1000 / 60), 1000 / 60 + 1e-9);
    };
    return { scene, step };
}
