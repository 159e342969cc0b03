// Downloads a file, and says in a player's words why it could not.

/** A download is given up when nothing has come for so long. */
const STALL_MS = 15_000;

/** @typedef {{received: number, total: number}} Progress in bytes; the total is 0 where it is not known */

/**
 * @param {string} address
 * @param {(progress: Progress) => void} onProgress
 * @param {{cache?: RequestCache, stallMs?: number}} [options]
 */
export async function download(address, onProgress, { cache = "no-cache", stallMs = STALL_MS } = {}) {
  const stall = new AbortController();
  /**
   * @template T
   * @param {Promise<T>} step
   * @param {string} failure
   */
  const inTime = async (step, failure) => {
    const timer = setTimeout(() => stall.abort(), stallMs);
    try {
      return await step;
    } catch (cause) {
      throw new Error(stall.signal.aborted ? `nothing came for ${stallMs / 1000} seconds` : failure, { cause });
    } finally {
      clearTimeout(timer);
    }
  };

  const { status, headers, body, ok } = await inTime(
    fetch(address, { cache, signal: stall.signal }),
    "the server cannot be reached",
  );
  if (!ok || !body) throw new Error(`the server answered ${status}`);
  // The length of a compressed body is not that of the file.
  const total = headers.has("Content-Encoding") ? 0 : Number(headers.get("Content-Length"));
  const reader = body.getReader();
  const chunks = [];
  for (let received = 0; ; ) {
    const { done, value } = await inTime(reader.read(), "the connection broke");
    if (done) return new Blob(chunks).arrayBuffer();
    chunks.push(value);
    received += value.length;
    onProgress({ received, total });
  }
}
