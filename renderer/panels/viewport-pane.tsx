import { useSignal } from '@preact/signals';
import { Scan } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { hasErrors, messageOf } from '../../core/diagnostic.ts';
import { CAMERAS, type CameraName } from '../../core/settings/view-settings.ts';
import { Button } from '../controls/button.tsx';
import { change, settings, workspace } from '../link/state.ts';
import { hasPreviousSave, live, showsPreviousSave } from '../viewport/live-state.ts';
import { frameSubject, startLiveViewport } from '../viewport/live-viewport.ts';
import { movesObjects } from './move-objects.ts';
import { pickedObject } from './tuning.ts';
import { ProbeCard } from './probe-card.tsx';
import { Tools } from './tools.tsx';

function lookFrom(camera: CameraName): void {
  change({ camera });
  live.value?.viewport.measureSubject();
  live.value?.viewport.modelRig.lookFrom(camera, true);
}

export function ViewportPane(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const failure = useSignal<string | undefined>(undefined);
  useLayoutEffect(() => {
    try {
      if (canvas.current) startLiveViewport(canvas.current);
    } catch (error) {
      failure.value = `Drydock needs WebGL 2, which did not start: ${messageOf(error)}`;
    }
  }, []);

  const { scene, opening, diagnostics = [] } = workspace.value ?? {};
  const isEmpty = !scene && opening === undefined && hasErrors(diagnostics);
  const message = failure.value ?? (isEmpty ? 'Nothing to show yet. Mend the file, or drop another model here.' : '');
  return (
    <div class="viewport">
      <canvas ref={canvas} tabIndex={0} aria-label="Viewport" />
      {message && <p class="viewport-message">{message}</p>}
      {showsPreviousSave.value && (
        <p class="viewport-badge">{hasPreviousSave.value ? 'The previous save' : 'There is no earlier save yet'}</p>
      )}
      {movesObjects.value && (
        <p class="viewport-badge">Moving object {pickedObject.value + 1}. Tab picks, WASDQE move, M ends</p>
      )}
      <Tools />
      <ProbeCard />
      <div class="segments cameras" role="group" aria-label="Camera">
        {settings.value.view !== 'layout' &&
          CAMERAS.map((camera) => <Button key={camera} label={camera} look="quiet" onClick={() => lookFrom(camera)} />)}
        <Button label="Frame" icon={Scan} look="bare" hint="Frame the model (F)" onClick={frameSubject} />
      </div>
    </div>
  );
}
