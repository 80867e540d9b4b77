/** A script tag defines this global. */
export as namespace Broadscope;

export type Point = readonly [x: number, y: number] | { readonly x: number; readonly y: number };
export type Box =
    | readonly [x: number, y: number, width: number, height: number]
    | { readonly x: number; readonly y: number; readonly width: number; readonly height: number };
export type Line = readonly [x0: number, y0: number, x1: number, y1: number];
export type Bits = number | bigint;
export type BodyKind = "static" | "kinematic" | "dynamic";
export type NeverList = ReadonlyArray<readonly [BodyKind | "sensor", BodyKind | "sensor"]>;
export type NamePairs = ReadonlyArray<readonly [string | number, string | number]>;

/** A name, a number, or the game's own object, which is given an id such as `coin-12` for as long as it lives. */
export type Thing = string | number | bigint | object;

export type Piece =
    | { circle: number; centre?: Point }
    | { rect: readonly [width: number, height: number]; centre?: Point; radius?: number }
    | { capsule: readonly Point[]; radius?: number }
    | { polygon: readonly Point[]; radius?: number }
    | { chain: readonly Point[]; loop?: boolean; radius?: number };
export type Shape = Piece | readonly Piece[];

export interface Options {
    /**
     * `"tcp:PORT"`, `"tcp:HOST:PORT"` or `"ws://HOST:PORT"` for a viewer, or the name of a file. A browser keeps the
     * file in memory and offers it as a download. By default it is `BROADSCOPE_TARGET`, and then the local viewer.
     */
    target?: string;
    /** The pairs of types that should collide. `BROADSCOPE_EXPECT` adds to them. */
    expect?: NamePairs | string;
    /** A name for the viewer to show. */
    game?: string;
    /** The names of the mask's bits, lowest first. */
    layers?: readonly string[];
    yUp?: boolean;
    pixelsPerUnit?: number;
}

/** `Subject` is what the engine calls a body, or a game object in Arcade. */
export interface AdapterOptions<Subject> extends Options {
    /** Gives the type of a thing. If it returns nothing, the adapter's own rule applies. */
    typeOf?(thing: Subject): string | null | undefined;
}

export interface BaseCapture {
    /** False while frames are being dropped, because the viewer is absent or slow. */
    readonly recording: boolean;
    /** Puts a note on the timeline. */
    note(text: string): void;
    /** In a browser whose target is a file, offers the trace so far. Returns false anywhere else. */
    download(): boolean;
    /** Sends the last frame and detaches. In a browser whose target is a file, it also offers the download. */
    close(): void;
}

export function attachMatter<Body>(Matter: object, engine: object, options?: AdapterOptions<Body>): BaseCapture;
/** Takes a scene's `this.matter`, and closes when the scene shuts down. */
export function attachPhaserMatter<Body>(physics: object, options?: AdapterOptions<Body>): BaseCapture;
export function attachPlanck<Body>(world: object, options?: AdapterOptions<Body>): BaseCapture;
/** `typeOf` is given a rigid body, or a collider that has none. */
export function attachRapier<Body>(RAPIER: object, world: object, options?: AdapterOptions<Body>): BaseCapture;
/** Takes a scene's `this.physics.world`, and closes when the scene shuts down. `typeOf` is also given tiles. */
export function attachArcade<GameObject>(world: object, options?: AdapterOptions<GameObject>): BaseCapture;

/** The keys of a trace's header, which the manual's trace format explains. */
export interface CaptureOptions extends Options {
    interactions?: NamePairs;
    pairsAre?: "overlaps" | "candidates" | "begins";
    masks?: "either" | "both";
    sharedEdges?: boolean;
    bothDirections?: boolean;
    nodeSize?: number;
    world?: { bounds: Box; edges?: "open" | "bounce" | "wrap" };
    types?: ReadonlyArray<{ name: string; swept?: boolean; colour?: string }>;
    engine?: string;
    margin?: number;
    lag?: number;
    never?: NeverList;
    events?: ReadonlyArray<"begin" | "end">;
}

export interface Placed {
    box?: Box;
    shape?: Shape;
    at?: Point;
    /** In degrees. Give this or `radians`. */
    angle?: number;
    radians?: number;
}

export interface ObjectKeys extends Placed {
    type?: string;
    name?: string;
    body?: BodyKind;
    partOf?: Thing;
    velocity?: Point;
    jumped?: boolean;
    from?: Point;
    sensor?: boolean;
    category?: Bits;
    mask?: Bits;
    group?: number;
    never?: NeverList;
    off?: string | boolean;
    blind?: string | boolean;
    deaf?: string | boolean;
    asleep?: boolean;
    oneWay?: boolean;
    partial?: boolean;
    rounded?: boolean;
    drawn?: Box;
    values?: Readonly<Record<string, number | string | boolean>>;
}

export interface ContactKeys {
    /** It points from the first thing to the second. */
    normal?: Point;
    points?: readonly Point[];
    depth?: number;
    impulse?: number;
    held?: boolean;
    sensor?: boolean;
    at?: readonly [readonly number[], readonly number[]];
}

export interface Query extends Placed {
    ray?: Line;
    /** A ray's nearest hit, or null if it hit nothing. */
    hit?: Thing | null;
    hits?: readonly Thing[];
    skip?: readonly Thing[];
    name?: string;
    mask?: Bits;
}

export interface Mark extends Placed {
    line?: Line;
    text?: string;
    colour?: string;
}

export type PoolEvent =
    | { capacity: number }
    | { fire: number; id?: Thing }
    | { free: number; why?: "hit" | "offscreen" | "expired" | "recycled" }
    | { refuse: true };

export interface FrameKeys {
    /** The step's length in seconds. */
    dt?: number;
    /** These apply from this frame on. */
    interactions?: NamePairs;
    timings?: Readonly<Record<string, number>>;
    dirty?: ReadonlyArray<readonly [column: number, row: number]>;
    pcls?: ReadonlyArray<{
        node: readonly [column: number, row: number];
        members: readonly Thing[];
        rebuilt?: boolean;
    }>;
}

/** The client for a game with its own collision code. List every object on every frame: only changes are sent. */
export interface Capture extends BaseCapture {
    box(thing: Thing, type: string, x: number, y: number, width: number, height: number, keys?: ObjectKeys): void;
    /** Adds an object, which needs a `shape` or a `box`. */
    object(thing: Thing, keys: ObjectKeys): void;
    /** Adds a pair that the game found. With `contact`, it also says how they touch. */
    pair(thing: Thing, other: Thing, contact?: ContactKeys): void;
    /** Adds a pair that the game's broad phase proposed. */
    candidate(thing: Thing, other: Thing): void;
    /** Adds a pair that the game skips on purpose on this frame. */
    ignore(thing: Thing, other: Thing, reason?: string): void;
    begin(thing: Thing, other: Thing): void;
    end(thing: Thing, other: Thing): void;
    query(query: Query): void;
    draw(mark: Mark): void;
    pool(name: string, event: PoolEvent): void;
    /** Sends the frame, and starts the next. */
    endFrame(keys?: FrameKeys): void;
}

export function openCapture(options?: CaptureOptions): Capture;
