// The scenes that matter-js and Phaser's copy of it share.
export function scenesFor({ Bodies, Body, Composite, Constraint, Engine, Events, Query }) {
    const add = (game, body) => (Composite.add(game.engine.world, body), body);
    const box = (game, label, x, y, width, height, more) =>
        add(game, Bodies.rectangle(x, y, width, height, { label, ...more }));
    const ball = (game, label, x, y, radius, more) => add(game, Bodies.circle(x, y, radius, { label, ...more }));
    const fixed = { isStatic: true };
    const ground = (game) => box(game, "ground", 400, 630, 1600, 100, fixed);

    function onStart(game, label, action) {
        Events.on(game.engine, "collisionStart", ({ pairs }) => {
            for (const pair of pairs) {
                const body = [pair.bodyA, pair.bodyB].find((each) => each.parent.label === label);
                if (!body) continue;
                game.log.push(`${label} at ${game.engine.timing.timestamp}`);
                action(body, pair);
            }
        });
    }

    function collectCoins(game, mask, more) {
        box(game, "ground", 240, 260, 480, 40, { ...fixed, name: "floor" });
        const coin = { ...fixed, isSensor: true, collisionFilter: { category: 4 } };
        ["first coin", "second coin", "third coin"].forEach((name, index) =>
            ball(game, "coin", 160 + index * 90, 218, 10, { ...coin, name }),
        );
        const collisionFilter = { category: 2, mask };
        const player = box(game, "player", 60, 220, 24, 40, {
            name: "hero",
            inertia: Infinity,
            friction: 0,
            collisionFilter,
            ...more,
        });
        onStart(game, "coin", (body) => Composite.remove(game.engine.world, body));
        return {
            options: { game: "Coin run", expect: [["player", "coin"]], layers: ["ground", "player", "coins"] },
            onStep() {
                if (player.isStatic) Body.translate(player, { x: 2, y: 0 });
                else Body.setVelocity(player, { x: 2, y: player.velocity.y });
            },
        };
    }

    const scenes = {
        pile(game) {
            game.engine.enableSleeping = true;
            ground(game);
            for (const x of [280, 520]) box(game, "wall", x, 400, 40, 400, fixed);
            for (let index = 0; index < 20; index++) {
                const [x, y] = [330 + (index % 4) * 45 + (index % 3), 540 - (index >> 2) * 50];
                add(game, Bodies.polygon(x, y, 3 + (index % 5), 20, { label: "crate" }));
            }
            return { steps: 300 };
        },
        joints(game) {
            ground(game);
            const collisionFilter = { group: -1 };
            let last;
            for (let index = 0; index < 8; index++) {
                const link = box(game, "link", 320 + index * 30, 400, 40, 12, { collisionFilter });
                const pointA = last ? { x: 15, y: 0 } : { x: 305, y: 400 };
                add(game, Constraint.create({ bodyA: last, pointA, bodyB: link, pointB: { x: -15, y: 0 }, length: 0 }));
                last = link;
            }
            box(game, "crate", 280, 550, 60, 60);
        },
        terrain(game) {
            ground(game);
            box(game, "slope", 250, 450, 400, 40, { ...fixed, angle: 0.4 });
            const wheel = ball(game, "wheel", 120, 330, 20);
            const parts = [Bodies.rectangle(220, 300, 60, 16), Bodies.rectangle(220, 300, 16, 60, { label: "handle" })];
            add(game, Body.create({ label: "cross", parts }));
            return {
                onStep(step) {
                    if (step === 60) Body.scale(wheel, 1.2, 1.2);
                    const bodies = Composite.allBodies(game.engine.world).filter((body) => body !== wheel);
                    game.log.push(Query.ray(bodies, { x: 300, y: 100 }, { x: step * 4, y: 700 }, step % 2 && 6).length);
                },
            };
        },
        pickups: (game) => collectCoins(game, 1 | 4),
        "pooled-bullets"(game) {
            game.engine.gravity.y = 0;
            box(game, "wall", 400, 300, 60, 300, fixed);
            box(game, "post", 250, 300, 10, 10, fixed);
            const pool = [0, 1, 2].map(() => Bodies.circle(0, 0, 5, { label: "bullet", frictionAir: 0 }));
            onStart(game, "bullet", (bullet) => {
                Composite.remove(game.engine.world, bullet);
                pool.push(bullet);
            });
            const fire = (bullet, y) => {
                Body.setPosition(bullet, { x: 100, y });
                Body.setVelocity(add(game, bullet), { x: 12, y: 0 });
            };
            return {
                options: { expect: [["bullet", "wall"]] },
                onStep: (step) => pool.length > 0 && step % 2 === 0 && fire(pool.pop(), step % 4 ? 250 : 350),
            };
        },
        "one-way-ledge"(game) {
            ground(game);
            box(game, "ledge", 400, 480, 200, 10, fixed);
            const player = box(game, "player", 400, 550, 24, 40, { inertia: Infinity });
            Body.setVelocity(player, { x: 0, y: -12 });
            onStart(game, "ledge", (_, pair) => (pair.isSensor = player.velocity.y < 0));
        },
        "new-level"(game) {
            const build = () => [ground(game), box(game, "crate", 400, 555, 40, 40)];
            build();
            return {
                onStep(step) {
                    game.engine.timing.timeScale = step >= 30 && step < 35 ? 0 : 1;
                    if (step !== 60) return;
                    Composite.clear(game.engine.world, false);
                    Engine.clear(game.engine);
                    build();
                },
            };
        },
        "coin-mask": (game) => collectCoins(game, 1),
        "static-player": (game) => collectCoins(game, 1 | 4, fixed),
        "fast-bullet"(game) {
            box(game, "plank", 400, 300, 6, 200, fixed);
            Body.setVelocity(ball(game, "bullet", 70, 300, 4, { frictionAir: 0 }), { x: 60, y: 0 });
            return { steps: 20 };
        },
        "pushed-through"(game) {
            game.engine.gravity.y = 0;
            box(game, "plank", 400, 300, 8, 200, fixed);
            Body.setVelocity(ball(game, "ball", 283, 300, 6, { frictionAir: 0 }), { x: 20, y: 0 });
            return { steps: 20 };
        },
        "shared-group"(game) {
            ground(game);
            box(game, "enemy", 400, 560, 40, 40, { collisionFilter: { group: -3 } });
            ball(game, "bomb", 400, 450, 10, { collisionFilter: { group: -3 } });
            return { steps: 60, options: { expect: "bomb:enemy" } };
        },
        "cleared-asleep"(game) {
            game.engine.enableSleeping = true;
            box(game, "plate", 400, 600, 200, 40, fixed);
            box(game, "crate", 400, 560, 40, 40);
            return { onStep: (step) => step === 150 && Composite.clear(game.engine.world, true) };
        },
    };

    function crowd(game) {
        ground(game);
        for (const x of [-50, 850]) box(game, "wall", x, 0, 100, 1200, fixed);
        for (let index = 0; index < 1000; index++) {
            const [x, y] = [20 + (index % 40) * 19 + (index % 3), 570 - Math.floor(index / 40) * 19];
            if (index % 2) box(game, "crate", x, y, 16, 16);
            else ball(game, "ball", x, y, 8);
        }
    }

    return { scenes, crowd };
}
