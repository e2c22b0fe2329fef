/**
 * A map for what comes and goes with each request. In a plain `Map` or `Set`, V8 leaves deleted values in the tables
 * that it has replaced, where only a full collection frees them, so every request would be copied to the old heap.
 */
export class InFlight<Value extends object> {
  readonly #slots = new Map<unknown, { value?: Value }>();

  get size(): number {
    return this.#slots.size;
  }

  get(key: unknown): Value | undefined {
    return this.#slots.get(key)?.value;
  }

  /** Gives a function that deletes it, and says whether it was still there. */
  add(value: Value, key: unknown = Symbol()): () => boolean {
    this.#slots.set(key, { value });
    return () => this.delete(key);
  }

  delete(key: unknown): boolean {
    const slot = this.#slots.get(key);
    if (slot) slot.value = undefined;
    return this.#slots.delete(key);
  }

  *values(): Generator<Value> {
    for (const { value } of this.#slots.values()) if (value) yield value;
  }
}
