import { signal, useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MathUtils } from 'three';

interface LongListProps<Item> {
  label: string;
  items: Item[];
  /** In pixels. */
  rowHeight: number;
  /** The most of the window's height that the list takes. */
  heightShare: number;
  /** The row to keep in sight. */
  current?: number;
  /** Whatever in the row takes the focus must carry this `tabIndex`. */
  row: (item: Item, tabIndex: number) => ComponentChildren;
  /** Called when a key moves to a row. The arrows are then left to the owner while no row is current. */
  onStep?: (item: Item) => void;
}

const windowHeight = signal(innerHeight);
addEventListener('resize', () => (windowHeight.value = innerHeight));

/** Only the rows in sight exist, so thousands cost no more than ten. Tab stops at one row, and the arrows move on. */
export function LongList<Item>(props: LongListProps<Item>): JSX.Element {
  const { label, items, rowHeight, heightShare, current = -1, row, onStep } = props;
  const frame = useRef<HTMLDivElement>(null);
  const columnToFocus = useRef<number | undefined>(undefined);
  const [first, cursor] = [useSignal(0), useSignal(0)];
  const page = Math.max(1, Math.floor((heightShare * windowHeight.value) / rowHeight));
  const start = MathUtils.clamp(first.value, 0, items.length - page - 1);
  const shown = items.slice(start, start + page + 1);
  const stop = MathUtils.clamp(cursor.value, start, start + shown.length - 1);
  const controlsAtStop = (): HTMLElement[] => [
    ...(frame.current?.querySelectorAll<HTMLElement>('[tabindex="0"]') ?? []),
  ];

  function moveTo(index: number): void {
    if (!frame.current) return;
    const column = controlsAtStop().findIndex((control) => control === document.activeElement);
    if (column >= 0 && index !== cursor.value) columnToFocus.current = column;
    frame.current.scrollTop = MathUtils.clamp(
      frame.current.scrollTop,
      (index + 1 - page) * rowHeight,
      index * rowHeight,
    );
    first.value = Math.floor(frame.current.scrollTop / rowHeight);
    cursor.value = index;
  }

  function step(event: KeyboardEvent): void {
    const all = items.length;
    const rows = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -all, End: all }[event.key];
    if (rows === undefined || (onStep && current < 0 && Math.abs(rows) === 1)) return;
    event.preventDefault();
    event.stopPropagation();
    const index = MathUtils.clamp(stop + rows, 0, all - 1);
    moveTo(index);
    if (index !== stop) onStep?.(items[index]);
  }

  useLayoutEffect(() => {
    if (current >= 0) moveTo(current);
  }, [current]);
  useLayoutEffect(() => {
    if (columnToFocus.current !== undefined) controlsAtStop()[columnToFocus.current]?.focus({ preventScroll: true });
    columnToFocus.current = undefined;
  }, [cursor.value]);

  return (
    <div
      ref={frame}
      class="long-list"
      style={{ maxHeight: `${page * rowHeight}px` }}
      onScroll={({ currentTarget }) => (first.value = Math.floor(currentTarget.scrollTop / rowHeight))}
      onKeyDown={step}
    >
      <ul aria-label={label} style={{ height: `${items.length * rowHeight}px` }}>
        {shown.map((item, at) => (
          <li
            key={start + at}
            style={{ top: `${(start + at) * rowHeight}px`, height: `${rowHeight}px` }}
            onFocusIn={() => (cursor.value = start + at)}
          >
            {row(item, start + at === stop ? 0 : -1)}
          </li>
        ))}
      </ul>
    </div>
  );
}
