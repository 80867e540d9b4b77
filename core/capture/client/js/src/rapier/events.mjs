/** @import { Frame } from "../adapter/frame.mjs" */
/** @import { Recorder } from "../adapter/recorder.mjs" */
/** @import { Part } from "./part.mjs" */
import { Touch } from "../adapter/frame.mjs";

/** A frame is sent without its events if the game has not drained its queue after this many steps. */
export const MOST_UNDRAINED_STEPS = 32;

/** @type {(a: Part, b: Part) => number} */
export const keyOf = (a, b) => Math.min(a.id, b.id) * 2 ** 26 + Math.max(a.id, b.id);

/** @typedef {Map<number, [Part, Part]>} Pairs */
/** @typedef {{frame: Frame, pairs: Pairs, changed: Pairs}} Step `changed` has the pairs that began or ended. */

/**
 * Puts each event that the game drains on the frame that raised it. A game may step several times before it drains,
 * so frames wait here until it has.
 */
export class EventLog {
    #recorder;
    /** @type {Step[]} */
    #steps = [];
    /** @type {Pairs} The pairs of the newest step. */
    pairs = new Map();
    /** @type {{begins: boolean, a: Part, b: Part}[]} */
    #heard = [];
    /** @type {Pairs} Sensors that were crossed within the last step, which ends on the next frame. */
    #crossed = new Map();
    /** @type {Pairs} The open pairs that the game learns of by asking, with no events. */
    #polled = new Map();
    #touch = new Touch();
    /** The game has had all the events that it is going to get for the steps so far. */
    settled = true;

    /** @param {Recorder} recorder */
    constructor(recorder) {
        this.#recorder = recorder;
    }

    /** @type {(frame: Frame, pairs: Pairs) => void} */
    addStep(frame, pairs) {
        const before = this.pairs;
        /** @type {Pairs} */
        const changed = new Map();
        pairs.forEach((pair, key) => before.has(key) || changed.set(key, pair));
        before.forEach((pair, key) => pairs.has(key) || changed.set(key, pair));
        for (const [key, [a, b]] of frame.turn.keep ? this.#crossed : []) {
            if (!pairs.has(key) && this.#recorder.has(a) && this.#recorder.has(b)) this.#hold(frame, a, b);
            frame.event(true, a, b);
            frame.event(false, a, b);
        }
        this.#crossed.clear();
        this.pairs = pairs;
        this.#steps.push({ frame, pairs, changed });
    }

    /** @type {(begins: boolean, a: Part, b: Part) => void} */
    hear(begins, a, b) {
        this.#heard.push({ begins, a, b });
    }

    /** @type {(frame: Frame, isSilent: (part: Part) => boolean) => void} Asking stands in for events, where it is used. */
    addPolledEvents(frame, isSilent) {
        for (const [key, [a, b]] of this.#polled) {
            if (this.pairs.has(key)) continue;
            frame.event(false, a, b);
            this.#polled.delete(key);
        }
        for (const [key, pair] of this.pairs) {
            if (this.#polled.has(key) || !pair.some((part) => part.polled) || !pair.every(isSilent)) continue;
            frame.event(true, ...pair);
            this.#polled.set(key, pair);
        }
    }

    /** @param {boolean} all Sends the frames that need not wait any longer, or else all of them. */
    flush(all) {
        if (this.#heard.length > 0) this.#placeEvents();
        if (all && !this.settled) this.#assumeEvents();
        const waiting = all || this.settled ? 0 : MOST_UNDRAINED_STEPS;
        while (this.#steps.length > waiting) this.#recorder.send(/** @type {Step} */ (this.#steps.shift()).frame);
    }

    /** Recording is stopping before the game's next drain, so the events still in its queue must not look lost. */
    #assumeEvents() {
        for (const { frame, pairs, changed } of this.#steps) {
            changed.forEach(([a, b], key) => (a.raisesEvents || b.raisesEvents) && frame.event(pairs.has(key), a, b));
        }
    }

    #placeEvents() {
        const steps = this.#steps;
        /** @type {Map<number, number>} For each pair, the place among the steps of its latest event. */
        const reached = new Map();
        /** @type {Map<number, [Part, Part]>} */
        const unexplained = new Map();
        for (const { begins, a, b } of this.#heard.splice(0)) {
            const key = keyOf(a, b);
            const first = reached.get(key) ?? 0;
            const place = steps.findIndex(
                (step, index) => index >= first && step.changed.has(key) && step.pairs.has(key) === begins,
            );
            if (!begins && unexplained.delete(key)) {
                this.#placeCrossing(key, a, b, first);
            } else if (place >= 0) {
                reached.set(key, place);
                steps[place].changed.delete(key);
                steps[place].frame.event(begins, a, b);
            } else if (begins) {
                unexplained.set(key, [a, b]);
            } else {
                steps.at(-1)?.frame.event(false, a, b);
            }
        }
        for (const [a, b] of unexplained.values()) steps.at(-1)?.frame.event(true, a, b);
    }

    /** @type {(key: number, a: Part, b: Part, first: number) => void} It is not known which step made the crossing. */
    #placeCrossing(key, a, b, first) {
        for (const { frame, pairs } of this.#steps.slice(first + 1)) {
            if (pairs.has(key) || Math.min(a.seenOn, b.seenOn) < frame.turn.number) continue;
            this.#hold(frame, a, b);
            frame.event(true, a, b);
            frame.event(false, a, b);
        }
        this.#crossed.set(key, [a, b]);
    }

    /** @type {(frame: Frame, a: Part, b: Part) => void} */
    #hold(frame, a, b) {
        frame.pair(a, b, this.#touch.reset(true, false));
    }
}
