/** Something that happens, and who is told of it. */
export class Signal<Value = void> {
  readonly #listeners = new Set<(value: Value) => void>();

  /** Returns the function that stops listening. */
  listen(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of [...this.#listeners]) listener(value);
  }

  next(): Promise<Value> {
    return new Promise((resolve) => {
      const stop = this.listen((value) => {
        stop();
        resolve(value);
      });
    });
  }
}
