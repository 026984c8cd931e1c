import { useState } from "preact/hooks";
import { useSignal } from "../app/cell";
import { ACTIONS, type Action, actions, keyName, keyOfEvent, rebind, rebound } from "../app/keys";
import { onPhone } from "../app/preferences";
import { packFolder, siteRoot } from "../app/site";
import { Button, Readings, Section } from "./controls";
import { Dialog } from "./Dialog";

const MOUSE: [string, string][] = [
  ["Orbit", "Drag"],
  ["Look around", "Right-drag"],
  ["Travel, or zoom from the ground", "Wheel or pinch"],
  ["Select an object", "Click it"],
  ["Fly to it, from orbit", "Double-click it"],
  ["Stand on a world", "Drag the figure onto it"],
];

const TOUCH: [string, string][] = [
  ["Orbit", "One finger"],
  ["Travel, or zoom from the ground", "Pinch"],
  ["Select an object", "Tap it"],
  ["Fly to it, from orbit", "Tap it twice"],
  ["Walk", "The arrows under Camera"],
  ["Stand on a world", "Drag the figure onto it"],
];

function Binding({ action }: { action: Action }) {
  const [listening, setListening] = useState(false);
  const { label } = ACTIONS[action];
  const take = (event: KeyboardEvent) => {
    if (!listening || /^(Tab|Control|Alt|Meta)/.test(event.code) || !event.code) return;
    event.preventDefault();
    if (event.code !== "Escape") rebind(action, keyOfEvent(event));
    setListening(false);
  };
  return (
    <button
      type="button"
      class="binding"
      onClick={() => setListening(true)}
      onBlur={() => setListening(false)}
      onKeyDown={take}
      onKeyUp={(event) => event.code === "Space" && keyName(action) === "Space" && event.preventDefault()}
    >
      {label} <kbd aria-live="polite">{listening ? "Press a key" : keyName(action)}</kbd>
    </button>
  );
}

export function HelpDialog({ onClose }: { onClose(): void }) {
  useSignal(rebound);
  const groups = [...new Set(actions.map((action) => ACTIONS[action].group))];
  return (
    <Dialog title="Controls" onClose={onClose}>
      <div class="dialog-body columns">
        <Section title={onPhone.value ? "Touch" : "Mouse"}>
          <Readings rows={onPhone.value ? TOUCH : MOUSE} />
        </Section>
        {groups.map((group) => (
          <Section key={group} title={group}>
            <div>
              {actions
                .filter((action) => ACTIONS[action].group === group)
                .map((action) => (
                  <Binding key={action} action={action} />
                ))}
            </div>
          </Section>
        ))}
      </div>
      <footer>
        <span class="note">Choose an action to give it another key.</span>
        <a href={new URL("credits.txt", packFolder).href} target="_blank" rel="noopener">
          Data credits
        </a>
        <a href={new URL("licences.txt", siteRoot).href} target="_blank" rel="noopener">
          Licences
        </a>
        <Button onClick={() => rebound.set({})}>Reset keys</Button>
      </footer>
    </Dialog>
  );
}
