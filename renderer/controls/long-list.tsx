import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface LongListProps<Item> {
  label: string;
  items: Item[];
  /** Both in pixels. */
  rowHeight: number;
  mostHeight: number;
  /** The row to keep in sight. */
  current?: number;
  row: (item: Item) => ComponentChildren;
}

/** Only the rows in sight exist, so thousands cost no more than ten. */
export function LongList<Item>({
  label,
  items,
  rowHeight,
  mostHeight,
  current = -1,
  row,
}: LongListProps<Item>): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const first = useSignal(0);
  useLayoutEffect(() => {
    if (!frame.current || current < 0) return;
    const top = current * rowHeight;
    frame.current.scrollTop = Math.min(top, Math.max(frame.current.scrollTop, top + rowHeight - mostHeight));
  }, [current]);

  const count = Math.ceil(mostHeight / rowHeight) + 1;
  const start = Math.max(0, Math.min(first.value, items.length - count));
  return (
    <div
      ref={frame}
      class="long-list"
      style={{ maxHeight: `${mostHeight}px` }}
      onScroll={({ currentTarget }) => (first.value = Math.floor(currentTarget.scrollTop / rowHeight))}
    >
      <ul aria-label={label} style={{ height: `${items.length * rowHeight}px` }}>
        {items.slice(start, start + count).map((item, at) => (
          <li key={start + at} style={{ top: `${(start + at) * rowHeight}px`, height: `${rowHeight}px` }}>
            {row(item)}
          </li>
        ))}
      </ul>
    </div>
  );
}
