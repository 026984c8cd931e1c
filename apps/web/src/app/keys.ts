import { preference } from "./preferences";

/** Keys are named by their place on the keyboard (KeyboardEvent.code), so W, A, S and D keep their shape. */
export const ACTIONS = {
  frame: { group: "Camera", label: "Frame the subject", key: "KeyF" },
  home: { group: "Camera", label: "Return to the Earth", key: "Home" },
  look: { group: "Camera", label: "Look around", key: "KeyL" },
  turnLeft: { group: "Camera", label: "Move left", key: "ArrowLeft" },
  turnRight: { group: "Camera", label: "Move right", key: "ArrowRight" },
  turnUp: { group: "Camera", label: "Move up", key: "ArrowUp" },
  turnDown: { group: "Camera", label: "Move down", key: "ArrowDown" },
  closer: { group: "Camera", label: "Dolly in", key: "Equal" },
  farther: { group: "Camera", label: "Dolly out", key: "Minus" },
  forward: { group: "On the ground", label: "Forward", key: "KeyW" },
  back: { group: "On the ground", label: "Back", key: "KeyS" },
  left: { group: "On the ground", label: "Left", key: "KeyA" },
  right: { group: "On the ground", label: "Right", key: "KeyD" },
  rise: { group: "On the ground", label: "Rise", key: "KeyE" },
  sink: { group: "On the ground", label: "Sink", key: "KeyQ" },
  fast: { group: "On the ground", label: "Fast", key: "Shift" },
  pause: { group: "Time", label: "Pause or play", key: "Space" },
  slower: { group: "Time", label: "Warp backward", key: "Comma" },
  faster: { group: "Time", label: "Warp forward", key: "Period" },
  search: { group: "Interface", label: "Search", key: "Slash" },
  hide: { group: "Interface", label: "Hide the interface", key: "KeyH" },
} as const;

export type Action = keyof typeof ACTIONS;
export const actions = Object.keys(ACTIONS) as Action[];

/** Only the keys that have been changed. */
export const rebound = preference<Partial<Record<Action, string>>>("keys", {});

export const keyOf = (action: Action): string => String(rebound.value[action] ?? ACTIONS[action].key);

export const keyOfEvent = (event: KeyboardEvent): string =>
  event.code.replace(/^Shift(Left|Right)$/, "Shift");

export function actionOf(event: KeyboardEvent): Action | undefined {
  return actions.find((action) => keyOf(action) === keyOfEvent(event));
}

/** An action that had the key gets the other's old one, so that none is left without. */
export function rebind(action: Action, key: string): void {
  const holder = actions.find((other) => keyOf(other) === key);
  rebound.set({ ...rebound.value, ...(holder && { [holder]: keyOf(action) }), [action]: key });
}

// biome-ignore format: a table
const SYMBOLS: Record<string, string> = {
  ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Equal: "=", Minus: "−", Comma: ",",
  Period: ".", Slash: "/", Backslash: "\\", BracketLeft: "[", BracketRight: "]", Semicolon: ";",
  Quote: "'", Backquote: "`",
};

/** What is printed on each key, where the browser knows. */
let layout: ReadonlyMap<string, string> | undefined;
(navigator as { keyboard?: { getLayoutMap(): Promise<typeof layout> } }).keyboard?.getLayoutMap().then(
  (map) => {
    layout = map;
  },
  () => {},
);

export function keyName(action: Action): string {
  const key = keyOf(action);
  return layout?.get(key)?.toUpperCase() ?? SYMBOLS[key] ?? key.replace(/^(Key|Digit)/, "");
}
