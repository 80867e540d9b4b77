// Fails if any of the given files is not valid GDScript: node parse_gdscript.mjs FILE...
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { load } from "../installed.mjs";

const parser = new (load("tree-sitter"))();
parser.setLanguage(load("tree-sitter-gdscript"));

/** @param {string} text */
function parse(text) {
    return parser.parse(text, null, { bufferSize: 2 * text.length + 2 }).rootNode;
}

assert.ok(parse("func broken(:\n").hasError, "The parser accepts a broken script.");
for (const path of process.argv.slice(2)) {
    const tree = parse(readFileSync(path, "utf8"));
    if (!tree.hasError) continue;
    const place = tree.descendantsOfType("ERROR").at(-1) ?? tree;
    console.error(`${path}:${place.startPosition.row + 1}: this is not valid GDScript`);
    process.exitCode = 1;
}
