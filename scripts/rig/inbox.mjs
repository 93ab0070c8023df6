import { EventEmitter, once } from 'node:events'

/** Only a hung host takes this long. */
export const PATIENCE_MS = 120_000

/**
 * Things that a host sent, kept until somebody asks for them.
 * @template T
 */
export class Inbox {
  /** @type {T[]} */
  #items = []
  #arrivals = new EventEmitter()
  #ended

  /** @param {AbortSignal} ended aborts, with the reason, when nothing more can arrive */
  constructor(ended) {
    this.#ended = ended
  }

  /** @param {T} item */
  put(item) {
    this.#items.push(item)
    this.#arrivals.emit('item')
  }

  /**
   * Removes the oldest match, waiting for one if need be.
   * @param {(item: T) => boolean} matches
   */
  async take(matches) {
    const signal = AbortSignal.any([this.#ended, AbortSignal.timeout(PATIENCE_MS)])
    while (!this.#items.some(matches)) {
      await once(this.#arrivals, 'item', { signal }).catch(() => signal.throwIfAborted())
    }
    return this.#items.splice(this.#items.findIndex(matches), 1)[0]
  }
}
