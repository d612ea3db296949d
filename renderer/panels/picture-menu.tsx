import { useSignal } from '@preact/signals';
import { Camera, LayoutGrid, Rotate3d, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../core/diagnostic.ts';
import { stemOf } from '../../core/files/paths.ts';
import type { PictureRequest } from '../../core/protocol.ts';
import { parsePictureSize, PICTURE_SIZE_EXPECTS } from '../../core/recipe/picture-size.ts';
import { TURNTABLE_FRAMES } from '../../core/recipe/turntable.ts';
import { Button } from '../controls/button.tsx';
import { Row } from '../controls/row.tsx';
import { Switch } from '../controls/switch.tsx';
import { KindField, TextField } from '../controls/text-field.tsx';
import { offerDownload, settings, workspace } from '../link/state.ts';
import { live } from '../viewport/live-state.ts';
import { snapshot } from '../viewport/snapshot.ts';
import { recordTurntable } from '../viewport/turntable.ts';

export const PICTURE_MENU_ID = 'picture-menu';
const KEEP_URL_MS = 60_000;

const nameFor = (ending: string): string =>
  `${stemOf(workspace.value?.model?.path ?? '').replace('shape:', '')}-${ending}`;

function download(file: Blob, name: string): void {
  const url = URL.createObjectURL(file);
  offerDownload(url, name);
  setTimeout(() => URL.revokeObjectURL(url), KEEP_URL_MS);
}

export function PictureMenu(): JSX.Element {
  const [[width, height], setSize] = useState([1920, 1080]);
  const [isTransparent, setTransparent] = useState(false);
  const request = { width, height, isTransparent };

  function save(isLiverySheet: boolean): void {
    if (!live.value) return;
    const name = nameFor(isLiverySheet ? 'liveries.png' : 'screenshot.png');
    const picture = snapshot(live.value.viewport, { ...request, isLiverySheet });
    live.value.redraw();
    void picture.then((canvas) => canvas.toBlob((png) => download(png ?? new Blob(), name)));
  }

  const closes = { popovertarget: PICTURE_MENU_ID, popovertargetaction: 'hide' } as const;
  return (
    <section id={PICTURE_MENU_ID} class="popover picture-menu" popover="auto" aria-label="Save a picture">
      <h2>Save a picture</h2>
      <Row label="Pixels" controlId="picture-size">
        <TextField
          id="picture-size"
          value={`${width}x${height}`}
          expects={PICTURE_SIZE_EXPECTS}
          parse={parsePictureSize}
          onChange={setSize}
        />
      </Row>
      <Row label="Transparent" controlId="picture-alpha">
        <Switch id="picture-alpha" label="Transparent" value={isTransparent} onChange={setTransparent} />
      </Row>
      <Button label="Screenshot" icon={Camera} autofocus {...closes} onClick={() => save(false)} />
      <Button
        label="Livery sheet"
        icon={LayoutGrid}
        hint="Each livery, clean, worn and filthy"
        {...closes}
        onClick={() => save(true)}
      />
      <Turntable request={request} />
    </section>
  );
}

function Turntable({ request }: { request: PictureRequest }): JSX.Element {
  const [frames, setFrames] = useState(36);
  const progress = useSignal<string | undefined>(undefined);
  const recording = useSignal<AbortController | undefined>(undefined);
  const failure = useSignal<string | undefined>(undefined);

  async function record(): Promise<void> {
    if (!live.value) return;
    const name = nameFor('turntable.webp');
    const tell = (done: number): void => void (progress.value = `${done} of ${frames} frames`);
    const { signal } = (recording.value = new AbortController());
    failure.value = undefined;
    tell(0);
    try {
      download(await recordTurntable(live.value.viewport, request, frames, { signal, onFrame: tell }), name);
    } catch (error) {
      if (!signal.aborted) failure.value = `No turntable was made: ${messageOf(error)}.`;
    }
    progress.value = undefined;
  }

  const whyNotView = settings.value.view === 'layout' ? 'The layout view is flat' : undefined;
  return (
    <>
      <Row label="Frames" controlId="picture-frames">
        <KindField id="picture-frames" kind={TURNTABLE_FRAMES} value={frames} onChange={setFrames} />
      </Row>
      <Button
        label={progress.value ?? 'Turntable'}
        icon={Rotate3d}
        hint="An animated WebP, once round the model"
        whyNot={progress.value ? 'A turntable is being drawn' : whyNotView}
        onClick={() => void record()}
      />
      {progress.value && <Button label="Cancel the turntable" icon={X} onClick={() => recording.value?.abort()} />}
      {failure.value && (
        <p class="field-message" role="alert">
          {failure.value}
        </p>
      )}
    </>
  );
}
