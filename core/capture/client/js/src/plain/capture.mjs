/** @import * as api from "../../broadscope.js" */
/** @import { Members } from "../format/values.mjs" */
import { headerLine } from "../format/header.mjs";
import { TypeNames } from "../format/type_names.mjs";
import { isRecord, joined, name, quoted, text } from "../format/values.mjs";
import { Stream } from "../output/stream.mjs";
import { causeOf, warn } from "../output/warn.mjs";
import { Changes } from "./changes.mjs";
import { recordEncoders } from "./records.mjs";

/** @typedef {"pairs" | "candidates" | "ignored" | "contacts" | "events" | "queries" | "draw" | "pools" | "notes"} List */

/** @implements {api.Capture} */
class PlainCapture {
    #stream;
    #turn;
    #types = new TypeNames();
    #changes = new Changes();
    #encode = recordEncoders((thing) => this.#id(thing));
    /** @type {WeakMap<object, string>} */
    #labels = new WeakMap();
    #labelCount = 0;
    /** @type {Members[]} */
    #objects = [];
    /** @type {Map<List, string[]>} */
    #lists = new Map();
    /** @type {unknown} */
    #interactions;
    #sendsCandidates = false;

    /** @param {api.CaptureOptions} options */
    constructor(options) {
        const header = headerLine({}, options);
        this.#stream = new Stream(
            options.target,
            () => header,
            () => this.close(),
        );
        this.#turn = this.#stream.next();
    }

    get recording() {
        return this.#turn !== undefined;
    }

    /** @type {api.Capture["box"]} */
    box(thing, type, x, y, width, height, keys) {
        this.#record(() => this.object(thing, { type, box: [x, y, width, height], ...keys }));
    }

    /** @type {api.Capture["object"]} */
    object(thing, keys) {
        this.#record(() => {
            const members = this.#encode.object(keys);
            const id = members && this.#id(thing, keys.type);
            if (!id) return;
            if (members.type && !this.#types.admits(members.type)) {
                members.name ??= members.type;
                delete members.type;
            }
            this.#objects.push({ id, ...members });
        });
    }

    /** @type {api.Capture["pair"]} */
    pair(thing, other, contact) {
        this.#recordPair(thing, other, (ids) => {
            this.#add("pairs", `[${ids}]`);
            if (contact) this.#add("contacts", { pair: `[${ids}]`, ...this.#encode.contact(contact) });
        });
    }

    /** @type {api.Capture["candidate"]} */
    candidate(thing, other) {
        this.#sendsCandidates = true;
        this.#recordPair(thing, other, (ids) => this.#add("candidates", `[${ids}]`));
    }

    /** @type {api.Capture["ignore"]} */
    ignore(thing, other, reason) {
        this.#recordPair(thing, other, (ids) => this.#add("ignored", `[${ids},${text(reason) ?? '""'}]`));
    }

    /** @type {api.Capture["begin"]} */
    begin(thing, other) {
        this.#recordPair(thing, other, (ids) => this.#add("events", { begin: `[${ids}]` }));
    }

    /** @type {api.Capture["end"]} */
    end(thing, other) {
        this.#recordPair(thing, other, (ids) => this.#add("events", { end: `[${ids}]` }));
    }

    /** @type {api.Capture["query"]} */
    query(query) {
        this.#record(() => this.#add("queries", this.#encode.query(query)));
    }

    /** @type {api.Capture["draw"]} */
    draw(mark) {
        this.#record(() => this.#add("draw", this.#encode.mark(mark)));
    }

    /** @type {api.Capture["pool"]} */
    pool(pool, event) {
        this.#record(() => this.#add("pools", this.#encode.pool({ pool, ...event })));
    }

    /** @type {api.Capture["note"]} */
    note(note) {
        this.#record(() =>
            this.#add("notes", text(note) ?? void warn("a note is left out, because it is not a text.")),
        );
    }

    /** @type {api.Capture["endFrame"]} */
    endFrame(keys) {
        // Interactions are repeated on every frame, in case the one that set them is dropped.
        const interactions = (this.#interactions = keys?.interactions ?? this.#interactions);
        /** @type {Members | undefined} */
        let extras;
        this.#record(() => (extras = this.#encode.frame({ ...keys, interactions })));
        this.#record(({ number, keep, connection }) => {
            /** @type {Members} */
            const frame = { frame: String(number), ...extras, ...this.#changes.of(this.#objects, keep) };
            // An empty list says that nothing was proposed, which an absent one does not.
            if (this.#sendsCandidates) frame.candidates = "[]";
            for (const [list, items] of this.#lists) frame[list] = `[${items}]`;
            this.#stream.writeLine(joined(frame), connection);
        });
        this.#objects = [];
        this.#lists.clear();
        this.#turn = this.#stream.next();
    }

    download() {
        return this.#stream.download();
    }

    close() {
        this.#turn = undefined;
        this.#stream.close();
    }

    /** @param {(turn: import("../output/stream.mjs").Turn) => void} action It reads the game's values, which may throw. */
    #record(action) {
        try {
            if (this.#turn) action(this.#turn);
        } catch (error) {
            warn(`a record is left out, because reading it failed: ${causeOf(error)}`);
        }
    }

    /** @type {(thing: unknown, other: unknown, action: (ids: string) => void) => void} */
    #recordPair(thing, other, action) {
        this.#record(() => {
            const ids = [this.#id(thing), this.#id(other)];
            if (ids[0] && ids[1]) action(ids.join());
        });
    }

    /** @type {(list: List, item: string | Members | undefined) => void} */
    #add(list, item) {
        if (item === undefined) return;
        const items = this.#lists.get(list) ?? [];
        items.push(typeof item === "string" ? item : joined(item));
        this.#lists.set(list, items);
    }

    /** @type {(thing: unknown, type?: unknown) => string | undefined} Every id is a text, so 7 and "7" are one. */
    #id(thing, type) {
        if (!isRecord(thing)) return name(thing) ?? void warn("an id must be a name, a number or an object.");
        let label = this.#labels.get(thing);
        if (!label) {
            label = quoted(`${typeof type === "string" ? type.slice(0, 100) : "object"}-${++this.#labelCount}`);
            this.#labels.set(thing, label);
        }
        return label;
    }
}

/** @type {typeof api.openCapture} */
export function openCapture(options) {
    return new PlainCapture(options ?? {});
}
