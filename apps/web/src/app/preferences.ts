import { Cell, mediaCell } from "./cell";
import { tell } from "./notices";
import { Stored } from "./storage";

export const reducedMotion = mediaCell("(prefers-reduced-motion: reduce)");
export const hasFinger = mediaCell("(pointer: coarse)");
export const onPhone = mediaCell("(max-width: 760px), (max-height: 480px) and (pointer: coarse)");

let warned = false;

/** A cell that is remembered between visits. What is stored is ignored unless it has `initial`'s type. */
export function preference<Value>(name: string, initial: Value): Cell<Value> {
  const stored = new Stored<Value>(name);
  const found = stored.read();
  const cell = new Cell(found != null && typeof found === typeof initial ? found : initial);
  cell.listen((value) => {
    const trouble = stored.write(value);
    if (trouble && !warned)
      tell(`This browser's storage is ${trouble}, so settings last for this visit only.`);
    warned ||= trouble !== undefined;
  });
  return cell;
}

export const redLight = preference("red", false);
