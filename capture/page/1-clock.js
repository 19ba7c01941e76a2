// The page's timers, animation frames and dates run on a clock of ours. It moves
// only when told, and never while the network is awaited, so a slow server and a
// fast one leave a carousel on the same slide, and short timers cost no waiting.

const real = {
  setTimeout: setTimeout.bind(window),
  clearTimeout: clearTimeout.bind(window),
  now: performance.now.bind(performance),
  random: Math.random,
  date: Date.now,
  stringify: JSON.stringify,
  fetch: fetch.bind(window),
  readBytes: Function.prototype.call.bind(Response.prototype.arrayBuffer),
  Promise,
  IntersectionObserver,
  listen: Function.prototype.call.bind(EventTarget.prototype.addEventListener),
  styleOf: getComputedStyle.bind(window),
};

// wrap replaces a method or constructor with a proxy, which still looks native.
function wrap(owner, name, traps) {
  if (owner && typeof owner[name] === 'function') owner[name] = new Proxy(owner[name], traps);
}

// nextTask resolves after the tasks that are already queued.
const nextTask = (() => {
  const {port1, port2} = new MessageChannel();
  const waiting = [];
  port1.onmessage = () => waiting.shift()();
  return () => new real.Promise(resolve => {
    waiting.push(resolve);
    port2.postMessage(0);
  });
})();

// late is set if the page's own scripts may have run before this one.
const late = Boolean(window.__pagepairLate) && location.href !== 'about:blank';

const FIRST_ID = 1 << 24; // above the browser's own
const FRAME = 16; // ms
const clock = {
  now: late ? Math.ceil(real.now()) : 0, // ms since the document began
  timers: new Map(),
  lastID: FIRST_ID,
  depth: 0, // of the running timer, in timers that set timers
  reads: 0, // since the clock last moved
  frozen: false,
  looping: false, // a timer of a loop is running
  sparedAt: -1, // when loops were spared from parking, if they still are
};

function readClock() {
  // A loop that waits for the time to pass must end.
  if (++clock.reads > 50000 && clock.reads % 100 === 0) clock.now++;
  return clock.now;
}

function schedule(callback, wanted, args, kind) {
  const depth = clock.depth + 1;
  // The HTML standard slows deeply nested timers to 4 ms, which keeps a loop from stopping the clock.
  const delay = Math.max(wanted | 0, depth > 5 || kind === 'interval' ? 4 : 0);
  const due = kind === 'frame' ? (Math.floor(clock.now / FRAME) + 1) * FRAME : clock.now + delay;
  const timer = {id: ++clock.lastID, callback, args, kind, delay, due, depth, parked: false};
  clock.timers.set(timer.id, timer);
  if (due === clock.now) {
    nextTask().then(() => {
      if (!clock.frozen && clock.timers.has(timer.id)) fire(timer);
    });
  }
  return timer.id;
}

function fire(timer) {
  if (timer.kind === 'interval') timer.due = clock.now + timer.delay;
  else clock.timers.delete(timer.id);
  clock.depth = timer.depth;
  clock.looping = timer.kind === 'interval' || timer.depth > 2;
  try {
    if (typeof timer.callback !== 'function') (0, eval)(String(timer.callback));
    else timer.callback.apply(window, timer.kind === 'frame' ? [clock.now] : timer.args);
  } catch (error) {
    reportError(error);
  }
  clock.looping = false;
  // What the callback's promises go on to set is as deeply nested as the callback.
  nextTask().then(() => { clock.depth = 0; });
}

const idle = {didTimeout: false, timeRemaining: () => Math.max(0, 50 - (++clock.reads % 51))};
wrap(window, 'setTimeout', {apply: (_, __, [callback, delay, ...args]) => schedule(callback, delay, args, 'timeout')});
wrap(window, 'setInterval', {apply: (_, __, [callback, delay, ...args]) => schedule(callback, delay, args, 'interval')});
for (const name of ['requestAnimationFrame', 'webkitRequestAnimationFrame']) {
  wrap(window, name, {apply: (_, __, [callback]) => schedule(callback, 0, [], 'frame')});
}
wrap(window, 'requestIdleCallback', {apply: (_, __, [callback]) => schedule(callback, 50, [idle], 'timeout')});
for (const name of ['clearTimeout', 'clearInterval', 'cancelAnimationFrame', 'webkitCancelAnimationFrame', 'cancelIdleCallback']) {
  wrap(window, name, {apply: (clear, _, [id]) => void (clock.timers.delete(Number(id)) || clear.call(window, id))});
}

