import { startScene } from "../js/headless_phaser.mjs";

export async function createGame() {
    const { scene, step } = await startScene({ default: "arcade", arcade: { gravity: { y: 600 } } });
    const { physics } = scene;
    return {
        scene,
        physics,
        log: [],
        sprite: (name, x, y) => physics.add.sprite(x, y, "block").setName(name),
        wall: (name, x, y, width, height) =>
            physics.add.staticImage(x, y, "block").setName(name).setDisplaySize(width, height).refreshBody(),
        attach: (client, options) => client.attachArcade(physics.world, options),
        step,
        state: () => physics.world.bodies.entries.map((body) => [body.position, body.velocity, body.enable]),
    };
}

const ground = (game) => game.wall("ground", 400, 580, 800, 40);

function collectCoins(game, { collider = true, change }) {
    const player = game.sprite("player", 40, 544).setVelocityX(180);
    game.physics.add.collider(player, ground(game));
    const coins = [150, 250, 350].map((x) => game.wall("coin", x, 540, 16, 16));
    for (const coin of coins) change?.(coin);
    const collect = (_, coin) => [game.log.push("coin"), coin.destroy()];
    if (collider) game.physics.add.overlap(player, coins, collect);
    return { options: { expect: [["player", "coin"]] }, poll: () => game.physics.overlap(player, coins, collect) };
}

function tileLayer(game, rows) {
    const data = rows.map((row) => Array.from(row, (letter) => " #-".indexOf(letter) - 1));
    const map = game.scene.make.tilemap({ data, tileWidth: 32, tileHeight: 32 });
    const layer = map.createLayer(0, map.addTilesetImage("block"), 0, 300).setCollision([0, 1]);
    layer.forEachTile((tile) => tile.index === 1 && tile.setCollision(false, false, true, false));
    return layer;
}

export const scenes = {
    // Arcade lets the bodies of a taller stack sink into each other.
    pile(game) {
        const crates = game.physics.add.group({ dragX: 200 });
        for (let index = 0; index < 8; index++) {
            crates.create(200 + (index % 4) * 50, 540 - (index >> 2) * 40, "block").setName("crate");
        }
        const player = game.sprite("player", 100, 544);
        game.physics.add.collider(crates, crates);
        game.physics.add.collider([crates, player], ground(game));
        game.physics.add.collider(player, crates);
        return { options: { expect: "player:crate" }, onStep: () => player.setVelocityX(90) };
    },
    // Arcade has no joints. A platform that carries its rider is the nearest thing.
    "moving-platform"(game) {
        const platform = game.sprite("platform", 200, 400).setDisplaySize(128, 16).setImmovable().setVelocityX(60);
        platform.body.setAllowGravity(false);
        const player = game.sprite("player", 200, 350);
        const ghost = game.sprite("ghost", 220, 300);
        game.physics.add.collider([player, ghost], platform, undefined, (rider) => rider === player);
        return { steps: 90, onStep: (step) => step === 50 && platform.setVelocityX(-60) };
    },
    balls(game) {
        const balls = game.physics.add.group({ bounceX: 1, bounceY: 1, collideWorldBounds: true, allowGravity: false });
        game.physics.world.setBounds(0, 0, 300, 300);
        for (let index = 0; index < 9; index++) {
            const ball = balls.create(50 + (index % 3) * 90, 50 + Math.floor(index / 3) * 90, "block").setName("ball");
            ball.setCircle(16).setVelocity(150 * Math.cos(index), 150 * Math.sin(index));
        }
        game.physics.add.collider(balls);
    },
    terrain(game) {
        const layer = tileLayer(game, [
            "#             #",
            "#   ---       #",
            "#             #",
            "#         #   #",
            "###############",
            "###############",
        ]);
        const player = game.sprite("player", 60, 400).setSize(20, 28);
        game.physics.add.collider(player, layer);
        return {
            steps: 300,
            options: { expect: [["player", "tile"]] },
            onStep(step) {
                player.setVelocityX(120);
                if (step === 25) player.setVelocityY(-400);
                if (step === 200) layer.removeTileAt(10, 3);
                if (step === 210) layer.putTileAt(0, 13, 3);
            },
        };
    },
    pickups: (game) => collectCoins(game, {}),
    "polled-pickups"(game) {
        const { options, poll } = collectCoins(game, { collider: false });
        return { options, onStep: poll };
    },
    "pooled-bullets"(game) {
        game.physics.world.gravity.y = 0;
        game.physics.world.setFPS(120);
        game.wall("post", 250, 310, 8, 300);
        const bullets = game.physics.add.group({ defaultKey: "block", maxSize: 4 });
        const enemy = game.sprite("enemy", 400, 300);
        game.physics.add.overlap(enemy, bullets, (_, bullet) => {
            bullet.disableBody(true, true);
            enemy.body.reset(game.log.push("hit") % 2 ? 330 : 400, 300);
        });
        const fire = (bullet) => bullet?.setName("bullet").enableBody(true, 100, 300, true, true).setVelocityX(600);
        return { options: { expect: "bullet:enemy" }, onStep: (step) => step % 8 === 0 && fire(bullets.get()) };
    },
    "coin-mask": (game) => collectCoins(game, { change: (coin) => coin.setCollisionCategory(2) }),
    "no-collider": (game) => collectCoins(game, { collider: false }),
    "disabled-coin": (game) => collectCoins(game, { change: (coin) => coin.disableBody() }),
    "no-refresh"(game) {
        game.physics.add.collider(game.sprite("player", 40, 544), ground(game));
        game.wall("wall", 600, 520, 32, 80).setX(200);
    },
    "fast-bullet"(game) {
        const bullet = game.sprite("bullet", 70, 300).setScale(0.25).setVelocityX(3600);
        game.physics.add.collider(bullet, game.wall("plank", 400, 300, 6, 200));
        return { steps: 20 };
    },
    "deep-in-tile"(game) {
        const tiles = tileLayer(game, ["####"]).getTilesWithin();
        const player = game.sprite("player", 48, 252).setVelocityY(1500);
        return { steps: 20, onStep: () => game.physics.collideTiles(player, tiles) };
    },
    "briefly-in-tile"(game) {
        game.physics.add.collider(
            game.sprite("player", 48, 214).setVelocityY(3000).setSize(16, 16),
            tileLayer(game, ["####"]),
        );
        return { steps: 20 };
    },
    "no-tile-collider"(game) {
        tileLayer(game, ["####"]);
        game.sprite("player", 60, 250);
        return { steps: 60, options: { expect: [["player", "tile"]] } };
    },
};

export function crowd(game) {
    game.physics.world.setBounds(0, 0, 2000, 1250);
    const balls = game.physics.add.group({ bounceX: 1, bounceY: 1, collideWorldBounds: true, allowGravity: false });
    for (let index = 0; index < 1000; index++) {
        const ball = balls.create(25 + (index % 40) * 50, 25 + Math.floor(index / 40) * 50, "block").setName("ball");
        ball.setVelocity(100 * Math.cos(index), 100 * Math.sin(index));
    }
    game.physics.add.collider(balls, balls);
}
