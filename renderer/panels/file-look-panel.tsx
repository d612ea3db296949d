import { SunMedium, Video } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { NONE } from '../../core/model/distinct-names.ts';
import { cameraNumberOf } from '../../core/model/file-cameras.ts';
import { SETTINGS } from '../../core/recipe/settings.ts';
import { Button } from '../controls/button.tsx';
import { Row } from '../controls/row.tsx';
import { Section } from '../controls/section.tsx';
import { Select } from '../controls/select.tsx';
import { SettingRow } from '../controls/setting-row.tsx';
import { capitalised } from '../controls/wording.ts';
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
      {hasVariants && <NameRow name="variant" names={variants} value={variant} noneText="The file's default" />}
      {hasCameras && (
        <NameRow name="fileCamera" names={cameras} value={camera ?? fileCamera} noneText="The free camera">
          {camera && <Button label="Back to the file's camera" icon={Video} look="bare" onClick={lookThrough} />}
        </NameRow>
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

interface NameRowProps {
  name: 'variant' | 'fileCamera';
  names: string[];
  value: string;
  noneText: string;
  children?: ComponentChildren;
}

function NameRow({ name, names, value, noneText, children }: NameRowProps): JSX.Element {
  const { label, help } = SETTINGS[name];
  const options = [...new Set([NONE, ...names, value])];
  const pick = (option: string): void => change({ [name]: option });
  const textOf = (option: string): string =>
    option === NONE ? noneText : names.includes(option) ? option : `${option} (missing)`;
  return (
    <Row label={label} hint={capitalised(help)} controlId={name} onReset={() => pick(NONE)}>
      <div class="inline">
        <Select id={name} label={label} options={options} value={value} textOf={textOf} onChange={pick} />
        {children}
      </div>
    </Row>
  );
}

function lookThrough(): void {
  live.value?.viewport.lookThrough();
  live.value?.redraw();
}

function fitGain(): void {
  const view = live.value?.viewport.view;
  if (view) change({ fileLightGain: fittingStopsOf(view) });
}
