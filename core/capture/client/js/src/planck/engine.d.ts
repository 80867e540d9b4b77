// The parts of planck that the adapter uses. Those that begin with m_ have no public way in.

export interface Vec2 {
    x: number;
    y: number;
}

export interface Shape {
    m_type: string;
    m_radius: number;
    /** A circle's centre. */
    m_p: Vec2;
    /** The corners of a polygon or a chain. A loop repeats its first. */
    m_vertices: Vec2[];
    m_count: number;
    m_vertex1: Vec2;
    m_vertex2: Vec2;
    m_hasVertex0?: boolean;
    m_hasVertex3?: boolean;
    m_hasPrevVertex?: boolean;
    m_hasNextVertex?: boolean;
    m_isLoop?: boolean;
}

export interface Proxy {
    fixture: Fixture;
    proxyId: number;
}

export interface Fixture {
    m_body: Body;
    m_shape: Shape;
    m_next: Fixture | null;
    m_userData: unknown;
    m_isSensor: boolean;
    m_filterCategoryBits: number;
    m_filterMaskBits: number;
    m_filterGroupIndex: number;
    m_proxies: Proxy[];
    m_proxyCount: number;
    shouldCollide(other: Fixture): boolean;
}

export interface ContactEdge {
    contact: Contact;
    next: ContactEdge | null;
}

export interface Body {
    m_next: Body | null;
    m_type: "static" | "kinematic" | "dynamic";
    m_userData: unknown;
    m_fixtureList: Fixture | null;
    m_contactList: ContactEdge | null;
    m_xf: { p: Vec2 };
    m_sweep: { c: Vec2; a: number };
    m_linearVelocity: Vec2;
    m_angularVelocity: number;
    m_awakeFlag: boolean;
    m_activeFlag: boolean;
    shouldCollide(other: Body): boolean;
}

export interface WorldManifold {
    normal: Vec2;
    points: Vec2[];
    separations: number[];
    pointCount: number;
}

export interface Contact {
    m_next: Contact | null;
    m_fixtureA: Fixture;
    m_fixtureB: Fixture;
    m_touchingFlag: boolean;
    m_enabledFlag: boolean;
    m_manifold: { pointCount: number };
    getWorldManifold(reused: WorldManifold | undefined): WorldManifold | undefined;
}

export interface Joint {
    m_next: Joint | null;
    m_bodyA: Body;
    m_bodyB: Body;
    m_collideConnected: boolean;
}

export interface BroadPhase {
    m_moveBuffer: (number | null)[];
    getFatAABB(proxyId: number): object;
    getUserData(proxyId: number): Proxy;
    query(bounds: object, visit: (proxyId: number) => boolean): void;
}

export type RayCallback = (fixture: Fixture, point: Vec2, normal: Vec2, fraction: number) => number;

export interface World {
    m_bodyList: Body | null;
    m_contactList: Contact | null;
    m_jointList: Joint | null;
    m_broadPhase: BroadPhase;
    m_gravity: Vec2;
    m_locked: boolean;
    m_continuousPhysics: boolean;
    m_solver: { solveWorld(step: object): void; solveWorldTOI(step: object): void };
    s_step: { dt: number };
    updateContacts(): void;
    beginContact(contact: Contact): void;
    endContact(contact: Contact): void;
    destroyJoint(joint: Joint): void;
    rayCast(from: Vec2, to: Vec2, callback: RayCallback): void;
}
