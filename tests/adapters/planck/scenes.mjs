import { load } from "../js/installed.mjs";

const { Box, Chain, Circle, Edge, RevoluteJoint, WeldJoint, WheelJoint, World } = load("planck");

export function createGame() {
    const world = new World({ gravity: { x: 0, y: -10 } });
    const bodies = [];
    return {
        world,
        log: [],
        add(userData, type, x, y, shape, fixture, more) {
            const body = world.createBody({ userData, type, position: { x, y }, ...more });
            body.createFixture(shape, { density: 1, ...fixture });
            bodies.push(body);
            return body;
        },
        attach: (client, options) => client.attachPlanck(world, options),
        step(update) {
            update();
            world.step(1 / 60);
        },
        state: () => bodies.map((body) => [body.getPosition(), body.getAngle()]),
    };
}

const ground = (game) => game.add("ground", "static", 0, -0.5, new Box(40, 0.5));

function onBegin(game, type, action) {
    game.world.on("begin-contact", (contact) => {
        const bodies = [contact.getFixtureA().getBody(), contact.getFixtureB().getBody()];
        const body = bodies.find((each) => each.getUserData() === type);
        if (!body) return;
        game.log.push(type);
        game.world.queueUpdate(() => action(body));
    });
}

function collectCoins(game, { type = "dynamic", mask = 0xffff, active = true }) {
    ground(game);
    const sensor = { isSensor: true, filterCategoryBits: 4 };
    for (const x of [2, 4, 6]) game.add("coin", "static", x, 0.7, new Circle(0.3), sensor, { active });
    const player = game.add(
        "player",
        type,
        0,
        0.72,
        new Box(0.3, 0.7),
        { filterMaskBits: mask },
        { fixedRotation: true },
    );
    onBegin(game, "coin", (coin) => game.world.destroyBody(coin));
    return {
        options: { expect: [["player", "coin"]] },
        onStep: () => player.setLinearVelocity({ x: 3, y: player.getLinearVelocity().y }),
        player,
    };
}

