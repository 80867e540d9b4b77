import { load } from "../js/installed.mjs";

const RAPIER = load("@dimforge/rapier2d-compat");
const { ActiveCollisionTypes, ActiveEvents, ActiveHooks, ColliderDesc: Desc, JointData, Ray, RigidBodyDesc } = RAPIER;
await RAPIER.init();

export function createGame() {
    const world = new RAPIER.World({ x: 0, y: -10 });
    const game = {
        world,
        queue: new RAPIER.EventQueue(true),
        stepsPerDrain: 1,
        steps: 0,
        log: [],
        add(userData, kind, x, y, ...colliders) {
            const body = world.createRigidBody(RigidBodyDesc[kind]().setTranslation(x, y).setUserData(userData));
            for (const collider of colliders) world.createCollider(collider, body);
            return body;
        },
        attach: (client, options) => client.attachRapier(RAPIER, world, options),
        step(update) {
            update();
            world.step(game.queue, game.hooks);
            if (++game.steps % game.stepsPerDrain !== 0) return;
            const begun = [];
            game.queue?.drainCollisionEvents((one, other, started) => {
                game.log.push(started);
                if (started) begun.push(...[one, other].map((handle) => world.getCollider(handle)?.parent()));
            });
            for (const body of begun) if (body?.isValid()) game.onBegin?.(body);
        },
        state: () => world.bodies.getAll().map((body) => [body.translation(), body.rotation()]),
    };
    return game;
}

const heard = (desc) => desc.setActiveEvents(ActiveEvents.COLLISION_EVENTS);
const meetsEverything = (desc) => heard(desc).setActiveCollisionTypes(ActiveCollisionTypes.ALL);
const ground = (game) => game.add("ground", "fixed", 0, -0.5, Desc.cuboid(40, 0.5));

function collectCoins(game, { kind = "dynamic", change = heard, enabled = true }) {
    ground(game);
    const coins = [2, 4, 6].map((x) =>
        game.add("coin", "fixed", x, 0.7, Desc.ball(0.3).setSensor(true).setCollisionGroups(0x0004ffff)),
    );
    for (const coin of coins) coin.setEnabled(enabled);
    const player = game.add("player", kind, 0, 0.72, change(Desc.capsule(0.3, 0.4)));
    player.lockRotations(true);
    game.onBegin = (body) => body.userData === "coin" && game.world.removeRigidBody(body);
    return {
        options: { expect: [["player", "coin"]] },
        onStep: () => player.setLinvel({ x: 3, y: player.linvel().y }, true),
        player,
    };
}

function fireBullets(game) {
    game.world.gravity.y = 0;
    for (const x of [-6, 6]) game.add("wall", "fixed", x, 0, Desc.cuboid(0.05, 8));
    game.add("gate", "fixed", 3.1, 0, Desc.cuboid(0.03, 8).setSensor(true));
    const bullets = [0, 1, 2].map((y) => game.add("bullet", "dynamic", 0, y, heard(Desc.ball(0.1).setRestitution(1))));
    return {
        options: { expect: "bullet:wall,bullet:gate" },
        onStep(step) {
            const bullet = bullets[Math.floor(step / 10) % 3];
            if (step % 10 === 0) bullet.setEnabled(false);
            if (step % 10 !== 2) return;
            bullet.setTranslation({ x: 0, y: bullets.indexOf(bullet) }, true);
            bullet.setEnabled(true);
            bullet.enableCcd(true);
            bullet.setLinvel({ x: 50 + step / 7, y: 1 }, true);
        },
    };
}

