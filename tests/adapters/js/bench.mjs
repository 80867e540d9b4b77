// Measures what an adapter adds to a step of 1,000 bodies: node bench.mjs ENGINE
// Each round plays the same steps with no adapter, with no viewer, and with a viewer that discards what it is sent.
// The time is the whole process's CPU time, so it includes the thread that sends and the garbage collector.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import { clientFolder, load } from "./installed.mjs";
import { freePort, listen } from "./viewers.mjs";

const ROUNDS = 5;
const WARM_UP_STEPS = 100;
const STEPS = 100;

const [script, engine, target] = process.argv.slice(1);

async function millisecondsPerStep() {
    const { createGame, crowd } = await import(`../${engine}/scenes.mjs`);
    const game = await createGame();
    crowd(game);
    const capture = target === "none" ? undefined : game.attach(load(clientFolder), { target });
    await setTimeout(400);
    const play = (steps) => Array.from({ length: steps }, () => game.step(() => {}));
    play(WARM_UP_STEPS);
    const before = process.cpuUsage();
    play(STEPS);
    const { user, system } = process.cpuUsage(before);
    capture?.close();
    return (user + system) / 1000 / STEPS;
}

async function compare() {
    const viewer = createServer((socket) => socket.on("error", () => {}).resume());
    const targets = {
        "no adapter": "none",
        "no viewer": `tcp:${await freePort()}`,
        viewer: `tcp:${await listen(viewer)}`,
    };
    const times = Object.values(targets).map(() => []);
    for (let round = 0; round < ROUNDS; round++) {
        for (const [index, each] of Object.values(targets).entries()) {
            const [output] = await once(spawn(process.execPath, [script, engine, each]).stdout, "data");
            times[index].push(Number(output));
        }
    }
    viewer.close();
    const medians = times.map((list) => list.sort((a, b) => a - b)[ROUNDS >> 1]);
    Object.keys(targets).forEach((name, index) => {
        const added = (100 * (medians[index] / medians[0] - 1)).toFixed(0);
        console.log(`${engine}, ${name}: ${medians[index].toFixed(2)} ms a step${index ? ` (${added}% more)` : ""}`);
    });
}

if (target) console.log(await millisecondsPerStep());
else await compare();