export const scenes = {
    pile(game) {
        ground(game);
        for (const x of [-3, 3]) game.add("wall", "static", x, 4, new Box(0.5, 4));
        for (let index = 0; index < 20; index++) {
            const shape = index % 4 ? new Box(0.4, 0.3) : new Circle(0.4);
            game.add("crate", "dynamic", (index % 5) - 2 + index / 200, 0.6 + Math.floor(index / 5), shape);
        }
        return { steps: 300 };
    },
    joints(game) {
        let last = ground(game);
        for (let index = 0; index < 6; index++) {
            const link = game.add("link", "dynamic", index + 0.5, 4, new Box(0.6, 0.15));
            game.world.createJoint(
                new RevoluteJoint({ collideConnected: index === 0 }, last, link, { x: index, y: 4 }),
            );
            last = link;
        }
        const halves = [10, 10.6].map((x) => game.add("half", "dynamic", x, 0.51, new Box(0.5, 0.5)));
        const weld = game.world.createJoint(new WeldJoint({}, ...halves, { x: 10.3, y: 0.5 }));
        return { onStep: (step) => step === 20 && game.world.destroyJoint(weld) };
    },
    terrain(game) {
        const hills = Array.from({ length: 40 }, (_, x) => ({ x: x - 5, y: 0.4 * Math.sin(x / 2) }));
        game.add("terrain", "static", 0, 0, new Chain(hills));
        const car = game.add("car", "dynamic", 0, 1.6, new Box(1.2, 0.2));
        car.createFixture(new Edge({ x: -1.2, y: 0 }, { x: -1.6, y: -1.2 }), { userData: "mudflap" });
        for (const x of [-1, 1]) {
            const wheel = game.add("wheel", "dynamic", x, 1.2, new Circle(0.4), { friction: 0.9 });
            const motor = { enableMotor: true, motorSpeed: -10, maxMotorTorque: 20, frequencyHz: 4 };
            game.world.createJoint(new WheelJoint(motor, car, wheel, wheel.getPosition(), { x: 0, y: 1 }));
        }
        return {
            onStep(step) {
                // These are the replies for the nearest hit, every hit, any hit, and the nearest that is no wheel.
                game.world.rayCast({ x: 2, y: 6 }, { x: step / 30, y: -3 }, (fixture, _point, _normal, fraction) => {
                    game.log.push(fraction);
                    return [fraction, 1, 0, fixture.getBody().getUserData() === "wheel" ? -1 : fraction][step % 4];
                });
            },
        };
    },
    pickups: (game) => collectCoins(game, {}),
    teleports(game) {
        const { player, options } = collectCoins(game, {});
        return { options, onStep: (step) => step % 20 === 10 && player.setPosition({ x: (step + 10) / 10, y: 0.72 }) };
    },
    "pooled-bullets"(game) {
        game.world.setGravity({ x: 0, y: 0 });
        for (const x of [-6, 6]) game.add("wall", "static", x, 0, new Box(0.05, 8));
        const sleeping = { bullet: true, active: false };
        const bullets = [0, 1, 2].map(() =>
            game.add("bullet", "dynamic", 0, 0, new Circle(0.1), { restitution: 1 }, sleeping),
        );
        return {
            options: { expect: [["bullet", "wall"]] },
            onStep(step) {
                const bullet = bullets[Math.floor(step / 10) % 3];
                if (step % 10 === 0) bullet.setActive(false);
                if (step % 10 !== 1) return;
                bullet.setPosition({ x: 0, y: bullets.indexOf(bullet) });
                bullet.setActive(true);
                bullet.setLinearVelocity({ x: 70, y: 1 });
            },
        };
    },
    "one-way-ledge"(game) {
        ground(game);
        game.add("ledge", "static", 0, 2, new Box(2, 0.05));
        const player = game.add("player", "dynamic", 0, 0.5, new Circle(0.3), {}, { linearVelocity: { x: 0, y: 9 } });
        game.world.on("pre-solve", (contact) => contact.setEnabled(player.getPosition().y > 2.3));
    },
    "coin-mask": (game) => collectCoins(game, { mask: 1 }),
    "kinematic-player": (game) => collectCoins(game, { type: "kinematic" }),
    "inactive-coin": (game) => collectCoins(game, { active: false }),
    "fast-bullet"(game) {
        game.world.setGravity({ x: 0, y: 0 });
        game.add("plank", "dynamic", 5.5, 0, new Box(0.05, 2));
        game.add("bullet", "dynamic", 0, 0, new Circle(0.1), {}, { linearVelocity: { x: 60, y: 0 } });
        return { steps: 20 };
    },
    "thin-sensor"(game) {
        game.world.setGravity({ x: 0, y: 0 });
        game.add("gate", "static", 5.5, 0, new Box(0.05, 2), { isSensor: true });
        game.add("bullet", "dynamic", 0, 0, new Circle(0.1), {}, { bullet: true, linearVelocity: { x: 60, y: 0 } });
        return { steps: 20 };
    },
    "tile-seams"(game) {
        for (let x = 0; x < 30; x++) game.add("tile", "static", x, -0.5, new Box(0.5, 0.5));
        const player = game.add(
            "player",
            "dynamic",
            0,
            0.52,
            new Box(0.4, 0.5),
            { friction: 0 },
            { fixedRotation: true },
        );
        return {
            steps: 400,
            onStep: () => player.getLinearVelocity().x < 2.3 && player.applyForceToCenter({ x: 9, y: 0 }),
        };
    },
    "spawned-in-a-wall"(game) {
        for (const x of [-0.8, 0.8]) game.add("wall", "static", x, 0, new Box(1, 5));
        game.add("crate", "dynamic", 0, 0, new Box(0.3, 0.3), {}, { gravityScale: 0 });
    },
};

export function crowd(game) {
    ground(game);
    for (const x of [-21, 21]) game.add("wall", "static", x, 20, new Box(0.5, 20));
    for (let index = 0; index < 1000; index++) {
        const [x, y] = [(index % 40) - 19.7 + (index % 3) / 20, 0.5 + Math.floor(index / 40)];
        game.add("crate", "dynamic", x, y, index % 2 ? new Box(0.42, 0.42) : new Circle(0.42));
    }
}
