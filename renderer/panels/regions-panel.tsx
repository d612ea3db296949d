import { computed } from '@preact/signals';
import { Paintbrush } from 'lucide-preact';
import type { JSX } from 'preact';
import { countOf } from '../../core/diagnostic.ts';
import { swatchesOf } from '../../core/picking.ts';
import { spellSelector, TEAMS, type Selector, type Team } from '../../core/recipe/region.ts';
import { Button } from '../controls/button.tsx';
import { Row } from '../controls/row.tsx';
import { Section } from '../controls/section.tsx';
import { SelectRow } from '../controls/select.tsx';
import { SliderField } from '../controls/slider.tsx';
import { settings, workspace } from '../link/state.ts';
import { shownContent } from '../viewport/live-state.ts';
import { addRegion, isPainting, pointedRegion, toolBy, toolTeam, toolTolerance } from '../viewport/paint-tool.ts';
import { unpaintedOf } from '../viewport/picked-region.ts';
import { chosenTab } from './chosen-tab.ts';
import { pointingAt, RegionRow, TEAM_LABELS, TOLERANCES } from './region-row.tsx';
import { hasOwnMask, whyNoSurface } from './why-not.ts';

const MOST_SWATCHES = 8;
const WAYS: Record<Selector['by'], string> = {
  colour: 'Like colour',
  material: 'Material',
  object: 'Object',
  island: 'UV island',
};
const HINTS: Record<Team, string> = {
  primary: 'Click the model to give it the primary colour (T)',
  secondary: 'Click the model to give it the secondary colour (X swaps)',
  none: 'Click the model to give it back its own paint (Alt+click)',
};

const unpaintedKey = computed(() => {
  const { model, baked } = shownContent.value ?? {};
  const isSeen = chosenTab.value === 'Paint' && toolBy.value === 'colour';
  return (
    isSeen && JSON.stringify([model?.geometry, model?.materials, baked?.sheets.map(({ images }) => images.diffuse)])
  );
});
const mainColours = computed(() => {
  const content = unpaintedKey.value && shownContent.peek();
  const unpainted = content && unpaintedOf(content);
  return unpainted ? swatchesOf(unpainted, MOST_SWATCHES) : [];
});

/** The viewport takes the focus, so that Enter picks at once. */
export function pickUpTool(team = toolTeam.value): void {
  [toolTeam.value, isPainting.value] = [team, true];
  document.querySelector<HTMLElement>('.viewport canvas')?.focus();
}

export function RegionsPanel(): JSX.Element {
  const { regions } = settings.value;
  const whyNot = workspace.value?.model ? whyNoSurface() : 'No model is open.';
  const lacksMask = regions.length === 0 && !hasOwnMask();
  return (
    <Section title="Regions" note={regions.length > 0 ? countOf(regions.length, 'region') : undefined}>
      {lacksMask && !isPainting.value ? (
        <Button
          label="Make a mask"
          icon={Paintbrush}
          hint="Click the parts that are to take the team colours (T)"
          whyNot={whyNot}
          onClick={() => pickUpTool('primary')}
        />
      ) : (
        <Tool whyNot={whyNot} />
      )}
      <Swatches />
      {regions.length > 0 && (
        <ul class="regions" aria-label="Regions">
          {regions.map((region, at) => (
            <RegionRow key={at} region={region} at={at} />
          ))}
        </ul>
      )}
    </Section>
  );
}

function Tool({ whyNot }: { whyNot?: string }): JSX.Element {
  const isOn = (team: Team): boolean => isPainting.value && toolTeam.value === team;
  return (
    <>
      <div class="segments teams" role="group" aria-label="A click gives">
        {TEAMS.map((team) => (
          <Button
            key={team}
            label={TEAM_LABELS[team]}
            look="quiet"
            hint={HINTS[team]}
            whyNot={whyNot}
            aria-pressed={isOn(team)}
            onClick={() => (isOn(team) ? (isPainting.value = false) : pickUpTool(team))}
          />
        ))}
      </div>
      <SelectRow
        id="pickBy"
        label="Pick by"
        options={Object.keys(WAYS) as Selector['by'][]}
        value={toolBy.value}
        textOf={(by) => WAYS[by]}
        onChange={(by) => (toolBy.value = by)}
      />
      {toolBy.value === 'colour' && (
        <Row label="Tolerance" hint="How unlike the clicked colour a paint may be" controlId="tolerance">
          <SliderField
            {...TOLERANCES}
            id="tolerance"
            label="Tolerance"
            value={toolTolerance.value}
            onChange={(value) => (toolTolerance.value = value)}
          />
        </Row>
      )}
    </>
  );
}

function Swatches(): JSX.Element | null {
  if (mainColours.value.length === 0) return null;
  return (
    <div class="row" role="group" aria-label="Main colours">
      <span title="The paints that cover most of the model. Click one in place of the model.">Main colours</span>
      <div class="swatches">
        {mainColours.value.map((colour) => {
          const from = spellSelector({ by: 'colour', colour, tolerance: toolTolerance.value });
          const label = `${TEAM_LABELS[toolTeam.value]}: ${colour.join(', ')}`;
          const take = ({ altKey }: MouseEvent): void => {
            addRegion(from, altKey ? 'none' : undefined);
            pointedRegion.value = undefined;
          };
          const style = { background: `rgb(${colour.join()})` };
          return (
            <button
              key={colour.join()}
              type="button"
              aria-label={label}
              title={label}
              style={style}
              onClick={take}
              {...pointingAt(from)}
            />
          );
        })}
      </div>
    </div>
  );
}
