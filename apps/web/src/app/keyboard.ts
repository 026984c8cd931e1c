import { type Action, actionOf } from "./keys";

export interface KeyHandlers {
  pressed(action: Action): void;
  /** Called whenever the set changes. */
  held(actions: ReadonlySet<Action>): void;
}

/** Keys that operate or scroll whatever control has the focus. */
const CONTROL_KEYS = /^(Space|Enter|Home|End|Page|Arrow)/;

function belongsToControl(event: KeyboardEvent): boolean {
  const { target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  if (!(target instanceof Element) || target.matches("body, canvas")) return false;
  if (target.closest("dialog, textarea, select")) return true;
  if (target.matches("input:not([type=range], [type=checkbox], [type=radio])")) return true;
  return target.matches("button") ? /^(Space|Enter)$/.test(event.code) : CONTROL_KEYS.test(event.code);
}

export function listenForKeys(handlers: KeyHandlers): void {
  const held = new Set<Action>();
  addEventListener("keydown", (event) => {
    const action = actionOf(event);
    if (!action || belongsToControl(event)) return;
    event.preventDefault();
    if (held.has(action)) return;
    held.add(action);
    handlers.pressed(action);
    handlers.held(held);
  });
  addEventListener("keyup", (event) => {
    const action = actionOf(event);
    if (action && held.delete(action)) handlers.held(held);
  });
  addEventListener("blur", () => {
    held.clear();
    handlers.held(held);
  });
}
