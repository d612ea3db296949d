import { useSignal } from '@preact/signals';
import { Camera, LayoutGrid } from 'lucide-preact';
import type { JSX } from 'preact';
import { stemOf } from '../../core/files/paths.ts';
import { parsePictureSize, PICTURE_SIZE_EXPECTS } from '../../core/recipe/picture-size.ts';
import { Button } from '../controls/button.tsx';
import { Row } from '../controls/row.tsx';
import { Switch } from '../controls/switch.tsx';
import { TextField } from '../controls/text-field.tsx';
import { offerDownload, workspace } from '../link/state.ts';
import { live } from '../viewport/live-state.ts';
import { snapshot } from '../viewport/snapshot.ts';

export const PICTURE_MENU_ID = 'picture-menu';
const KEEP_URL_MS = 60_000;

export function PictureMenu(): JSX.Element {
  const size = useSignal([1920, 1080]);
  const isTransparent = useSignal(false);

  function save(isLiverySheet: boolean): void {
    if (!live.value) return;
    const [width, height] = size.value;
    const name = `${stemOf(workspace.value?.model?.path ?? '').replace('shape:', '')}-${isLiverySheet ? 'liveries' : 'screenshot'}.png`;
    const picture = snapshot(live.value.viewport, { width, height, isTransparent: isTransparent.value, isLiverySheet });
    live.value.redraw();
    picture.toBlob((png) => {
      const url = URL.createObjectURL(png ?? new Blob());
      offerDownload(url, name);
      setTimeout(() => URL.revokeObjectURL(url), KEEP_URL_MS);
    });
  }

  const closes = { popovertarget: PICTURE_MENU_ID, popovertargetaction: 'hide' } as const;
  return (
    <section id={PICTURE_MENU_ID} class="popover picture-menu" popover="auto" aria-label="Save a picture">
      <h2>Save a picture</h2>
      <Row label="Pixels" controlId="picture-size">
        <TextField
          id="picture-size"
          value={size.value.join('x')}
          expects={PICTURE_SIZE_EXPECTS}
          parse={parsePictureSize}
          onChange={(next) => (size.value = next)}
        />
      </Row>
      <Row label="Transparent" controlId="picture-alpha">
        <Switch
          id="picture-alpha"
          label="Transparent"
          isOn={isTransparent.value}
          onChange={(isOn) => (isTransparent.value = isOn)}
        />
      </Row>
      <Button label="Screenshot" icon={Camera} autofocus {...closes} onClick={() => save(false)} />
      <Button
        label="Livery sheet"
        icon={LayoutGrid}
        hint="Each livery, clean, worn and filthy"
        {...closes}
        onClick={() => save(true)}
      />
    </section>
  );
}
