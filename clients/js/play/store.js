// This page's part of the browser's storage. Where that is full, damaged or turned off, the page goes on without it.

export class Store {
  #prefix;
  #storage;

  /**
   * @param {string} path the page's, as one host may have several
   * @param {() => Storage} storage it throws where storage is turned off
   */
  constructor(path, storage) {
    this.#prefix = `rl2048 ${path} `;
    this.#storage = storage;
  }

  /** Lists the names of all that is stored. */
  names() {
    const keys = this.#use((storage) => Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? ""));
    return (keys ?? []).filter((key) => key.startsWith(this.#prefix)).map((key) => key.slice(this.#prefix.length));
  }

  /** @param {string} name */
  read(name) {
    return this.#use((storage) => storage.getItem(this.#prefix + name));
  }

  /**
   * @param {string} name
   * @returns {unknown}
   */
  recall(name) {
    return this.#use(() => JSON.parse(this.read(name) ?? "null"));
  }

  /**
   * Returns whether it worked.
   * @param {string} name
   * @param {unknown} value
   */
  remember(name, value) {
    return this.#use((storage) => storage.setItem(this.#prefix + name, JSON.stringify(value))) !== null;
  }

  /** @param {string} name */
  forget(name) {
    this.#use((storage) => storage.removeItem(this.#prefix + name));
  }

  /**
   * @template T
   * @param {(storage: Storage) => T} action
   */
  #use(action) {
    try {
      return action(this.#storage());
    } catch {
      return null;
    }
  }
}
