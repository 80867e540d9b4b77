import { load } from "../js/installed.mjs";
import { scenesFor } from "./library.mjs";

const Matter = load("matter-js");

export const { scenes, crowd } = scenesFor(Matter);

export function createGame() {
    const engine = Matter.Engine.create();
    return {
        engine,
        log: [],
        attach: (client, options) => client.attachMatter(Matter, engine, options),
        step(update) {
            update();
            Matter.Engine.update(engine, 1000 / 60);
        },
        state: () => Matter.Composite.allBodies(engine.world).map((body) => [body.position, body.angle]),
    };
}
