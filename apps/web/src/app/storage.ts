const VERSION = 1;

/** One named value in the browser's storage, as {"version": 1, "value": ...}. */
export class Stored<Value> {
  readonly key: string;

  constructor(name: string) {
    this.key = `earthshine.${name}`;
  }

  /** What is there, whether or not it can be understood. */
  get text(): string | null {
    try {
      return localStorage.getItem(this.key);
    } catch {
      return null;
    }
  }

  /** Undefined if there is nothing, or nothing that this version wrote. */
  read(): Value | undefined {
    try {
      const stored = JSON.parse(this.text ?? "");
      return stored.version === VERSION ? stored.value : undefined;
    } catch {
      return undefined;
    }
  }

  /** Returns the reason if it could not be stored. */
  write(value: Value): "full" | "blocked" | undefined {
    try {
      localStorage.setItem(this.key, JSON.stringify({ version: VERSION, value }));
      return undefined;
    } catch (error) {
      return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
    }
  }

  remove(): void {
    if (this.text !== null) localStorage.removeItem(this.key);
  }
}
