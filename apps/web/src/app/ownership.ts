import type { Field, Values } from "@engine/commands";
import { preference } from "./preferences";

/** Where and when a picture is, and which universe: a journey sets these itself, or keeps them. */
const PLACE = /^(framing\.(?!track)|files\.|skybox|(address|time|seed|generator|selection)$)/;
const CAMERA = /^(lens\.|processing\.(?!stack|stretch|exposures|every))/;

/** The lens and processing that the user has set by hand, on any visit. */
export const ownCamera = preference<Values>("camera", {});

/** Tells the settings that came with a picture from those that the user chose. */
export class Ownership {
  /** The keys of those that came with the picture, and that the user has not touched since. */
  borrowed = new Set<string>();
  /** The keys of those that the user has set since the picture was opened. */
  chosen = new Set<string>();

  constructor(
    private readonly fields: ReadonlyMap<string, Field>,
    private readonly defaults: Values,
  ) {}

  opened(values: Values, kept: string[]): void {
    const differs = (key: string) => values[key] !== this.#usual(key) && !kept.includes(key);
    this.chosen = new Set(kept);
    this.borrowed = new Set(Object.keys(values).filter((key) => this.#isPortable(key) && differs(key)));
  }

  /** `values` are as the engine has taken them. */
  choose(keys: string[], values: Values): void {
    for (const key of keys) {
      this.borrowed.delete(key);
      this.chosen.add(key);
    }
    const camera = keys.filter((key) => CAMERA.test(key) && key in values);
    if (camera.length) ownCamera.set({ ...ownCamera.value, ...pick(values, camera) });
  }

  /** What the borrowed settings go back to when the picture is left. */
  get returned(): Values {
    return Object.fromEntries([...this.borrowed].map((key) => [key, this.#usual(key) ?? ""]));
  }

  /** The keys of the settings that a borrowed one may be. */
  among(keys: unknown): Set<string> {
    return new Set(Array.isArray(keys) ? keys.filter((key) => this.#isPortable(key)) : []);
  }

  #isPortable(key: string): boolean {
    return this.fields.get(key)?.scope === "picture" && key in this.defaults && !PLACE.test(key);
  }

  #usual(key: string) {
    return ownCamera.value[key] ?? this.defaults[key];
  }
}

export function pick(values: Values, keys: string[]): Values {
  return Object.fromEntries(Object.entries(values).filter(([key]) => keys.includes(key)));
}
