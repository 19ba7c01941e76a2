// What the scripts that tsc checks use of the numbered ones, which share their scope.

/** See pageSettings in tab.go. */
declare const settings: {writes: boolean, typed: boolean, guarded: boolean, steps: boolean, barless: boolean, adverts?: string[], clock: number, seed: number, signOut: string, falters: number[]};

declare const real: {
  listen(target: EventTarget, type: string, listener: (event: Event) => void, capture?: boolean): void,
  styleOf(element: Element): CSSStyleDeclaration,
  stringify: typeof JSON.stringify,
  fetch: typeof fetch,
  date(): number,
  setTimeout(callback: () => void, ms: number): number,
  Promise: PromiseConstructor,
};
declare const late: boolean;
declare const clock: {now: number, frozen: boolean, looping: boolean, timers: Map<number, Timer>};
declare const watch: {scrolls: boolean, holdReveals: boolean, stirredAt: number, requests: number};
declare const span: {longest: number};
declare const forced: WeakMap<Element, Map<string, [string, string]>>;
declare const calls: Record<string, (argument: never) => unknown>;
declare const aimed: {element: Element} | undefined;
declare const roots: Set<Document | ShadowRoot>;
declare const frameTokens: WeakMap<Element, string>;
declare const ownToken: string;
declare const heldGIFs: WeakSet<Element>;
declare const hiddenByProject: Element[];

type Timer = {kind: 'timeout' | 'interval' | 'frame', delay: number, due: number, parked: boolean};
type Handler = EventListenerOrEventListenerObject;

declare function wrap(owner: object | undefined, name: string, traps: ProxyHandler<Function>): void;
declare function absolute(address: string, base?: string): string;
declare function search(selector: string, root?: Element): Element[];
declare function matching(root: ParentNode, selector: string): Element[];
declare function everywhere(selector: string): Element[];
declare function parentOf(element: Element): Element | null;
declare function force(element: Element, property: string, value: string): void;
declare function innerRoot(element: Element): ShadowRoot | Document | null | undefined;
declare function handlersOf(target: EventTarget, use: 'click'): Handler[];
declare function delegates(target: EventTarget, use: 'click', wanted: (handler: Handler) => boolean): Element[];
declare function setValue(field: Element, assign: () => void): {done: boolean};
declare function asksPassword(): boolean;
declare function thaw(): void;
declare function describe(element: Element): string;
declare function visible(element: Element): boolean;
declare function followsViewport(element: Element): boolean;
declare function isMain(element: Element): boolean;
declare function ownText(parent: Element): string;
declare function textBox(parents: Element[]): number[] | undefined;
declare function addRule(text: string): () => void;
declare function endAnimations(): boolean;
declare function forgetRepeats(): void;
declare function scrollingRoot(): Element;
declare function scrollInstantly(element: Element, top: number, left?: number): void;
declare function pageScrolls(): boolean;
declare function pageSize(): [number, number];
declare function leftOverhang(): number;
declare function unfold(wanted?: (scroller: Element) => boolean): void;
declare function snapshot(properties: string[], wanted?: Set<Element>): {nodes?: (Element | undefined)[]};
declare function isStillSheet(sheet: CSSStyleSheet, view: Window): boolean;
declare function ownStyle(element: Element): string;
declare function portable(value: string): string;
