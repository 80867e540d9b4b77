export const USUAL_PORT = 7447;

/** Frames are dropped while this many bytes wait for the viewer. */
export const MOST_WAITING = 16 << 20;

/** A trace that waits for its download stops growing at this many bytes. */
export const MOST_KEPT = 512 << 20;
