import { useSignal } from '@preact/signals';
import { Bookmark, FolderOpen, Scan } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { countOf, messageOf } from '../../core/diagnostic.ts';
import { CAMERAS, type CameraName } from '../../core/recipe/view-settings.ts';
import { Button } from '../controls/button.tsx';
import { canComeBack } from '../link/coming-back.ts';
import { pickFiles } from '../link/files.ts';
import { change, isConnected, send, settings, workspace } from '../link/state.ts';
import { hasPreviousSave, showsPreviousSave } from '../viewport/live-state.ts';
import { frameSubject, lookFrom, lookFromKept, startLiveViewport } from '../viewport/live-viewport.ts';
import { aimedRegion, isPainting, toolTeam } from '../viewport/paint-tool.ts';
import { isHighShown } from './baked-views.ts';
import { movesObjects } from './move-objects.ts';
import { ProbeCard } from './probe-card.tsx';
import { describeRegion, TEAM_LABELS } from './region-row.tsx';
import { Tools } from './tools.tsx';
import { pickedObject } from './tuning.ts';

export function ViewportPane(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const failure = useSignal<string | undefined>(undefined);
  useLayoutEffect(() => {
    try {
      if (canvas.current) startLiveViewport(canvas.current);
    } catch (error) {
      failure.value = messageOf(error);
    }
  }, []);

  const badge = badgeText();
  return (
    <div class="viewport">
      <canvas ref={canvas} tabIndex={0} aria-label="Viewport" />
      {failure.value === undefined ? (
        <Overlays />
      ) : (
        <div class="viewport-message">
          <b>Drydock needs WebGL 2, which did not start</b>
          <p>{failure.value}</p>
        </div>
      )}
      {badge && <p class="viewport-badge">{badge}</p>}
    </div>
  );
}

/** Says why the picture is not the usual live one. */
function badgeText(): string | undefined {
  if (!isConnected.value) return `Drydock has stopped, and your edits are kept. ${wayBack()}`;
  if (showsPreviousSave.value) return hasPreviousSave.value ? 'The previous save' : 'There is no earlier save yet';
  const { high } = workspace.value ?? {};
  if (high && isHighShown.value) return `The high model, ${countOf(high.summary.triangles, 'triangle')} · H flips back`;
  if (movesObjects.value) return `Moving object ${pickedObject.value + 1}: W A S D Q E · Tab picks · Esc ends`;
  return isPainting.value ? paintBadge() : undefined;
}

function paintBadge(): string {
  if (settings.value.view === 'layout') return 'Regions are picked on the model, not in its UV layout · U goes back';
  const aimed = aimedRegion.value;
  return `${TEAM_LABELS[toolTeam.value]}: ${aimed ? describeRegion(aimed) : 'click the model · Alt takes away · Esc ends'}`;
}

const wayBack = (): string =>
  canComeBack()
    ? 'Start it again: this tab comes back, or open the address that it prints.'
    : 'Start it again to go on.';

function Overlays(): JSX.Element | null {
  const { model, opening, diagnostics = [], notice } = workspace.value ?? {};
  // Before the first model has been asked for, there is nothing to say yet.
  if (!model) return opening === undefined && (diagnostics.length > 0 || notice) ? <NothingToShow /> : null;
  return (
    <>
      <Tools />
      <ProbeCard />
      <div class="segments cameras" role="group" aria-label="Camera">
        {settings.value.view !== 'layout' &&
          CAMERAS.map((camera) => (
            <Button key={camera} label={camera} look="quiet" onClick={() => pickCamera(camera)} />
          ))}
        {settings.value.view !== 'layout' && settings.value.orbit !== 'none' && (
          <Button label="Kept camera" icon={Bookmark} look="bare" hint="Go to the kept camera" onClick={lookFromKept} />
        )}
        <Button label="Frame" icon={Scan} look="bare" hint="Frame the model (F)" onClick={frameSubject} />
      </div>
    </>
  );
}

function NothingToShow(): JSX.Element {
  return (
    <div class="viewport-message">
      <b>Nothing to show yet</b>
      <p>
        {workspace.value?.failed
          ? 'Mend the file and save it, or drop another here.'
          : 'Drop a model or a folder here.'}
      </p>
      <div class="inline">
        <Button label="Open a model…" icon={FolderOpen} onClick={() => pickFiles('open')} />
        <Button label="Show the sample" onClick={() => send({ type: 'open-sample' })} />
      </div>
    </div>
  );
}

function pickCamera(camera: CameraName): void {
  change({ camera });
  lookFrom(camera);
}
