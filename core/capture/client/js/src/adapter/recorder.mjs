/** @import { AdapterOptions, BaseCapture, CaptureOptions } from "../../broadscope.js" */
import { headerLine } from "../format/header.mjs";
import { TypeNames } from "../format/type_names.mjs";
import { isRecord } from "../format/values.mjs";
import { Stream } from "../output/stream.mjs";
import { causeOf, warn } from "../output/warn.mjs";
import { Frame } from "./frame.mjs";
import { Trait } from "./tracked.mjs";

/** @typedef {import("./tracked.mjs").Tracked} Tracked */

const MOST_WAITING_NOTES = 100;

/** @type {NonNullable<CaptureOptions["never"]>} */
export const NON_DYNAMIC = [
    ["static", "static"],
    ["static", "kinematic"],
    ["kinematic", "kinematic"],
];

/** @param {unknown} value */
export function textOrNothing(value) {
    return typeof value === "string" && value !== "" ? value : undefined;
}

/** @param {unknown} thing Returns its `name`, if it is an object that has one. */
export function nameIn(thing) {
    return isRecord(thing) ? textOrNothing(thing.name) : undefined;
}

/**
 * What every adapter shares: its hooks, its objects and its frames. A frame stays open until the next begins, because
 * a game casts rays and reads events after the step.
 */
export class Recorder {
    /** @type {Frame | undefined} The open frame. There is none while frames are dropped. */
    frame;
    /** @type {Tracked[]} The objects of the open frame. */
    objects = [];
    /** @type {(frame: Frame) => void} An adapter's last additions to a frame. */
    beforeSealing = () => {};
    /** @type {(frame: Frame) => void} An adapter may keep a sealed frame for a while, and `send` it later. */
    afterSealing = (frame) => this.send(frame);
    /** @type {(() => void)[]} */
    whenClosing = [];

    #stream;
    #options;
    #decimals = 3;
    /** @type {() => CaptureOptions} */
    #rules = () => ({});
    /** @type {Tracked[]} */
    #objectsBefore = [];
    /** @type {Frame[]} */
    #spareFrames = [];
    /** @type {string[]} */
    #notes = [];
    /** @type {Set<string>} */
    #noted = new Set();
    #types = new TypeNames();
    #contactsBefore = 0;
    #lastId = 0;
    #closed = false;

    /** @param {AdapterOptions<unknown>} options */
    constructor(options) {
        this.#options = options;
        this.#stream = new Stream(
            options.target,
            () => headerLine(this.#rules(), options),
            () => this.close(),
        );
    }

    /** @type {(decimals: number, rules: () => CaptureOptions) => void} Gives a length's decimals, and the header. */
    describeEngine(decimals, rules) {
        this.#decimals = decimals;
        this.#rules = rules;
    }

    newId() {
        return ++this.#lastId;
    }

    /**
     * Replaces a method until the capture closes.
     * @template {object} Owner
     * @template {keyof Owner & string} Name
     * @param {Owner} owner
     * @param {Name} name
     * @param {(original: Owner[Name]) => Owner[Name]} replace
     */
    hook(owner, name, replace) {
        const original = owner[name];
        if (typeof original !== "function") throw new Error(`it has no function "${name}"`);
        const own = Object.getOwnPropertyDescriptor(owner, name);
        const value = replace(original);
        Object.defineProperty(owner, name, { value, writable: true, configurable: true, enumerable: own?.enumerable });
        this.whenClosing.push(() => {
            // If something else has since wrapped the hook, it must stay. With no open frame it only passes calls on.
            if (owner[name] !== value) return;
            if (own) Object.defineProperty(owner, name, own);
            else delete owner[name];
        });
    }

    /** @param {(frame: Frame) => void} action It runs if a frame is open. Its failure costs the frame, not the game. */
    record(action) {
        try {
            if (this.frame) action(this.frame);
        } catch (error) {
            this.#fail(error);
        }
    }

