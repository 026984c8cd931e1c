import { ChevronLeft, ChevronRight } from "lucide-preact";
import { Cell, useCell } from "../../app/cell";
import { attempt } from "../../app/session";
import { STEPS, type Step, stepTime } from "../../app/time";
import { IconButton, Segments } from "../controls";
import { capital } from "../format";

const chosen = new Cell<Step>("hour");
const OPTIONS = STEPS.map((step) => [step, capital(step.replace(" day", ""))] as const);

/** Back and on by an hour, a day, a turn of the stars or a year. */
export function Steps() {
  const step = useCell(chosen);
  return (
    <div class="row steps">
      <IconButton icon={ChevronLeft} label={`Back one ${step}`} onClick={() => attempt(stepTime(step, -1))} />
      <Segments label="Step" options={OPTIONS} value={step} onChange={(next) => chosen.set(next)} />
      <IconButton icon={ChevronRight} label={`On one ${step}`} onClick={() => attempt(stepTime(step, 1))} />
    </div>
  );
}
