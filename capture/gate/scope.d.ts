// What holds.js uses of the gate and of the numbered scripts.

/** See browser.Read. */
declare const reads: {method: string, address: string, operation: string}[];
declare const gate: {open: boolean, muted: boolean};

declare function setGate(open: boolean): void;
declare function expect(name: string): () => void;
declare function until<T>(promise: Promise<T>, end: () => void): Promise<T>;