export const scenes = {
    pile(game) {
        ground(game);
        for (const x of [-3, 3]) game.add("wall", "fixed", x, 4, Desc.cuboid(0.5, 4));
        const shapes = [
            () => [Desc.roundCuboid(0.3, 0.2, 0.05)],
            () => [Desc.cuboid(0.4, 0.1), Desc.cuboid(0.3, 0.1).setTranslation(0.2, 0).setRotation(1.5)],
            () => [Desc.convexHull(new Float32Array([-0.4, 0, 0, 0.4, 0, 0.1, 0.4, 0, 0, -0.3]))],
            () => [Desc.triangle({ x: -0.4, y: 0 }, { x: 0.4, y: 0 }, { x: 0, y: 0.5 })],
        ];
        for (let index = 0; index < 20; index++) {
            game.add(
                "crate",
                "dynamic",
                (index % 5) - 2,
                0.6 + Math.floor(index / 5),
                ...shapes[index % 4]().map(heard),
            );
        }
        return { steps: 400 };
    },
    joints(game) {
        game.queue = undefined;
        ground(game);
        for (const [x, create] of [
            [0, "createImpulseJoint"],
            [10, "createMultibodyJoint"],
        ]) {
            let last = game.add("hook", "fixed", x - 0.5, 4, Desc.ball(0.55));
            for (let index = 0; index < 5; index++) {
                const link = game.add("link", "dynamic", x + index + 0.5, 4, Desc.cuboid(0.6, 0.15));
                const hinge = JointData.revolute({ x: 0.5, y: 0 }, { x: -0.5, y: 0 });
                game.world[create](hinge, last, link, true).setContactsEnabled(false);
                last = link;
            }
        }
    },
    terrain(game) {
        const floats = (...numbers) => new Float32Array(numbers);
        const grounds = [
            Desc.heightfield(floats(1, 0.3, 0, 0.2, 1), { x: 5, y: 1 }),
            Desc.polyline(floats(-2, 1, -1, 0, 1, 0.2, 2, 1)),
            Desc.trimesh(floats(-2, 1, -2, -1, 0, 0, 2, -1, 2, 1), new Uint32Array([0, 1, 2, 2, 3, 4])),
            Desc.voxels(new Int32Array([-2, 0, -2, -1, -1, -1, 0, -1, 1, -1, 1, 0]), { x: 1, y: 0.5 }),
            Desc.compound(
                [new RAPIER.Cuboid(1, 0.2), new RAPIER.Capsule(1, 0.2)],
                [
                    { x: -1, y: 0 },
                    { x: 1, y: 0 },
                ],
                [-0.4, -1],
            ),
            Desc.segment({ x: -1, y: 1 }, { x: 1, y: 0 }),
        ];
        game.world.createCollider(Desc.halfspace({ x: 0, y: 1 }).setTranslation(0, -2));
        const wheels = grounds.map((desc, index) => {
            game.add("terrain", "fixed", index * 6, 0, desc);
            return game.add("wheel", "dynamic", index * 6 - 0.7, 2, heard(Desc.ball(0.3)));
        });
        return {
            options: { expect: [["wheel", "terrain"]] },
            onStep(step) {
                if (step === 90) wheels[0].collider(0).setRadius(0.2);
                const down = new Ray({ x: step / 5 - 2, y: 5 }, { x: 0.1, y: -1 });
                const sideways = new Ray({ x: -5, y: 2 - step / 60 }, { x: 1, y: 0 });
                const log = (hit) => game.log.push(hit?.timeOfImpact) > 0;
                log(game.world.castRay(down, Infinity, true));
                log(game.world.castRayAndGetNormal(sideways, 50, true, RAPIER.QueryFilterFlags.EXCLUDE_FIXED));
                const big = (collider) => collider.parent()?.userData !== "wheel";
                game.world.intersectionsWithRay(
                    sideways,
                    50,
                    true,
                    log,
                    undefined,
                    undefined,
                    undefined,
                    undefined,
                    big,
                );
            },
        };
    },
    pickups: (game) => collectCoins(game, {}),
    "polled-pickups"(game) {
        game.queue = undefined;
        const { player, onStep, options } = collectCoins(game, { change: (desc) => desc });
        const poll = () => game.world.intersectionPairsWith(player.collider(0), () => game.log.push("coin"));
        return { options, onStep: () => [onStep(), poll()] };
    },
    "kinematic-pickups": (game) => collectCoins(game, { kind: "kinematicVelocityBased", change: meetsEverything }),
    "pooled-bullets": fireBullets,
    "late-drain"(game) {
        game.queue = new RAPIER.EventQueue(false);
        game.stepsPerDrain = 4;
        return { ...fireBullets(game), steps: 179 };
    },
    "one-way-ledge"(game) {
        game.add("ledge", "fixed", 0, 2, Desc.cuboid(2, 0.05).setActiveHooks(ActiveHooks.FILTER_CONTACT_PAIRS));
        const player = game.add("player", "dynamic", 0, 0.5, Desc.ball(0.3));
        player.setLinvel({ x: 0, y: 8 }, true);
        let above = false;
        game.hooks = { filterContactPair: () => (above ? RAPIER.SolverFlags.COMPUTE_IMPULSE : null) };
        return { onStep: () => (above = player.translation().y > 2.3) };
    },
    "coin-mask": (game) => collectCoins(game, { change: (desc) => heard(desc).setCollisionGroups(0x00020001) }),
    "kinematic-player": (game) => collectCoins(game, { kind: "kinematicVelocityBased" }),
    "disabled-coin": (game) => collectCoins(game, { enabled: false }),
    "no-events": (game) => collectCoins(game, { change: (desc) => desc }),
    "lost-events"(game) {
        game.stepsPerDrain = 7;
        const scene = collectCoins(game, { kind: "kinematicVelocityBased", change: meetsEverything });
        scene.player.setTranslation({ x: 0, y: 0.9 }, true);
        return scene;
    },
    "fast-bullet"(game) {
        game.world.gravity.y = 0;
        game.add("plank", "dynamic", 5.5, 0, Desc.cuboid(0.05, 2));
        game.add("bullet", "dynamic", 0, 0, Desc.ball(0.1)).setLinvel({ x: 60, y: 0 }, true);
        return { steps: 20 };
    },
};

export function crowd(game) {
    ground(game);
    for (const x of [-21, 21]) game.add("wall", "fixed", x, 20, Desc.cuboid(0.5, 20));
    for (let index = 0; index < 1000; index++) {
        const [x, y] = [(index % 40) - 19.7 + (index % 3) / 20, 0.5 + Math.floor(index / 40)];
        game.add("crate", "dynamic", x, y, index % 2 ? Desc.cuboid(0.42, 0.42) : Desc.ball(0.42));
    }
}
