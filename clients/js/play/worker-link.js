// Calls the methods of worker.js. One worker holds all agents, so the baseline needs nothing more from the network.

/** @import { Methods } from "./worker.js" */
import { ModelError } from "../src/errors.js";

export class WorkerLink {
  /** @type {Worker | null} */
  #worker = null;
  /**
   * Those who wait for the worker, which answers in order.
   * @type {{resolve: (answer: never) => void, reject: (error: Error) => void}[]}
   */
  #waiting = [];

  start() {
    if (this.#worker) return this.#worker;
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => {
      const asker = this.#waiting.shift();
      if (data.error) asker?.reject(new ModelError(data.code, data.error));
      else asker?.resolve(/** @type {never} */ (data.answer));
    };
    worker.onerror = () => {
      this.#worker = null;
      for (const { reject } of this.#waiting.splice(0)) reject(new Error("a part of the page did not download"));
    };
    this.#worker = worker;
    return worker;
  }

  /**
   * @template {keyof Methods} Name
   * @param {Name} method
   * @param {Parameters<Methods[Name]>[0]} request
   * @param {Transferable[]} [transfer]
   * @returns {Promise<ReturnType<Methods[Name]>>}
   */
  call(method, request, transfer = []) {
    this.start().postMessage({ method, request }, transfer);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }
}
