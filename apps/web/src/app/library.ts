import type { Picture } from "@engine/commands";
import { Cell } from "./cell";
import { Stored } from "./storage";

export const MOST_PICTURES = 500;

type Edit = (pictures: Picture[]) => Picture[];

const stored = new Stored<Picture[]>("pictures");

const isPicture = (item: Partial<Picture> | null) =>
  typeof item?.id === "string" && typeof item.label === "string" && typeof item.link === "string";

/** An undo leaves alone a picture that another tab has changed since. */
const isSame = (a: Picture, b: Picture) => a.id === b.id && a.link === b.link;

function readStored(): Picture[] | undefined {
  if (stored.text === null) return [];
  const pictures = stored.read();
  return Array.isArray(pictures) && pictures.every(isPicture) ? pictures : undefined;
}

/**
 * The user's saved pictures. Every edit applies to what storage holds at that moment, so tabs do not undo
 * each other's. An edit that cannot be stored is kept in memory, and tried again with the next.
 */
class Library {
  readonly pictures = new Cell<Picture[]>([]);
  /** Why the pictures shown are not all safely stored. */
  readonly trouble = new Cell<"full" | "blocked" | "unreadable" | undefined>(undefined);
  /** Lets go of whatever can be made again, to make room. */
  makeRoom = () => {};

  readonly #unstored: Edit[] = [];
  readonly #undoing: { what: string; edit: Edit }[] = [];

  constructor() {
    this.#sync();
    addEventListener("storage", ({ key }) => key === stored.key && this.#sync());
    addEventListener("beforeunload", (event) => this.#unstored.length > 0 && event.preventDefault());
  }

  /** What `undo` would take back. */
  get lastEdit(): string | undefined {
    return this.#undoing.at(-1)?.what;
  }

  /** What storage holds, for rescue when it cannot be read. */
  get storedText(): string {
    return stored.text ?? "";
  }

  /** Skips pictures that are already there, and returns how many were new. */
  add(pictures: Picture[], what: string): number {
    const known = new Set(this.pictures.value.map(({ link }) => link));
    const fresh = pictures
      .filter(({ link }) => !known.has(link) && known.add(link))
      .map((picture) => ({ ...picture, id: crypto.getRandomValues(new Uint32Array(2)).join("-") }));
    if (this.pictures.value.length + fresh.length > MOST_PICTURES)
      throw new Error(`The library holds at most ${MOST_PICTURES} pictures. Export and delete some first`);
    if (fresh.length)
      this.#edit(
        what,
        (all) => [...fresh, ...all],
        (all) => all.filter((each) => !fresh.some((added) => isSame(each, added))),
      );
    return fresh.length;
  }

  replace(old: Picture, picture: Picture, what: string): void {
    const next = { ...picture, id: old.id };
    this.#edit(
      what,
      (all) => all.map((each) => (each.id === old.id ? next : each)),
      (all) => all.map((each) => (isSame(each, next) ? old : each)),
    );
  }

  remove(picture: Picture): void {
    const at = this.pictures.value.indexOf(picture);
    this.#edit(
      "delete",
      (all) => all.filter(({ id }) => id !== picture.id),
      (all) => [...all.slice(0, at), picture, ...all.slice(at)],
    );
  }

  undo(): void {
    const last = this.#undoing.pop();
    if (last) this.#unstored.push(last.edit);
    this.#sync();
  }

  #edit(what: string, edit: Edit, inverse: Edit): void {
    this.#undoing.push({ what, edit: inverse });
    this.#unstored.push(edit);
    this.#sync();
  }

  #sync(): void {
    const found = readStored();
    const pictures = this.#unstored.reduce((all, edit) => edit(all), found ?? []);
    // What a later version wrote, or what is damaged, is never written over.
    this.trouble.set(!found ? "unreadable" : this.#unstored.length ? this.#store(pictures) : undefined);
    this.pictures.set(pictures);
  }

  #store(pictures: Picture[]): "full" | "blocked" | undefined {
    let trouble = stored.write(pictures);
    if (trouble === "full") {
      this.makeRoom();
      trouble = stored.write(pictures);
    }
    if (!trouble) this.#unstored.length = 0;
    // Asks the browser not to evict this site's storage when the disk runs low.
    if (!trouble) void navigator.storage?.persist?.();
    return trouble;
  }
}

export const library = new Library();
