import { BookmarkPlus } from 'lucide-preact';
import type { JSX } from 'preact';
import { basename } from '../../core/files/paths.ts';
import { BUILT_IN_SKYBOXES } from '../../core/recipe/view-settings.ts';
import { Button } from '../controls/button.tsx';
import { useDropTarget } from '../controls/drop-target.ts';
import { Idle } from '../controls/idle.tsx';
import { Section } from '../controls/section.tsx';
import { SettingRow } from '../controls/setting-row.tsx';
import { pickFiles } from '../link/files.ts';
import { change, settings, workspace } from '../link/state.ts';
import { live } from '../viewport/live-state.ts';
import { lookFromKept } from '../viewport/live-viewport.ts';
import { FileLookPanel } from './file-look-panel.tsx';
import { plainMaterials, unlitNote } from './why-not.ts';

const GIVES_WAY = "The sun gives way to the file's lights. The strongest directional one casts the shadows.";

export function LookPanel(): JSX.Element {
  const { model, skybox } = workspace.value ?? {};
  const givesWay = settings.value.fileLights && model?.summary.lights;
  const materials = plainMaterials();
  const isAllPbr = materials?.every(({ pbr }) => pbr);
  const lacksNormals = materials?.every(({ maps }) => !maps.normal && !maps.clearcoatNormal);
  return (
    <>
      <FileLookPanel />
      <Section title="Sun" note={unlitNote()}>
        <Idle why={givesWay ? GIVES_WAY : undefined}>
          <SettingRow name="lightDirection" slider={{ min: -180, max: 180, step: 1 }} />
          <SettingRow name="lightAltitude" slider={{ min: -90, max: 90, step: 1 }} />
          <SettingRow name="lightColor" />
        </Idle>
        <SettingRow name="shadows" />
      </Section>
      <Section title="Surroundings">
        <SkyboxRow />
        <SettingRow name="skyRotation" slider={{ min: -180, max: 180, step: 1 }} />
        <SettingRow name="ambientColor" />
        <SettingRow name="groundShadow" />
        <Idle why={skybox && 'The grid shows only with the grey skybox.'}>
          <SettingRow name="grid" />
        </Idle>
      </Section>
      <Section title="Camera">
        <SettingRow name="exposure" slider={{ min: -4, max: 4, step: 0.1 }} />
        <SettingRow name="toneMapping" />
        <SettingRow name="orbit">
          <Button
            label="Keep the camera"
            icon={BookmarkPlus}
            look="bare"
            hint="Keep the camera's angles in the recipe, for the next time and for render"
            onClick={keepCamera}
          />
        </SettingRow>
        <SettingRow name="ortho" />
        <SettingRow name="cameraSpeed" slider={{ min: 0.125, max: 8, step: 0.25, isLogarithmic: true }} />
      </Section>
      <Section title="Materials" startsClosed>
        <SettingRow name="alphaMask" />
        <SettingRow name="anisotropicFiltering" slider={{ min: 1, max: 16, step: 1 }} />
        <Idle why={lacksNormals ? 'This model has no normal map.' : undefined}>
          <SettingRow name="flipGreen" />
        </Idle>
        <Idle why={isAllPbr ? 'This model is all PBR, so its highlights come from its roughness.' : undefined}>
          <SettingRow name="specularColor" />
          <SettingRow name="specularPower" slider={{ min: 1, max: 512, step: 0.25, isLogarithmic: true }} />
        </Idle>
      </Section>
    </>
  );
}

/** The model is framed anew, so that the window shows the shot that `render` will give. */
function keepCamera(): void {
  if (!live.value) return;
  const [turn, height] = live.value.viewport.modelRig.orbit.map((angle) => Number(angle.toFixed(1)));
  change({ orbit: [turn, height], fileCamera: 'none', startsAtOrbit: true });
  lookFromKept();
}

function SkyboxRow(): JSX.Element {
  const { skybox } = settings.value;
  const isOwn = !BUILT_IN_SKYBOXES.includes(skybox);
  return (
    <div class="row" role="group" aria-label="Skybox" {...useDropTarget('skybox')}>
      <span>Skybox</span>
      <div class="segments">
        {BUILT_IN_SKYBOXES.map((name) => (
          <Button
            key={name}
            label={name}
            look="quiet"
            aria-pressed={skybox === name}
            onClick={() => change({ skybox: name })}
          />
        ))}
        <Button
          label="Own…"
          look="quiet"
          hint={isOwn ? basename(skybox) : 'Pick or drop a panorama, a DDS cube map, or faces named _0 to _5'}
          aria-pressed={isOwn}
          onClick={() => pickFiles('skybox')}
        />
      </div>
    </div>
  );
}
