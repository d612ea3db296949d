import { SunMedium, Video } from 'lucide-preact';
import type { JSX } from 'preact';
import { NONE } from '../../core/model/distinct-names.ts';
import { cameraNumberOf } from '../../core/model/file-cameras.ts';
import { Button } from '../controls/button.tsx';
import { Section } from '../controls/section.tsx';
import { SettingRow, type SettingProps } from '../controls/setting-row.tsx';
import { change, settings, workspace } from '../link/state.ts';
import { fittingStopsOf } from '../viewport/file-lights.ts';
import { live } from '../viewport/live-state.ts';

/** What the model's own file offers. A setting that it can no longer meet shows too, so that it can be taken back. */
export function FileLookPanel(): JSX.Element | null {
  const { variants = [], cameras = [], lights = 0 } = workspace.value?.model?.summary ?? {};
  const { variant, fileCamera, fileLights } = settings.value;
  const hasVariants = variants.length > 0 || variant !== NONE;
  const hasCameras = cameras.length > 0 || fileCamera !== NONE;
  const hasLights = lights > 0 || fileLights;
  if (!hasVariants && !hasCameras && !hasLights) return null;
  const camera = cameras[cameraNumberOf(cameras, fileCamera)] as string | undefined;
  return (
    <Section title="From the file">
      {hasVariants && <SettingRow name="variant" {...choiceAmong(variants, variant, "The file's default")} />}
      {hasCameras && (
        <SettingRow name="fileCamera" {...choiceAmong(cameras, camera ?? fileCamera, 'The free camera')}>
          {camera && <Button label="Back to the file's camera" icon={Video} look="bare" onClick={lookThrough} />}
        </SettingRow>
      )}
      {hasLights && <SettingRow name="fileLights" />}
      {lights > 0 && fileLights && (
        <SettingRow name="fileLightGain">
          <Button
            label="Fit the gain"
            icon={SunMedium}
            look="bare"
            hint="Find a gain at which these lights show the model well"
            onClick={fitGain}
          />
        </SettingRow>
      )}
    </Section>
  );
}

/** A list of the file's names, with the one that is chosen even if the file has lost it. */
function choiceAmong(names: string[], value: string, noneText: string): Omit<SettingProps<string>, 'name'> {
  const textOf = (option: string): string =>
    option === NONE ? noneText : names.includes(option) ? option : `${option} (missing)`;
  return { options: [NONE, ...names, value], value, textOf };
}

function lookThrough(): void {
  live.value?.viewport.lookThrough();
  live.value?.redraw();
}

function fitGain(): void {
  const view = live.value?.viewport.view;
  if (view) change({ fileLightGain: fittingStopsOf(view) });
}
