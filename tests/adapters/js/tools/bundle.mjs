// Prints the client as one file, which serves `require`, Node's `import` and a script tag.
import { join } from "node:path";
import { clientFolder, load } from "../installed.mjs";

const entry = join(clientFolder, "src/index.mjs");
const names = Object.keys(await import(entry));
const { outputFiles } = load("esbuild").buildSync({
    entryPoints: [entry],
    bundle: true,
    write: false,
    minify: true,
    lineLimit: 200,
    target: "es2022",
    format: "iife",
    globalName: "Broadscope",
    banner: { js: "// Broadscope's JavaScript client. This file is generated from src/ by scripts/linters/js --fix." },
    footer: {
        // Node finds the names that can be imported by reading this list.
        js: `if (typeof module === "object" && module?.exports) {
    const { ${names.join(", ")} } = Broadscope;
    module.exports = { ${names.join(", ")} };
} else globalThis.Broadscope = Broadscope;`,
    },
});
process.stdout.write(outputFiles[0].text);
