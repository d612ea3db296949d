import { Box, Circle, Shapes, TriangleAlert, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { parseSelector, spellSelector, TEAMS, type Region, type Team } from '../../core/recipe/region.ts';
import { numberKind } from '../../core/recipe/kinds.ts';
import { Button } from '../controls/button.tsx';
import { Select } from '../controls/select.tsx';
import { SliderField } from '../controls/slider.tsx';
import { change, settings, workspace } from '../link/state.ts';
import { pointedRegion } from '../viewport/paint-tool.ts';

export const TEAM_LABELS: Record<Team, string> = { primary: 'Primary', secondary: 'Secondary', none: 'Take away' };

const ICONS = { material: Circle, object: Box, island: Shapes };
export const TOLERANCES = { min: 0, max: 100, step: 1, kind: numberKind(0, 100) };

type Pointing = Record<'onPointerEnter' | 'onPointerLeave' | 'onFocusIn' | 'onFocusOut', (event: Event) => void>;

/** Shows a region on the model while an element is hovered, or has the keyboard's focus. */
export function pointingAt(from: string): Pointing {
  const [show, hide] = [from, undefined].map((each) => (): void => void (pointedRegion.value = each));
  return {
    onPointerEnter: show,
    onPointerLeave: hide,
    onFocusIn: ({ target }) => (target as Element).matches(':focus-visible') && show(),
    onFocusOut: hide,
  };
}

/** For a label or a note. */
export function describeRegion(from: string): string {
  const selector = parseSelector(from);
  if (selector?.by === 'colour') return `colour ${selector.colour.join(', ')}`;
  return selector ? `${selector.by === 'island' ? 'an island of' : selector.by} ${selector.name}` : from;
}

export function RegionRow({ region, at }: { region: Region; at: number }): JSX.Element {
  const [selector, name] = [parseSelector(region.from), describeRegion(region.from)];
  const isUnmatched = workspace.value?.unmatched?.includes(region.from);
  // The stripes would hide what the edit does.
  const replace = (...others: Region[]): void => {
    change({ regions: settings.value.regions.toSpliced(at, 1, ...others) });
    pointedRegion.value = undefined;
  };
  const Icon = selector && selector.by !== 'colour' && ICONS[selector.by];
  return (
    <li class={isUnmatched ? 'inline warning' : 'inline'} title={name} {...pointingAt(region.from)}>
      {selector?.by === 'colour' ? (
        <>
          <i style={{ background: `rgb(${selector.colour.join()})` }} />
          <SliderField
            {...TOLERANCES}
            label={`Tolerance of ${name}`}
            value={selector.tolerance}
            onChange={(tolerance) => replace({ ...region, from: spellSelector({ ...selector, tolerance }) })}
          />
        </>
      ) : (
        <>
          {Icon && <Icon size={14} aria-hidden />}
          <span class={isUnmatched ? 'warning' : undefined}>{selector?.name ?? name}</span>
        </>
      )}
      {isUnmatched && (
        <TriangleAlert size={12} role="img" aria-label="It matches nothing">
          <title>It matches nothing</title>
        </TriangleAlert>
      )}
      <Select
        label={`Team of ${name}`}
        options={TEAMS}
        value={region.team}
        textOf={(team) => TEAM_LABELS[team]}
        onChange={(team) => replace({ ...region, team })}
      />
      <Button label={`Remove ${name}`} icon={X} look="bare" onClick={() => replace()} />
    </li>
  );
}
