// The parts of Phaser's Arcade physics that the adapter uses.

export interface Vector {
    x: number;
    y: number;
}

export interface Filtered {
    collisionCategory?: number;
    collisionMask?: number;
}

export interface GameObject {
    name?: unknown;
    type?: string;
    body?: Body | null;
    x: number;
    y: number;
    originX?: number;
    originY?: number;
    displayWidth?: number;
    displayHeight?: number;
    rotation?: number;
    visible?: boolean;
    alpha?: number;
    parentContainer?: object | null;
    texture?: { key: string };
}

export interface Body extends Filtered {
    isBody: true;
    gameObject?: GameObject;
    /** It is 1 for a static body. */
    physicsType: number;
    enable: boolean;
    position: Vector;
    /** Where the step began. A static body has none. */
    prev?: Vector;
    /** Where the body was when its game object last caught up with it. */
    prevFrame?: Vector;
    velocity: Vector;
    width: number;
    height: number;
    halfWidth: number;
    halfHeight: number;
    isCircle: boolean;
    immovable: boolean;
    moves?: boolean;
    customSeparateX: boolean;
    customSeparateY: boolean;
    checkCollision: Record<"none" | "up" | "down" | "left" | "right", boolean>;
}

export interface Group extends Filtered {
    isParent: true;
    getChildren(): Collidable[];
}

export interface Tile {
    x: number;
    y: number;
    index: number;
    width: number;
    height: number;
    tilemapLayer: Layer;
    layer?: { callbacks?: unknown[] };
    collisionCallback?: unknown;
    collideUp: boolean;
    collideDown: boolean;
    collideLeft: boolean;
    collideRight: boolean;
    faceTop: boolean;
    faceBottom: boolean;
    faceLeft: boolean;
    faceRight: boolean;
}

export interface Layer extends Filtered {
    isTilemap: true;
    x: number;
    y: number;
    scaleX: number;
    scaleY: number;
    /** A layer that has been destroyed has none. */
    layer?: { name?: unknown; tileWidth: number; tileHeight: number; data?: (Tile | null)[][] };
    tileToWorldXY(column: number, row: number): Vector;
}

/** Anything that a collider may name. */
export type Collidable = GameObject | Body | Group | Layer | Collidable[];

export type Callback = ((this: unknown, one: unknown, other: never) => unknown) | null | undefined;

export interface World {
    scene?: { children?: { list?: object[] } };
    bodies: { entries: Body[] } | Set<Body>;
    staticBodies: { entries: Body[] } | Set<Body>;
    pendingDestroy: { entries: Body[] } | Set<Body>;
    colliders: { update(): unknown };
    OVERLAP_BIAS: number;
    updateMotion(body: Body, delta: number): void;
    shutdown(): void;
    intersects(body: Body, other: Body): boolean;
    separate(body: Body, other: Body, process: Callback, context: unknown, overlapOnly: boolean): boolean;
    collideObjects(one: Collidable, other: Collidable | undefined, ...rest: unknown[]): boolean;
    collideSpriteVsTilesHandler(
        sprite: GameObject | Body,
        tiles: Tile[],
        collide: Callback,
        process: Callback,
        context: unknown,
        overlapOnly: boolean,
        isLayer: boolean,
    ): boolean;
}
