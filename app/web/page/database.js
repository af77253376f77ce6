// Keeps the files of files.js in IndexedDB. A record's key is [path, stamp] and its value is the file. Each write
// has a new stamp, so the keys alone tell a tab which files another has changed.

import { readJournals, writeJournal } from "./journal.js";

/** @typedef {{ data: Uint8Array<ArrayBuffer>, modified: number }} StoredFile */
/** @typedef {{ get(path: string): StoredFile | undefined, restore(path: string, file?: StoredFile): void }} Memory */

const timeoutSeconds = 10;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Fails if work takes too long, so that a tab which hangs cannot hang this one.
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
function withTimeout(work) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, timeoutSeconds * 1000, new Error(`it has not answered for ${timeoutSeconds}s`));
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export class Database {
  /** @type {IDBDatabase | undefined} */
  #connection;
  /** @type {Map<string, string>} the stamp of each record, as last seen */
  #stamps = new Map();
  /** @type {Set<string>} the paths that have changed in memory since the last write */
  #changed = new Set();
  /** @type {Set<() => void>} each ends a wait for the database */
  #waits = new Set();
  /** @type {Map<string, string>} the stamp of each path's write that is under way */
  #unconfirmed = new Map();
  /** The key of this page's journal, and the start of its stamps. */
  #writer;
  #writes = 0;
  #leaving = false;
  #name;
  #memory;
  /** @type {BroadcastChannel | undefined} */
  #otherTabs;

  /**
   * @param {string} name
   * @param {Memory} memory
   */
  constructor(name, memory) {
    this.#name = name;
    this.#memory = memory;
    this.#writer = `${name}\n${crypto.getRandomValues(new Uint32Array(2))}\n`;
    addEventListener("pageshow", (event) => {
      this.#leaving = false;
      if (event.persisted) this.open();
    });
    addEventListener("pagehide", () => {
      this.#leaving = true;
      this.#noteUnconfirmed();
      for (const end of this.#waits) end();
    });
  }

  /** Reads the files, and finishes the writes of pages that have gone. If the storage is blocked, the next update reports that. */
  async open() {
    try {
      await this.#refresh();
      for (const { key: writer, writes, notes } of readJournals(`${this.#name}\n`)) {
        await this.update(() => {
          for (const { path, base, file } of notes) {
            const stamp = this.#stamps.get(path);
            const writtenBefore = stamp?.startsWith(writer) && Number(stamp.slice(writer.length)) < writes;
            if (stamp !== base && !writtenBefore) continue; // it has been written since, by another tab or by that page on its return
            this.#memory.restore(path, file);
            this.touch(path);
          }
        });
        writeJournal(writer, []);
      }
    } catch (error) {
      console.warn("The browser's storage cannot be used:", error);
    }
  }

  async #refresh() {
    await withTimeout(this.#connect());
    await withTimeout(this.#read(this.#begin("readonly")));
  }

  #noteUnconfirmed() {
    const notes = [...this.#unconfirmed.keys()].map((path) => ({ path, base: this.#stamps.get(path), file: this.#memory.get(path) }));
    writeJournal(this.#writer, notes, this.#writes);
  }

  /**
   * Notes that a file has changed in memory. Unless an update is doing that, it is written once Go has stopped running.
   * @param {string} path
   */
  touch(path) {
    if (this.#changed.size === 0) {
      queueMicrotask(() => {
        if (this.#changed.size > 0) this.update(() => {}).catch((error) => console.warn(`${path} was not stored:`, error));
      });
    }
    this.#changed.add(path);
  }

  /**
   * Brings memory up to date, calls change, and stores what has changed. All that is one transaction, so no other tab writes
   * in between, and either every change is stored or none is. If it fails, change is still called, and lasts for this visit.
   * @param {() => void} change
   */
  async update(change) {
    let changed;
    const apply = () => {
      change();
      changed = [...this.#changed];
      this.#changed.clear();
      return changed;
    };
    let records;
    try {
      if (!this.#connection) await withTimeout(this.#connect());
      records = this.#begin("readwrite");
      await this.#unlessLeaving(withTimeout(this.#read(records)));
      if (this.#leaving) {
        // A page that is going away is sent no more results, so it writes without having read.
        records.transaction.abort();
        records = this.#begin("readwrite");
      }
      await this.#unlessLeaving(this.#write(records, apply()));
    } finally {
      if (!changed) apply();
    }
  }

  async #connect() {
    if (this.#connection) return;
    const request = indexedDB.open(this.#name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    const connection = await resultOf(request);
    connection.onclose = connection.onversionchange = () => {
      connection.close(); // the player has cleared the site's data
      this.#connection = undefined;
    };
    this.#connection = connection;
    this.#otherTabs ??= new BroadcastChannel(this.#name); // in Firefox this throws if storage is blocked
    this.#otherTabs.onmessage = () => this.#refresh().catch(console.warn);
  }

  /** @param {IDBTransactionMode} mode */
  #begin(mode) {
    if (!this.#connection) throw new Error("it was closed");
    return this.#connection.transaction("files", mode, { durability: "strict" }).objectStore("files");
  }

  /**
   * @param {Promise<void>} work
   * @returns {Promise<void>}
   */
  #unlessLeaving(work) {
    return new Promise((resolve, reject) => {
      this.#waits.add(resolve);
      work.then(resolve, reject).finally(() => this.#waits.delete(resolve));
      if (this.#leaving) resolve();
    });
  }

  /** @param {IDBObjectStore} records */
  async #read(records) {
    const stamps = new Map(/** @type {[string, string][]} */ (await resultOf(records.getAllKeys())));
    const fresh = [...stamps].filter(([path, stamp]) => this.#stamps.get(path) !== stamp);
    const files = new Map(await Promise.all(fresh.map(async (key) => /** @type {const} */ ([key[0], await resultOf(records.get(key))]))));
    const deleted = [...this.#stamps.keys()].filter((path) => !stamps.has(path));
    for (const path of [...deleted, ...files.keys()]) {
      if (!this.#changed.has(path)) this.#memory.restore(path, files.get(path));
    }
    this.#stamps = stamps;
  }

  /**
   * @param {IDBObjectStore} records
   * @param {string[]} paths
   */
  async #write(records, paths) {
    const { transaction } = records;
    const stamp = this.#writer + this.#writes++;
    /** @type {string[]} */
    const written = [];
    for (const path of paths) {
      this.#unconfirmed.set(path, stamp);
      records.delete(IDBKeyRange.bound([path], [path, []]));
      const file = this.#memory.get(path);
      if (!file) continue;
      records.put({ data: file.data.slice(), modified: file.modified }, [path, stamp]);
      written.push(path);
    }
    transaction.commit();
    if (this.#leaving) this.#noteUnconfirmed();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    }).finally(() => {
      for (const path of paths) if (this.#unconfirmed.get(path) === stamp) this.#unconfirmed.delete(path);
    });
    for (const path of paths) this.#stamps.delete(path);
    for (const path of written) this.#stamps.set(path, stamp);
    this.#otherTabs?.postMessage(null);
  }
}
