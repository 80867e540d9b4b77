import { Phaser, startScene } from "../js/headless_phaser.mjs";
import { scenesFor } from "../matter/library.mjs";

export const scenes = {
    ...scenesFor(Phaser.Physics.Matter.Matter).scenes,
    "sprite-mask"({ scene }) {
        const add = (name, x, options) => scene.matter.add.image(x, 100, "block", null, options).setName(name);
        add("coin", 200, { isStatic: true, isSensor: true }).setCollisionCategory(2);
        add("player", 100, { frictionAir: 0 }).setIgnoreGravity(true).setCollidesWith([1]).setVelocityX(3);
        return { steps: 60, options: { expect: [["player", "coin"]] } };
    },
};

export async function createGame() {
    const { scene, step } = await startScene({ default: "matter", matter: { autoUpdate: false } });
    const { world } = scene.matter;
    return {
        scene,
        engine: world.engine,
        log: [],
        attach: (client, options) => client.attachPhaserMatter(scene.matter, options),
        step(update) {
            step(update);
            world.step(1000 / 60);
        },
        state: () => world.getAllBodies().map((body) => [body.position, body.angle]),
    };
}
