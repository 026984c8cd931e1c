import { X } from "lucide-preact";
import { useCell } from "../app/cell";
import { dismiss, notices } from "../app/notices";
import { Button, IconButton } from "./controls";

export function Notices() {
  return (
    <div class="notices" aria-live="polite">
      {useCell(notices).map(({ topic, text, problem, remedy }) => (
        <div key={topic} class={problem ? "notice trouble" : "notice"} role={problem ? "alert" : "status"}>
          <p>{text}</p>
          {remedy && <Button onClick={remedy.run}>{remedy.label}</Button>}
          {problem && <IconButton icon={X} label="Dismiss" onClick={() => dismiss(topic)} />}
        </div>
      ))}
    </div>
  );
}
