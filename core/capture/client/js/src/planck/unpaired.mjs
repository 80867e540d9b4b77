// Finds the fixtures that planck leaves without a contact, though their filters allow one.
/** @import { Body, Fixture, Proxy, World } from "./engine.js" */

/** @param {Fixture} fixture */
export const isEdge = ({ m_shape: shape }) => shape.m_type === "edge" || shape.m_type === "chain";

/** @type {(world: World, proxies: Proxy[]) => Set<Fixture>} Returns those of other bodies that the broad phase has near. */
function neighboursOf({ m_broadPhase: broadPhase }, proxies) {
    /** @type {Set<Fixture>} */
    const found = new Set();
    for (const { proxyId, fixture } of proxies) {
        broadPhase.query(broadPhase.getFatAABB(proxyId), (otherId) => {
            const other = broadPhase.getUserData(otherId).fixture;
            if (other.m_body !== fixture.m_body) found.add(other);
            return true;
        });
    }
    return found;
}

/** @type {(world: World, fixture: Fixture) => Fixture[]} */
function unpairedWith(world, fixture) {
    const body = fixture.m_body;
    const near = neighboursOf(world, fixture.m_proxies.slice(0, fixture.m_proxyCount));
    for (let edge = body.m_contactList; edge; edge = edge.next) {
        if (edge.contact.m_fixtureA === fixture) near.delete(edge.contact.m_fixtureB);
        if (edge.contact.m_fixtureB === fixture) near.delete(edge.contact.m_fixtureA);
    }
    return [...near].filter((other) => body.shouldCollide(other.m_body) && fixture.shouldCollide(other));
}

/** @type {(world: World, edge: Fixture) => Fixture[]} planck has no test between two edges or chains. */
export function edgesNear(world, edge) {
    return unpairedWith(world, edge).filter(isEdge);
}

/**
 * Returns the fixtures that will get a new contact only after this step, because they were moved or refiltered by hand.
 * @param {World} world
 */
export function fixturesPairedLate(world) {
    const { m_broadPhase: broadPhase } = world;
    const moved = broadPhase.m_moveBuffer.flatMap((id) => (id === null ? [] : broadPhase.getUserData(id).fixture));
    return new Set([...new Set(moved)].filter((fixture) => unpairedWith(world, fixture).length > 0));
}

/** @type {(world: World, body: Body, other: Body) => boolean} Once their joint is gone, that lasts until one moves on. */
export function areStillUnpaired(world, body, other) {
    for (let fixture = body.m_fixtureList; fixture; fixture = fixture.m_next) {
        if (unpairedWith(world, fixture).some((near) => near.m_body === other)) return true;
    }
    return false;
}
