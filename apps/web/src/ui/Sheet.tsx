import { useLayoutEffect } from "preact/hooks";
import { useCell } from "../app/cell";
import { moveAmongTabs } from "./controls";
import { PanelFrame } from "./PanelFrame";
import { panels } from "./panel";
import { togglePanel, workspace } from "./workspace";

/** The phone's bottom sheet. It leaves the desktop's stored layout alone. */
export function Sheet() {
  const showing = useCell(workspace.showing);
  const open = panels.find(({ id }) => showing.includes(id));
  useLayoutEffect(() => {
    workspace.open = (id) => workspace.showing.set([id]);
    workspace.close = () => workspace.showing.set([]);
    workspace.showing.set([]);
  }, []);
  return (
    <div class="sheet">
      <div class="sheet-tabs" role="tablist" aria-label="Panels" onKeyDown={moveAmongTabs}>
        {panels.map((panel) => (
          <button
            key={panel.id}
            type="button"
            role="tab"
            aria-selected={panel === open}
            onClick={({ currentTarget }) => {
              togglePanel(panel.id);
              currentTarget.scrollIntoView({ inline: "center", block: "nearest" });
            }}
          >
            <panel.icon size={18} strokeWidth={1.6} aria-hidden />
            {panel.title}
          </button>
        ))}
      </div>
      {open && (
        <div class="sheet-body" role="tabpanel" aria-label={open.title}>
          <PanelFrame key={open.id} panel={open} />
        </div>
      )}
    </div>
  );
}