    /** @param {number} dt Seals the open frame, and opens the next unless it must be dropped. */
    beginFrame(dt) {
        this.#seal();
        try {
            const turn = this.#stream.next();
            if (!turn) return;
            this.frame = (this.#spareFrames.pop() ?? new Frame(this.#decimals)).reset(turn, dt, this.#contactsBefore);
            this.#objectsBefore = this.objects;
            this.objects = [];
        } catch (error) {
            this.#fail(error);
        }
    }

    /** @param {Tracked} object Puts it in the open frame, once. One with no shape becomes a note. */
    add(object) {
        const turn = this.frame?.turn;
        if (!turn || object.seenOn === turn.number) return;
        if (object.get(Trait.shape) === undefined) {
            return this.noteOnce(`A shape of "${object.get(Trait.type)}" is left out, because a trace cannot hold it.`);
        }
        object.isNew = !turn.keep || object.seenOn !== turn.number - 1;
        object.seenOn = turn.number;
        this.objects.push(object);
    }

    /**
     * @template {Tracked} Kind
     * @param {Kind | undefined} object
     * @returns {object is Kind & {seenOn: number}} True if it is in the open frame.
     */
    has(object) {
        return object !== undefined && object.seenOn === this.frame?.turn.number;
    }

    /**
     * Sets an object's kind of body, type and name.
     * @param {Tracked} object
     * @param {import("../../broadscope.js").BodyKind} kind
     * @param {unknown} thing What the user's `typeOf` is given.
     * @param {string | undefined} label The type by the engine's own rule.
     * @param {string} [name]
     */
    identify(object, kind, thing, label, name) {
        const type = (this.#options.typeOf && this.#askType(thing)) ?? label ?? kind;
        const admitted = type === object.get(Trait.type) || this.#types.admits(type);
        object.set(Trait.body, kind);
        object.set(Trait.type, admitted ? type : kind);
        object.set(Trait.name, admitted ? (name === type ? undefined : name) : (name ?? type));
    }

    /** @param {string} text */
    noteOnce(text) {
        if (!this.#noted.has(text)) this.note(text);
        this.#noted.add(text);
    }

    /** @param {string} text */
    note(text) {
        if (this.#notes.length < MOST_WAITING_NOTES) this.#notes.push(text);
    }

    /** @param {Frame} frame */
    send(frame) {
        this.#stream.write(frame.toBytes(), frame.turn.connection);
        this.#spareFrames.push(frame);
    }

    /** Says that the engine already has pairs. The trace then starts after a gap, so their begins are not missed. */
    joinLate() {
        this.#stream.joinLate();
    }

    restart() {
        this.#stream.restart();
    }

    close() {
        if (this.#closed) return;
        this.#closed = true;
        this.#seal();
        for (const action of this.whenClosing.splice(0).reverse()) action();
        this.objects = this.#objectsBefore = [];
        this.#stream.close();
    }

    /** @returns {BaseCapture} The part that the user is given. */
    toCapture() {
        const stream = this.#stream;
        return {
            get recording() {
                return stream.ready;
            },
            note: (text) => {
                if (typeof text !== "string") warn("a note is left out, because it is not a text.");
                else if (stream.ready) this.note(text);
            },
            download: () => stream.download(),
            close: () => this.close(),
        };
    }

    #seal() {
        this.record((frame) => {
            this.beforeSealing(frame);
            for (const object of frame.turn.keep ? this.#objectsBefore : []) {
                if (object.seenOn !== frame.turn.number) frame.lists.gone.item("").number(object.id, 0);
            }
            for (const object of this.objects) object.write(frame.lists.objects, frame.decimals);
            for (const text of this.#notes.splice(0)) frame.note(text);
            this.#contactsBefore = frame.contactCount;
            this.afterSealing(frame);
        });
        this.frame = undefined;
    }

    /** @param {unknown} thing */
    #askType(thing) {
        try {
            const type = /** @type {unknown} */ (this.#options.typeOf?.(thing));
            return typeof type === "number" ? String(type) : textOrNothing(type);
        } catch (error) {
            return void warn(`typeOf failed, so the usual type is used: ${causeOf(error)}`);
        }
    }

    /** @param {unknown} error */
    #fail(error) {
        warn(`a frame is dropped, because the engine could not be read: ${causeOf(error)}`);
        this.frame = undefined;
        this.#stream.drop();
    }
}

/**
 * Attaches an adapter. If that fails, the game goes on with a warning, and the capture records nothing.
 * @param {string} usage The line that the user should have written.
 * @param {AdapterOptions<never> | undefined} options
 * @param {(recorder: Recorder) => void} install
 */
export function attach(usage, options, install) {
    const recorder = new Recorder(options ?? {});
    try {
        install(recorder);
    } catch (error) {
        warn(`nothing will be recorded, because ${usage} was not given an engine that it knows: ${causeOf(error)}`);
        recorder.close();
    }
    return recorder.toCapture();
}
