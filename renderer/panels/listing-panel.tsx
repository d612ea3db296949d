import { basename, dirname, relative } from 'pathe';
import type { JSX } from 'preact';
import { countOf } from '../../core/diagnostic.ts';
import { Button } from '../controls/button.tsx';
import { Section } from '../controls/section.tsx';
import { send, workspace } from '../link/state.ts';

const scrollIntoView = (item: HTMLElement | null): void => item?.scrollIntoView({ block: 'nearest' });

export function ListingPanel(): JSX.Element | null {
  const { listing, scene, opening, failed } = workspace.value ?? {};
  if (!listing) return null;
  const current = opening ?? failed ?? scene?.path;
  return (
    <Section title={basename(listing.folder)} note={countOf(listing.models.length, 'model')}>
      <ul class="listing">
        {listing.models.map((path) => (
          <li key={path} ref={path === current ? scrollIntoView : undefined}>
            <Button
              label={basename(path)}
              look="quiet"
              hint={path}
              aria-pressed={path === current}
              onClick={() => send({ type: 'open', path })}
            >
              <small>{relative(listing.folder, dirname(path))}</small>
            </Button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
