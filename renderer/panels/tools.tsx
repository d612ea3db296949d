import {
  Anvil,
  Camera,
  FlipHorizontal2,
  GitCommitVertical,
  Grid3x3,
  Grip,
  History,
  Map as MapIcon,
  Palette,
  Pipette,
  Pyramid,
  type LucideIcon,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { countOf } from '../../core/diagnostic.ts';
import { INSPECTING_VIEWS, UV_VIEWS } from '../../core/recipe/view-settings.ts';
import { Button, Toggle } from '../controls/button.tsx';
import { Select } from '../controls/select.tsx';
import { change, settings } from '../link/state.ts';
import { hasWireframe } from '../viewport/setting-keys.ts';
import {
  hasPreviousSave,
  isProbing,
  junctionCount,
  shownDrawCalls,
  shownEffects,
  shownModel,
  showsPreviousSave,
} from '../viewport/live-state.ts';
import { whyNoSurface } from './why-not.ts';
import { bakeNotes, shownKind } from './baked-views.ts';
import { toggleView } from './keys.ts';
import { PICTURE_MENU_ID, PictureMenu } from './picture-menu.tsx';

const VIEW_TOOLS: Record<(typeof INSPECTING_VIEWS)[number], { label: string; icon: LucideIcon; hint?: string }> = {
  wireframe: { label: 'Wireframe', icon: Pyramid, hint: 'Wireframe (W)' },
  layout: { label: 'UV layout', icon: MapIcon, hint: 'UV layout (U)' },
  checker: { label: 'Texel density', icon: Grid3x3 },
  backfaces: { label: 'Back faces', icon: FlipHorizontal2 },
  colors: { label: 'Vertex colours', icon: Palette },
  roughness: { label: 'Roughness view', icon: Grip },
  metalness: { label: 'Metalness view', icon: Anvil },
};

/** The tools for finding what is wrong, down the side of the viewport. */
export function Tools(): JSX.Element {
  const { view, markJunctions } = settings.value;
  return (
    <>
      <div class="segments tools" role="group" aria-label="Inspect">
        {INSPECTING_VIEWS.map((name) => (
          <Button
            key={name}
            {...VIEW_TOOLS[name]}
            look="bare"
            whyNot={view === name || name === 'colors' ? undefined : whyNoSurface()}
            aria-pressed={name === 'wireframe' ? hasWireframe(settings.value) : view === name}
            onClick={() => toggleView(name)}
          />
        ))}
        <hr />
        <Button
          label="Mark T-junctions"
          icon={GitCommitVertical}
          look="bare"
          whyNot={markJunctions ? undefined : whyNoSurface()}
          aria-pressed={markJunctions}
          onClick={() => change({ markJunctions: !markJunctions })}
        />
        <Toggle label="Pixel probe" icon={Pipette} hint="Pixel probe (I)" state={isProbing} />
        <Toggle
          label="Previous save"
          icon={History}
          hint="Previous save (hold B)"
          whyNot={hasPreviousSave.value ? undefined : 'There is no earlier save yet.'}
          state={showsPreviousSave}
        />
        <Button label="Save a picture" icon={Camera} look="bare" popovertarget={PICTURE_MENU_ID} />
      </div>
      <ViewNote />
      <PictureMenu />
    </>
  );
}

/** What the current view means, or what it found. */
function ViewNote(): JSX.Element | null {
  const { view, uvSet, markJunctions } = settings.value;
  const { mesh, loose = [] } = shownModel.value ?? {};
  const readsUvs = UV_VIEWS.includes(view);
  const notes = [
    mesh && shownDrawCalls.value === 0 && 'Everything is hidden',
    view === 'final' && whyNoSurface() && shownEffects.value[0] && 'An effect draws only triangles',
    ...bakeNotes(),
    readsUvs && !mesh?.uvSets[uvSet]
      ? `The model has no UV set ${uvSet}`
      : view === 'layout' && !shownKind.value && 'Overlaps are red',
    whyNoSurface() && (view === 'wireframe' || view === 'backfaces')
      ? 'The model has no triangles'
      : view === 'backfaces' && 'Back faces are red',
    view === 'roughness' && 'White is rough',
    view === 'metalness' && 'White is metal',
    view === 'checker' && 'A check is 32 texels',
    view === 'colors' && ![mesh, ...loose].some((each) => each?.colours) && 'The model has no vertex colours',
    markJunctions &&
      junctionCount.value !== undefined &&
      countOf(junctionCount.value, 'T-junction') + (view === 'optimized' ? ' in the source' : ''),
  ].filter(Boolean);
  const setCount = readsUvs ? Math.max(mesh?.uvSets.length ?? 0, uvSet + 1) : 0;
  if (notes.length === 0 && setCount < 2) return null;
  return (
    <div class="view-note inline">
      {notes.join(' · ')}
      {setCount > 1 && (
        <Select
          label="UV set"
          options={[...Array(setCount).keys()]}
          value={uvSet}
          textOf={(set) => `UV set ${set}`}
          onChange={(set) => change({ uvSet: set })}
        />
      )}
    </div>
  );
}
