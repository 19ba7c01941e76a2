// What the recorder's scripts use of the numbered ones.

declare function search(selector: string): Element[];
declare function setValue(field: Element, assign: () => void): {done: boolean};
declare function takesSecret(field: Element): boolean;
declare function prepareStep(step: never): unknown;
declare function ownSelectors(element: Element): string[];
declare function selectorFor(element: Element, page: {roots: Node[]}): string;
declare function lasting(name: string): boolean;
