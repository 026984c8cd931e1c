import { useLayoutEffect, useReducer } from "preact/hooks";
import { Signal } from "../engine/signal";

/** A value that components can follow. */
export class Cell<Value> extends Signal<Value> {
  constructor(public value: Value) {
    super();
  }

  set(value: Value): void {
    if (value === this.value) return;
    this.value = value;
    this.emit(value);
  }
}

/** Renders the component again whenever the signal is emitted. */
export function useSignal<Value>(signal: Signal<Value>): void {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => signal.listen(() => refresh()), [signal]);
}

export function useCell<Value>(cell: Cell<Value>): Value {
  useSignal(cell);
  return cell.value;
}

export function mediaCell(query: string): Cell<boolean> {
  const media = matchMedia(query);
  const cell = new Cell(media.matches);
  media.addEventListener("change", () => cell.set(media.matches));
  return cell;
}
