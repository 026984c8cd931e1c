import { messageOf } from "../engine/engine";
import { Cell } from "./cell";
import { complain, dismiss } from "./notices";
import type { Session, Visit } from "./session";
import { siteRoot } from "./site";

export type LibraryTab = "included" | "saved" | "current";

/** Safari allows 100 changes of the address in 30 seconds. */
const WRITE_EVERY_MS = 350;
const libraryRoute = new URL("presets/", siteRoot);

/** The library's tab, while the address is at the library's route. */
export const libraryTab = new Cell<LibraryTab | undefined>(undefined);

export const shareableLink = (query: string): string => new URL(query, siteRoot).href;

/** Keeps the address bar and the view the same as each other. */
export class Address {
  /** Of the view, as last read or written. */
  #query: string | undefined;
  /** A short address, such as ?preset=earthrise, stays until the view is changed. */
  #edited = false;
  #timer = 0;

  constructor(private readonly session: Session) {}

  async start(): Promise<void> {
    const { session } = this;
    await this.#read();
    addEventListener("popstate", () => this.#read());
    session.edited.listen(() => {
      this.#edited = true;
      this.#writeSoon();
    });
    session.viewport.drawn.listen(() => this.#writeSoon());
    session.travelled.listen(({ from, visit, to, guided }) => {
      this.#write("replaceState", this.#edited ? from : (this.#query ?? ""), visit ?? history.state);
      this.#edited = to === undefined;
      // A tour goes on behind the library, where a name may be half typed.
      if (!guided) libraryTab.value = undefined;
      this.#write("pushState", to ?? session.link());
      libraryTab.emit(libraryTab.value);
    });
    libraryTab.listen(() => {
      if (this.#atLibrary() !== (libraryTab.value !== undefined)) this.#write("pushState", this.#query ?? "");
    });
  }

  #atLibrary(): boolean {
    return location.pathname.startsWith(libraryRoute.pathname);
  }

  #write(how: "pushState" | "replaceState", query: string, visit: Visit = this.session.visit): void {
    const url = new URL(query, libraryTab.value ? libraryRoute : siteRoot);
    this.#query = url.search;
    history[url.href === location.href ? "replaceState" : how](visit, "", url);
  }

  #writeSoon(): void {
    if (!this.#edited) return;
    this.#timer ||= window.setTimeout(() => {
      this.#timer = 0;
      if (this.#edited) this.#write("replaceState", this.session.link());
    }, WRITE_EVERY_MS);
  }

  async #read(): Promise<void> {
    const parts = location.search.slice(1).split("&");
    const saving = parts.includes("save=1");
    const picture = parts.filter((part) => part !== "save=1").join("&");
    const query = picture && `?${picture}`;
    libraryTab.value = saving ? "current" : this.#atLibrary() ? "included" : undefined;
    if (saving) history.replaceState(null, "", new URL(query, libraryRoute));
    if (query !== this.#query) await this.#show(query);
    libraryTab.emit(libraryTab.value);
  }

  async #show(query: string): Promise<void> {
    this.#query = query;
    this.#edited = false;
    try {
      await this.session.restore(query, history.state ?? undefined);
      dismiss("link");
    } catch (error) {
      if (error instanceof DOMException) return;
      complain(`This link could not be opened: ${messageOf(error)} Showing the Earth instead.`, "link");
      libraryTab.value &&= "included";
      await this.session.restore("");
    }
  }
}
