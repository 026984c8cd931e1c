import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from "@tanstack/virtual-core";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { onPhone } from "../app/preferences";

interface Props<Item> {
  label: string;
  items: readonly Item[];
  /** Scrolled into view whenever `revealKey` changes. */
  reveal?: number;
  revealKey?: string;
  children(item: Item): ComponentChildren;
}

/** Only the rows in view exist. The rest is a tall, empty box for the scrollbar to measure. */
export function WindowedList<Item>({ label, items, reveal = -1, revealKey, children }: Props<Item>) {
  const rowHeight = onPhone.value ? 36 : 26;
  const scroller = useRef<HTMLDivElement>(null);
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  const options = {
    count: items.length,
    overscan: 6,
    estimateSize: () => rowHeight,
    getScrollElement: () => scroller.current,
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
    onChange: () => refresh(),
  };
  const [list] = useState(() => new Virtualizer<HTMLDivElement, Element>(options));
  list.setOptions(options);
  useLayoutEffect(() => list._didMount(), []);
  useLayoutEffect(() => list._willUpdate());
  useLayoutEffect(() => {
    if (reveal >= 0) list.scrollToIndex(reveal);
  }, [revealKey, reveal >= 0]);

  return (
    <div ref={scroller} class="windowed">
      <ul aria-label={label} style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <li
            key={index}
            aria-posinset={index + 1}
            aria-setsize={items.length}
            style={{ top: start, height: rowHeight }}
          >
            {children(items[index] as Item)}
          </li>
        ))}
      </ul>
    </div>
  );
}
