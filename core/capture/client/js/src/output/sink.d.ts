/** Where a trace's bytes go. No method throws, and only `close` may wait. */
export interface Sink {
    /** Returns the number of the connection that can take a frame now, or 0 if the frame must be dropped. */
    ready(): number;
    /** Takes whole lines, and may keep the array. It discards those for a connection that has ended. */
    write(bytes: Uint8Array<ArrayBuffer>, connection: number): void;
    close(): void;
    download?(): void;
}
