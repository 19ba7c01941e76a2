// Reads and fills what an origin keeps in the browser, in the shape of browser.Storage.
((() => {
  /**
   * @typedef {{name: string, keyPath: string | string[], unique: boolean, multiEntry: boolean}} Index
   * @typedef {{name: string, shape: IDBObjectStoreParameters & {indexes: Index[]}, records: string[][] | null}} Store
   * @typedef {{name: string, version: number, stores: Store[] | null}} Database
   * @typedef {{origin: string, local: string[][] | null, session: string[][] | null, databases: Database[] | null}} Kept
   */

  // A store with more is a cache, which the page will fill again.
  const [MOST_RECORDS, MOST_CHARACTERS] = [500, 1 << 19];

  /**
   * @template T
   * @param {IDBRequest<T>} request
   * @returns {Promise<T>}
   */
  const answer = request => new Promise((resolve, reject) => Object.assign(request, {onsuccess: () => resolve(request.result), onerror: reject, onblocked: reject}));

  /** @param {unknown} value */
  const pack = value => JSON.stringify(value, /** @this {Record<string, unknown>} */ function (key, plain) {
    const own = this[key];
    if (own instanceof Date) return {$kept: 'Date', value: own.getTime()};
    if (own instanceof Map || own instanceof Set || own instanceof Uint8Array) return {$kept: own.constructor.name, value: [...own]};
    return own instanceof ArrayBuffer ? {$kept: 'ArrayBuffer', value: [...new Uint8Array(own)]} : plain;
  }) ?? 'null';

  /** @param {string} text */
  const unpack = text => JSON.parse(text, (_, plain) => {
    if (plain?.$kept === 'ArrayBuffer') return new Uint8Array(plain.value).buffer;
    return ['Date', 'Map', 'Set', 'Uint8Array'].includes(plain?.$kept) ? Reflect.construct(Reflect.get(window, plain.$kept), [plain.value]) : plain;
  });

  /**
   * @param {IDBObjectStore} store
   * @returns {Promise<Store>}
   */
  async function readStore(store) {
    const indexes = Array.from(store.indexNames, name => store.index(name)).map(({name, keyPath, unique, multiEntry}) => ({name, keyPath, unique, multiEntry}));
    const [keys, values] = await Promise.all([answer(store.getAllKeys(null, MOST_RECORDS)), answer(store.getAll(null, MOST_RECORDS))]);
    const records = keys.map((key, i) => [pack(key), pack(values[i])]);
    const whole = keys.length < MOST_RECORDS && records.join().length < MOST_CHARACTERS;
    return {name: store.name, shape: {keyPath: store.keyPath, autoIncrement: store.autoIncrement, indexes}, records: whole ? records : []};
  }

  /** @param {IDBDatabaseInfo} info */
  async function readDatabase({name = ''}) {
    const database = await answer(indexedDB.open(name));
    try {
      const stores = await Promise.all(Array.from(database.objectStoreNames, store => readStore(database.transaction(store).objectStore(store))));
      return {name, version: database.version, stores};
    } finally {
      database.close();
    }
  }

  /**
   * The page's own requests to open the database wait behind this one.
   * @param {Database} saved
   */
  async function fillDatabase({name, version, stores}) {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = ({oldVersion}) => {
      for (const {name, shape, records} of oldVersion ? [] : stores ?? []) {
        const store = request.result.createObjectStore(name, shape);
        for (const index of shape.indexes) store.createIndex(index.name, index.keyPath, index);
        for (const [key, value] of records ?? []) store.put(unpack(value), shape.keyPath === null ? unpack(key) : undefined);
      }
    };
    (await answer(request)).close();
  }

  // A sandboxed frame or an error page has no storage.
  return {
    /** @param {boolean} withDatabases */
    async read(withDatabases) {
      try {
        const databases = await Promise.allSettled(withDatabases ? (await indexedDB.databases()).map(readDatabase) : []);
        return JSON.stringify({
          origin: location.origin, local: Object.entries(localStorage), session: Object.entries(sessionStorage),
          databases: databases.flatMap(read => read.status === 'fulfilled' ? [read.value] : []),
        });
      } catch {
        return '{}';
      }
    },

    /** @param {Kept[]} saved */
    fill(saved) {
      try {
        for (const {local, session, databases} of saved.filter(kept => kept.origin === location.origin)) {
          for (const [storage, items] of /** @type {const} */ ([[localStorage, local], [sessionStorage, session]])) {
            for (const [name, value] of items ?? []) if (storage.getItem(name) === null) storage.setItem(name, value);
          }
          Object.defineProperty(window, '__pagepairFilled', {value: Promise.allSettled((databases ?? []).map(fillDatabase))});
        }
      } catch {
        // See above.
      }
    },
  };
})())
