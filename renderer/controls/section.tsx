import { ChevronRight } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';

interface SectionProps {
  title: string;
  /** Shown small, at the end of the heading. */
  note?: string;
  startsClosed?: boolean;
  children: ComponentChildren;
}

export function Section({ title, note, startsClosed, children }: SectionProps): JSX.Element {
  return (
    <details class="section" open={!startsClosed}>
      <summary>
        <ChevronRight size={12} aria-hidden />
        <h2>{title}</h2>
        <small>{note}</small>
      </summary>
      <div class="section-body">{children}</div>
    </details>
  );
}
