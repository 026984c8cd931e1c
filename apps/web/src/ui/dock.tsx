import "dockview-core/dist/styles/dockview.css";
import "../styles/dock.css";
import {
  createDockview,
  type DockviewApi,
  type DockviewGroupPanel,
  type IContentRenderer,
  type ITabRenderer,
  type SerializedDockview,
} from "dockview-core";
import { X } from "lucide-preact";
import { render } from "preact";
import { preference } from "../app/preferences";
import { IconButton } from "./controls";
import { PanelFrame } from "./PanelFrame";
import { type Panel, panels } from "./panel";
import { workspace } from "./workspace";

/** An empty, transparent panel in the middle, through which the canvas shows. */
const SKY = "sky";
const USUAL_WIDTH = 304;
/** More than the gap at the window's edge, and less than any column. */
const MARGIN = 40;

const layout = preference<Partial<SerializedDockview>>("layout", {});
const panelOf = (id: string) => panels.find((panel) => panel.id === id);

function createBody({ id }: { id: string }): IContentRenderer {
  const element = document.createElement("div");
  element.className = id === SKY ? "dock-sky" : "dock-body";
  const panel = panelOf(id);
  return {
    element,
    init({ api }) {
      const show = () => render(panel && api.isVisible ? <PanelFrame panel={panel} /> : null, element);
      api.onDidVisibilityChange(show);
      show();
    },
    dispose: () => render(null, element),
  };
}

function createTab({ id }: { id: string }): ITabRenderer {
  const element = document.createElement("div");
  element.className = "dock-tab";
  return {
    element,
    init({ api }) {
      const title = panelOf(id)?.title;
      const close = <IconButton icon={X} label={`Close ${title}`} onClick={() => api.close()} />;
      render([title, close], element);
    },
    dispose: () => render(null, element),
  };
}

function addSky(api: DockviewApi): void {
  const { group } = api.addPanel({ id: SKY, component: SKY, minimumWidth: 120 });
  group.header.hidden = true;
  group.locked = "no-drop-target";
}

function restore(api: DockviewApi): void {
  try {
    api.fromJSON(layout.value as SerializedDockview);
  } catch {
    api.clear();
  }
  for (const panel of api.panels) if (panel.id !== SKY && !panelOf(panel.id)) panel.api.close();
  if (!api.getPanel(SKY)) addSky(api);
}

const columns = (api: DockviewApi) =>
  api.groups.filter((group) => group.api.location.type === "grid" && group.activePanel?.id !== SKY);

function groupOnSide(api: DockviewApi, side: Panel["side"]): DockviewGroupPanel | undefined {
  const middle = api.getPanel(SKY)?.group.element.getBoundingClientRect().left ?? 0;
  return columns(api).find(
    (group) => group.element.getBoundingClientRect().left < middle === (side === "left"),
  );
}

function open(api: DockviewApi, id: string): void {
  const panel = panelOf(id);
  if (!panel) return;
  const referenceGroup = groupOnSide(api, panel.side);
  const position = referenceGroup ? { referenceGroup } : { direction: panel.side };
  const docked = api.getPanel(id) ?? api.addPanel({ id, component: id, title: panel.title, position });
  docked.api.setActive();
}

/** Dockview shares space out in proportion. Here columns keep their widths, and the sky takes the rest. */
function keepColumnWidths(api: DockviewApi, element: HTMLElement): () => void {
  const widths = new WeakMap<DockviewGroupPanel, number>();
  const remember = () => {
    for (const group of columns(api)) widths.set(group, group.width);
  };
  remember();
  element.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element && target.matches(".dv-sash"))
      addEventListener("pointerup", remember, { once: true });
  });
  return () => {
    // All are held at once, since resizing one would push the others.
    for (const group of columns(api)) {
      const width = widths.get(group) ?? USUAL_WIDTH;
      group.api.setConstraints({ minimumWidth: width, maximumWidth: width });
    }
    api.layout(element.clientWidth, element.clientHeight, true);
    for (const group of columns(api)) group.api.setConstraints({ minimumWidth: 270, maximumWidth: 560 });
  };
}

/** The canvas gives way to the columns, so that what is framed is in the middle of what can be seen. */
function clearSky(sky?: HTMLElement): void {
  const { left = 0, right = innerWidth, width } = sky?.getBoundingClientRect() ?? {};
  if (width === 0) return;
  const covered = (length: number) => `${length > MARGIN ? Math.round(length) : 0}px`;
  document.body.style.setProperty("--left", covered(left));
  document.body.style.setProperty("--right", covered(innerWidth - right));
}

/** Docks the panels in `element`, as they were last time. Returns the function that takes them down. */
export function mountDock(element: HTMLElement): () => void {
  const api = createDockview(element, {
    theme: { name: "earthshine", className: "dock-theme", gap: 8 },
    createComponent: createBody,
    createTabComponent: createTab,
    defaultTabComponent: "tab",
    floatingGroupBounds: "boundedWithinViewport",
    disableAutoResizing: true,
    disableTabsOverflowList: true,
    scrollbars: "native",
  });
  api.layout(element.clientWidth, element.clientHeight);
  restore(api);
  const tidy = keepColumnWidths(api, element);
  const sky = api.getPanel(SKY)?.group.element;
  const resizes = new ResizeObserver((changes) => {
    if (changes.some(({ target }) => target === element)) tidy();
    clearSky(sky);
  });
  for (const observed of [element, sky]) if (observed) resizes.observe(observed);

  const report = () => workspace.showing.set(api.groups.flatMap((group) => group.activePanel?.id ?? []));
  for (const event of [api.onDidAddGroup, api.onDidRemoveGroup, api.onDidMovePanel])
    event(() =>
      queueMicrotask(() => {
        tidy();
        // Dockview has already reported the halves that it first gave.
        layout.set(api.toJSON());
      }),
    );
  // A panel across the whole top or bottom would be too shallow to use.
  api.onWillShowOverlay((event) => {
    if (event.kind === "edge" && (event.position === "top" || event.position === "bottom"))
      event.preventDefault();
  });
  // Only while a tab is dragged does the empty middle take events, so that its edges can take the drop.
  element.addEventListener("dragstart", () => setTimeout(() => element.classList.add("dragging")), true);
  for (const type of ["dragend", "drop", "pointermove"])
    element.addEventListener(type, () => element.classList.remove("dragging"), true);
  const saving = api.onDidLayoutChange(() => {
    report();
    clearSky(sky);
    layout.set(api.toJSON());
  });
  report();
  workspace.open = (id) => open(api, id);
  workspace.close = (id) => api.getPanel(id)?.api.close();
  return () => {
    resizes.disconnect();
    clearSky();
    saving.dispose();
    api.dispose();
  };
}
