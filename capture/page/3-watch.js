// Whether anything has happened in the document, its shadow roots included.

const watch = {
  dirty: true, // something may have changed since the last round
  outside: false, // a timer did what needs the network or a real frame
  changes: 0,
  requests: 0,
  changedAt: -Infinity, // page time of the last change to the elements
  stirredAt: -Infinity, // the same for those that do not keep changing by themselves
  scrolls: false, // a script listens for scrolling
  holdReveals: false,
};

const roots = new Set();
const shadowOf = new WeakMap(); // closed roots too

const LOADS = 'script,link,iframe,img,video,object,embed';
const mutations = new MutationObserver(records => {
  watch.dirty = true;
  watch.changes++;
  watch.changedAt = clock.now;
  for (const {target} of records) noteChange(target);
  watch.outside ||= records.some(r => r.attributeName === 'src' || r.attributeName === 'href' ||
    [...r.addedNodes].some(node => node.nodeType === 1 && (node.matches(LOADS) || node.querySelector(LOADS))));
});

function watchRoot(root) {
  if (roots.has(root)) return;
  roots.add(root);
  if (root.host) shadowOf.set(root.host, root);
  mutations.observe(root, {subtree: true, childList: true, attributes: true, characterData: true});
}
watchRoot(document);

// A frame keeps its window, and so this script, when its blank start gives way to a page of the same origin.
function followDocument() {
  if (roots.has(document)) return;
  for (const root of roots) if (root.ownerDocument !== document) roots.delete(root);
  stillSheet = undefined;
  watchRoot(document);
}

wrap(Element.prototype, 'attachShadow', {
  apply(attach, host, args) {
    const root = Reflect.apply(attach, host, args);
    watchRoot(root);
    return root;
  },
});

// innerRoot is an element's shadow root, or its frame's document if that is within reach.
function innerRoot(element) {
  if (element.localName === 'iframe' || element.localName === 'frame') return element.contentDocument;
  const own = element.ownerDocument === document ? shadowOf : element.ownerDocument.defaultView?.__pagepair?.shadowOf;
  return element.shadowRoot ?? own?.get(element);
}

function liveRoots() {
  return [...roots].filter(root => root.isConnected);
}

// everywhere finds a selector's elements in the document and in each shadow root.
function everywhere(selector) {
  return liveRoots().flatMap(root => [...root.querySelectorAll(selector)]);
}

function parentOf(element) {
  return element.assignedSlot ?? element.parentElement ?? element.getRootNode().host ?? null;
}

wrap(EventTarget.prototype, 'addEventListener', {
  apply(listen, target, args) {
    if (args[0] === 'scroll' || args[0] === 'scrollend') watch.scrolls = true;
    noteListener(target ?? window, args[0], args[2]);
    if (target && args[0] !== 'open' && args[0] !== 'error' && args[0] !== 'message') eventStreams.get(target)?.(args[0]);
    return Reflect.apply(listen, target, args);
  },
});

wrap(Element.prototype, 'animate', {
  apply(animate, element, args) {
    watch.changes++;
    return Reflect.apply(animate, element, args);
  },
});

// What has come into view stays in view, as far as the page is told: a
// screenshot of the whole page shows all of it at once.
wrap(window, 'IntersectionObserver', {
  construct(Native, [callback, ...rest], target) {
    const seen = new WeakSet();
    return Reflect.construct(Native, [function (entries, observer) {
      const told = entries.filter(e => e.isIntersecting || !(watch.holdReveals && seen.has(e.target)))
        .filter(e => !(watch.holdReveals && seen.has(e.target) && e.intersectionRatio < observer.thresholds[0]));
      for (const e of entries) if (e.isIntersecting && e.intersectionRatio >= observer.thresholds[0]) seen.add(e.target);
      if (told.length && !clock.frozen) {
        watch.dirty = true;
        callback.call(this, told, observer);
      }
    }, ...rest], target);
  },
});
wrap(real.IntersectionObserver.prototype, 'observe', {
  apply(observe, observer, args) {
    if (!(observer instanceof FrameObserver)) watch.scrolls = watch.outside = watch.dirty = true;
    return Reflect.apply(observe, observer, args);
  },
});

class FrameObserver extends real.IntersectionObserver {}

// realFrame resolves once the browser has drawn, and told the page's observers.
function realFrame() {
  return new real.Promise(resolve => {
    const done = () => {
      observer.disconnect();
      real.clearTimeout(timeout);
      nextTask().then(resolve);
    };
    const observer = new FrameObserver(done);
    const timeout = real.setTimeout(done, 5000);
    if (document.documentElement) observer.observe(document.documentElement);
    else done();
  });
}

// Taking a screenshot may scroll the page or shrink it, which must not make it draw itself anew.
for (const target of [window, window.visualViewport]) {
  for (const type of ['resize', 'scroll']) {
    if (target) real.listen(target, type, event => clock.frozen && event.stopImmediatePropagation(), true);
  }
}

wrap(window, 'matchMedia', {
  apply(match, self, args) {
    const list = Reflect.apply(match, self, args);
    if (list) real.listen(list, 'change', event => clock.frozen && event.stopImmediatePropagation());
    return list;
  },
});
wrap(window, 'ResizeObserver', {
  construct: (Native, [callback], target) => Reflect.construct(Native, [function (...args) {
    if (!clock.frozen) callback.apply(this, args);
  }], target),
});

// refresh is what the page's <meta http-equiv=refresh> will do, if it has one.
function refresh() {
  const content = document.querySelector('meta[http-equiv=refresh i]')?.content;
  const [, seconds, target] = /^\s*([\d.]+)[\s;,]*(?:url\s*=\s*)?['"]?([^'"]*)/i.exec(content ?? '') ?? [];
  if (!seconds) return null;
  const url = absolute(target.trim() || location.href);
  return {url, followed: seconds < 3 && url !== location.href};
}

// A refresh that is not followed must not strike in the middle of a capture.
if (window.navigation) {
  real.listen(navigation, 'navigate', event => {
    const planned = refresh();
    const unwanted = planned && !planned.followed && event.destination.url === planned.url && !event.userInitiated && !event.formData;
    if (event.cancelable && (clock.frozen || walk.begun && !event.destination.sameDocument || unwanted)) event.preventDefault();
  });
}