const began = !late && settings.clock || Date.now() - clock.now;
wrap(Performance.prototype, 'now', {apply: readClock});
wrap(Date, 'now', {apply: () => began + readClock()});
wrap(window, 'Date', {
  apply: Native => new Native(began + readClock()).toString(),
  construct: (Native, args, target) => Reflect.construct(Native, args.length ? args : [began + readClock()], target),
});
Date.prototype.constructor = Date;

// A span is a stretch of page time; see span in settle.go. Timers of `longest`
// ms or more, and parked ones, stand still during it: they would hide a message
// that the tester wants to see, or end a session.
let span = {id: 0, end: 0, longest: 0};

const stands = timer => timer.parked || timer.delay >= span.longest;

function moveClock(to) {
  const by = Math.max(0, to - clock.now);
  for (const timer of clock.timers.values()) if (stands(timer)) timer.due += by;
  clock.now += by;
  clock.reads = 0;
}

const QUICK_LOOP = 250; // ms; a slower one that changes the page is a carousel or a clock
const LINGER = 3000; // ms that a stop may last while what it set off is still moving

// park stops the timers that are set. At a stop it spares the loops that may draw what scrolling reveals.
function park(stop) {
  const quiet = watch.changedAt < clock.now - 3000;
  for (const timer of clock.timers.values()) {
    if (timer.parked && timer.kind === 'frame') timer.due = clock.now + FRAME;
    timer.parked = !(stop && timer.delay < span.longest && (quiet || timer.delay <= QUICK_LOOP));
    if (!timer.parked && clock.sparedAt < 0) clock.sparedAt = clock.now;
  }
}

// However long the parking took, the page goes on from the same time.
function unpark() {
  const round = 100 * 1000;
  const by = round - (clock.now % round);
  clock.now += by;
  clock.sparedAt = -1;
  for (const timer of clock.timers.values()) {
    timer.due = timer.parked && timer.kind === 'frame' ? clock.now + FRAME : timer.due + by;
    timer.parked = false;
  }
}

function enterSpan(next) {
  if (next.id === span.id) return;
  moveClock(span.end);
  if (next.park && (!span.park || next.stop && !span.stop)) park(next.stop);
  else if (!next.park && span.park) unpark();
  let end = clock.now + next.ms;
  if (next.stop) {
    for (const {kind, delay, due, parked} of clock.timers.values()) if (kind === 'interval' && !parked && delay <= 1000) end = Math.max(end, due);
  } else if (clock.sparedAt >= 0) {
    // The number of stops differs with the page's height, and must not show in how far a loop has got.
    end = clock.sparedAt + 8000 * 2 ** Math.max(0, Math.ceil(Math.log2((end - clock.sparedAt) / 8000)));
  }
  span = {...next, end, latest: next.stop ? clock.now + LINGER : end, halts: 0};
}

function nextTimer() {
  span.end = Math.max(span.end, Math.min(watch.stirredAt + 100, span.latest));
  let next = null;
  for (const timer of clock.timers.values()) {
    if (!stands(timer) && timer.due <= span.end && (!next || timer.due < next.due)) next = timer;
  }
  return next;
}

const HALTS = 40; // in one span; past that, animations are a loop's way to draw, and nothing waits for their end

// runTimers fires the span's timers in order until `interrupted` says that the
// outside world must catch up. It reports whether any fired.
async function runTimers(interrupted) {
  const until = real.now() + 500; // ms; the caller keeps the deadline
  let fired = false;
  for (let timer; real.now() < until && !interrupted() && (timer = nextTimer()); fired = true) {
    const changes = watch.changes;
    moveClock(timer.due);
    fire(timer);
    await nextTask();
    // An animation ends when it begins, and the page hears of that before its time goes on.
    // Left to the browser's frames, the end would come later on a faster processor.
    if (watch.changes !== changes && endAnimations() && span.halts++ < HALTS) watch.outside = true;
  }
  return fired;
}
