import { DownloadError } from "./engine/downloads";
import { type Call, Engine, messageOf } from "./engine/engine";
import { openContext } from "./engine/graphics";
import { listenForGestures } from "./viewport/gestures";
import { Viewport } from "./viewport/viewport";

const RETRY_MS = 5000;

const STYLE = `
  :host { display: block; position: relative; aspect-ratio: 16 / 9; background: #000; overflow: hidden }
  :host([hidden]) { display: none }
  canvas { position: absolute; width: 100%; height: 100%; cursor: grab; touch-action: none }
  :host([static]) canvas { pointer-events: none }
  p { position: absolute; inset: auto 0 0; margin: 0; padding: 12px; font: 13px/1.4 system-ui, sans-serif;
      color: #f3b39c; background: #000c; overflow-wrap: anywhere }
  p:empty { display: none }
`;

/** <earthshine-view link="?preset=earthrise">: one picture, alive, on any page. See docs/planetarium.md. */
class EarthshineView extends HTMLElement {
  static readonly observedAttributes = ["link"];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #message = document.createElement("p");
  /** Nothing is loaded until the element is about to be seen. */
  readonly #watcher = new IntersectionObserver(
    (entries) => entries.some(({ isIntersecting }) => isIntersecting) && this.#show(),
    { rootMargin: "200px" },
  );
  #viewport: Promise<Viewport> | undefined;
  #retry = 0;
  #showing = new AbortController();

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.#root.adoptedStyleSheets = [sheet];
    this.#message.role = "alert";
  }

  get link(): string {
    return this.getAttribute("link") ?? "";
  }

  set link(link: string) {
    this.setAttribute("link", link);
  }

  connectedCallback(): void {
    this.#watcher.observe(this);
  }

  disconnectedCallback(): void {
    this.#watcher.disconnect();
    clearTimeout(this.#retry);
    this.#showing.abort();
    this.#viewport?.then((viewport) => viewport.close()).catch(() => {});
    this.#viewport = undefined;
  }

  attributeChangedCallback(): void {
    if (this.#viewport) void this.#show();
  }

  async #open(): Promise<Viewport> {
    const canvas = document.createElement("canvas");
    canvas.role = "img";
    this.#root.replaceChildren(canvas, this.#message);
    const gl = openContext(canvas);
    const viewport = await Viewport.open(
      canvas,
      gl,
      await Engine.load(new URL(/* @vite-ignore */ "pack/", import.meta.url)),
    );
    const nudge = (...call: Call) => {
      viewport.engine.call(...call);
      viewport.changed(true);
    };
    listenForGestures(viewport, {
      drag: (by) => nudge("drag", by),
      look: (by) => nudge("look", by),
      dolly: (factor) => nudge("dolly", { factor }),
      tap() {},
    });
    viewport.troubled.listen((trouble) => this.#say(trouble));
    return viewport;
  }

  async #show(): Promise<void> {
    this.#watcher.disconnect();
    this.#showing.abort();
    this.#showing = new AbortController();
    const { signal } = this.#showing;
    try {
      this.#viewport ??= this.#open().catch((error) => {
        this.#viewport = undefined;
        if (error instanceof DownloadError)
          this.#retry = window.setTimeout(() => this.isConnected && this.#show(), RETRY_MS);
        throw error;
      });
      const viewport = await this.#viewport;
      await viewport.engine.ask("load_picture", { text: this.link || "?" }, signal);
      viewport.canvas.ariaLabel = this.getAttribute("alt") ?? "A view of the sky, by Earthshine";
      this.#say();
      viewport.start();
      await viewport.drawn.next();
      this.dispatchEvent(new Event("load"));
    } catch (error) {
      if (signal.aborted) return;
      this.#say(messageOf(error));
      this.dispatchEvent(new ErrorEvent("error", { message: messageOf(error) }));
    }
  }

  #say(text = ""): void {
    this.#message.textContent = text;
  }
}

if (!customElements.get("earthshine-view")) customElements.define("earthshine-view", EarthshineView);
