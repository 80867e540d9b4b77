/** @import { CaptureOptions } from "../../broadscope.js" */
import { environment } from "../output/target.mjs";
import { warn } from "../output/warn.mjs";
import * as encode from "./values.mjs";

const { FURTHEST, between, flag, listOf, name, namePairs, oneOf, recordOf, text } = encode;

const LONGEST_LAG = 60;
const NOT_SENT = ["target", "typeOf"];

/** @type {encode.Encoder} */
const colour = (value) => (typeof value === "string" && /^#[\da-f]{6}$/i.test(value) ? text(value) : undefined);

/** @param {number} scale The pixels in a unit, because the reader's limits are in pixels. */
function headerKeys(scale) {
    const furthest = FURTHEST / Math.max(scale, 1);
    const length = between(1 / scale, furthest);
    /** @type {encode.Encoder} */
    const bounds = (value) => {
        const json = encode.tupleOf(between(-furthest, furthest), "x", "y", "width", "height")(value);
        return json && JSON.parse(json).slice(2).every(length) ? json : undefined;
    };
    return {
        game: text,
        engine: text,
        yUp: flag,
        pixelsPerUnit: between(1e-5, 1e6),
        margin: between(0, furthest),
        lag: encode.whole(0, LONGEST_LAG),
        masks: oneOf("either", "both"),
        pairsAre: oneOf("overlaps", "candidates", "begins"),
        sharedEdges: flag,
        bothDirections: flag,
        nodeSize: length,
        never: encode.neverList,
        events: listOf(oneOf("begin", "end")),
        expect: namePairs,
        interactions: namePairs,
        layers: listOf(text, 0, 64),
        world: recordOf("the world", { bounds, edges: oneOf("open", "bounce", "wrap") }, "bounds"),
        types: listOf(recordOf("a type", { name, swept: flag, colour }, "name"), 0, 256),
    };
}

/** @param {unknown} expected A list of pairs, or a text such as "player:coin,bullet:wall". */
function expectedPairs(expected = []) {
    const entries = typeof expected === "string" ? expected.split(",").filter((entry) => entry.trim()) : expected;
    return [entries].flat().flatMap((entry) => {
        const pair = typeof entry === "string" ? entry.split(":").map((word) => word.trim()) : entry;
        if (namePairs([pair])) return [pair];
        warn(`an expected pair is left out, because it is not like ["player", "coin"] or player:coin.`);
        return [];
    });
}

/**
 * Returns a header's line. The user's options come after an engine's own rules, and so replace them.
 * @param {CaptureOptions} rules
 * @param {CaptureOptions} options
 */
export function headerLine(rules, options) {
    const given = Object.entries(options).filter(([key, value]) => value != null && !NOT_SENT.includes(key));
    /** @type {Record<string, unknown>} */
    const keys = { ...rules, ...Object.fromEntries(given) };
    const expect = [...expectedPairs(keys.expect), ...expectedPairs(environment("BROADSCOPE_EXPECT"))];
    keys.expect = expect.length > 0 ? expect : undefined;
    const scale = Number(headerKeys(1).pixelsPerUnit(keys.pixelsPerUnit) ?? 1);
    const members = encode.membersOf("the options", headerKeys(scale), keys);
    return encode.joined({ format: '"broadscope-trace"', version: "2", ...members });
}
