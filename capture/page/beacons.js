// A beacon is a write whose answer the page never sees, so no page needs one to
// look right. It may outlive its document, where the browser's own blocking of
// requests no longer reaches.

// Set while a step that the user typed is being handled; what it sends goes through.
let stepEnds = -Infinity; // page time
for (const type of ['click', 'keydown', 'change', 'submit']) {
  real.listen(window, type, event => {
    if (settings.typed && (event.isTrusted || type === 'change')) stepEnds = clock.now + 500;
  }, true);
}
for (const type of ['pagehide', 'visibilitychange']) real.listen(window, type, () => void (stepEnds = -Infinity), true);

const mayReport = () => settings.writes || clock.now <= stepEnds && !clock.frozen;

// A request that is begun as the page is left is a beacon, whatever sends it.
const leaving = () => ['pagehide', 'visibilitychange', 'beforeunload', 'unload'].includes(window.event?.type ?? '');

wrap(Navigator.prototype, 'sendBeacon', {apply: (send, self, args) => mayReport() ? Reflect.apply(send, self, args) : true});
wrap(window, 'fetchLater', {apply: (send, self, args) => settings.writes ? Reflect.apply(send, self, args) : {activated: false}});
wrap(XMLHttpRequest.prototype, 'send', {apply: (send, self, args) => leaving() && !mayReport() ? undefined : Reflect.apply(send, self, args)});
wrap(window, 'fetch', {
  apply(fetch, self, args) {
    const [input, options] = /** @type {[string | URL | Request, RequestInit?]} */ (args);
    const request = typeof input === 'object' && 'method' in input ? input : undefined;
    const writes = !/^(get|head)$/i.test(options?.method ?? request?.method ?? 'GET');
    if (mayReport() || !leaving() && !(writes && (options?.keepalive ?? request?.keepalive))) return Reflect.apply(fetch, self, args);
    if (leaving()) return new real.Promise(() => {});
    // If the page reads the answer after all, this was part of loading it, and is sent then.
    const body = new ReadableStream({
      async pull(controller) {
        /** @type {Response} */
        const answer = await Reflect.apply(fetch, self, [input, {...options, keepalive: false}]);
        controller.enqueue(new Uint8Array(await answer.arrayBuffer()));
        controller.close();
      },
    }, {highWaterMark: 0});
    return real.Promise.resolve(new Response(body));
  },
});
