// Plays a scene, and prints the game's final state: node play.mjs ENGINE SCENE [plain]
import { clientFolder, load } from "./installed.mjs";

const [engine, name, plain] = process.argv.slice(2);
const { scenes, createGame } = await import(`../${engine}/scenes.mjs`);
if (!Object.hasOwn(scenes, name)) throw new Error(`The scenes are: ${Object.keys(scenes).join(", ")}.`);

const game = await createGame();
const { steps = 180, options, onStep } = scenes[name](game) ?? {};
const capture = plain ? undefined : game.attach(load(clientFolder), options);
for (let step = 0; step < steps; step++) game.step(() => onStep?.(step));
console.log(JSON.stringify({ log: game.log, bodies: game.state() }));
capture?.close();
