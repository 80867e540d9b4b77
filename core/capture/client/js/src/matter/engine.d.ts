// The parts of matter-js that the adapter uses.

export interface Vector {
    x: number;
    y: number;
}

export interface Body {
    label: unknown;
    parent: Body;
    parts: Body[];
    vertices: Vector[];
    area: number;
    position: Vector;
    angle: number;
    /** While pairs are found, this is the whole move of the step. */
    velocity: Vector;
    isStatic: boolean;
    isSensor: boolean;
    isSleeping: boolean;
    collisionFilter: { category: number; mask: number; group: number };
    /** Only Phaser's bodies have one. */
    gameObject?: { name?: unknown } | null;
}

export interface Collision {
    bodyA: Body;
    bodyB: Body;
    normal: Vector;
    depth: number;
    supports: Vector[];
    supportCount?: number;
}

export interface Pair {
    bodyA: Body;
    bodyB: Body;
    collision: Collision;
    isActive: boolean;
    isSensor: boolean;
}

export interface Pairs {
    list: Pair[];
    collisionStart: Pair[];
    collisionEnd: Pair[];
}

export interface Engine {
    detector: { bodies: Body[] };
    pairs: Pairs;
    timing: { lastDelta: number };
}

export interface Modules {
    version?: string;
    Body: {
        setPosition(body: Body, position: Vector, updateVelocity?: boolean): void;
        setAngle(body: Body, angle: number, updateVelocity?: boolean): void;
    };
    Pairs: { update(pairs: Pairs, collisions: Collision[], timestamp: number): void; clear(pairs: Pairs): Pairs };
    Resolver: { preSolvePosition(pairs: Pair[]): void };
    Query: { ray(bodies: Body[], start: Vector, end: Vector, width?: number): Collision[] };
}

/** A Phaser scene's `this.matter`. */
export interface PhaserPlugin {
    body: Modules["Body"];
    pairs: Modules["Pairs"];
    resolver: Modules["Resolver"];
    query: Modules["Query"];
    world: { engine: Engine; shutdown(): void };
}
