import { Eye } from 'lucide-preact';
import type { JSX } from 'preact';
import { withCommas } from '../../core/diagnostic.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { mapsOf } from '../../core/model/material.ts';
import { BUDGET_SETTINGS } from '../../core/recipe/budget-settings.ts';
import type { ExportFormat } from '../../core/recipe/export-settings.ts';
import { makesMask } from '../../core/recipe/paint-settings.ts';
import { bakesMaps, wantsLevels } from '../../core/recipe/simplify-settings.ts';
import { TEXTURE_SETTINGS } from '../../core/recipe/texture-settings.ts';
import { Button } from '../controls/button.tsx';
import { Idle } from '../controls/idle.tsx';
import { Section } from '../controls/section.tsx';
import { SettingRow } from '../controls/setting-row.tsx';
import { settings, workspace } from '../link/state.ts';
import { showLevel, shownExport } from './optimized-view.ts';
import { whyNoModel, whyNoSurface } from './why-not.ts';

const USUAL_SIDES = [4096, 2048, 1024, 512, 256, 128];

const writes = (format: ExportFormat): boolean =>
  settings.value.to === format || (workspace.value?.targets ?? []).some(({ path }) => extensionOf(path) === format);

/** What an export does, with what most people need first. */
export function ExportOptions(): JSX.Element {
  const { maxTriangles, maxDrawCalls, maxTextureMemory } = settings.value;
  const hasBudget = [maxTriangles, maxDrawCalls, maxTextureMemory].some((budget) => budget !== 'none');
  return (
    <>
      <Size />
      <GameModel />
      <Section title="Maps">
        <Idle why={writes('glb') ? undefined : 'A .bin carries the mask and the liveries, for the game to paint.'}>
          <SettingRow name="paint" />
        </Idle>
        <Idle why={writes('bin') ? undefined : 'A .glb always has its maps inside, each with its own channels.'}>
          <SettingRow name="optimizeTextures" />
          <SettingRow name="embed" />
        </Idle>
      </Section>
      <Section title="Axes and repair">
        <SettingRow name="up" />
        <SettingRow name="scale" />
        <SettingRow name="fixTJunctions" />
      </Section>
      <Section title="Budgets" note={hasBudget ? 'set' : undefined} startsClosed>
        {(Object.keys(BUDGET_SETTINGS) as (keyof typeof BUDGET_SETTINGS)[]).map((name) => (
          <SettingRow key={name} name={name} />
        ))}
        <p class="note">The Scene panel marks what is over, and drydock check fails it.</p>
      </Section>
    </>
  );
}

function Size(): JSX.Element {
  const { compress, textures, level } = settings.value;
  const { model } = workspace.value ?? {};
  const makesMaps = bakesMaps(settings.value) || makesMask(settings.value);
  const hasMaps = !model || makesMaps || model.materials.some((material) => mapsOf(material).length > 0);
  const isLossy = textures === 'auto' ? compress : textures === 'webp' || textures === 'ktx2';
  const compressesNothing = !writes('glb') && (textures !== 'auto' || !hasMaps);
  return (
    <Section title="Size">
      <Idle why={compressesNothing ? "Only a .glb's geometry is compressed." : undefined}>
        <SettingRow name="compress" />
      </Idle>
      <Idle why={hasMaps ? undefined : 'The model has no maps.'}>
        <LargestSide />
        <SettingRow name="textures" />
        <Idle why={isLossy || !hasMaps ? undefined : 'Only WebP and KTX2 have a quality.'}>
          <SettingRow name="textureQuality" />
        </Idle>
      </Idle>
      <Button
        label="See what ships"
        icon={Eye}
        hint="Draw the exported file, beside its size (2)"
        whyNot={whyNoModel()}
        onClick={() => showLevel(level)}
      />
    </Section>
  );
}

/** A size from a flag or a file is among the choices too. */
function LargestSide(): JSX.Element {
  const { initial } = TEXTURE_SETTINGS.maxTextureSize;
  const sides = [initial, settings.value.maxTextureSize, ...USUAL_SIDES].sort((a, b) => b - a);
  return (
    <SettingRow name="maxTextureSize" options={sides} textOf={(side) => (side === initial ? 'No limit' : `${side}`)} />
  );
}

function GameModel(): JSX.Element {
  const { triangles } = settings.value;
  const own = workspace.value?.model?.summary.triangles;
  const isMet = own !== undefined && triangles !== 'none' && own <= triangles;
  const hasGlbLevels = writes('glb') && (wantsLevels(settings.value) || (shownExport.value?.levels.length ?? 1) > 1);
  const why = own === 0 ? whyNoSurface() : undefined;
  return (
    <Section title="Game model">
      <Idle why={why}>
        <Idle why={isMet && !why ? `The model has only ${withCommas(own)}, so it stays as it is.` : undefined}>
          <SettingRow name="triangles" />
        </Idle>
        <SettingRow name="lods" />
        <Idle why={hasGlbLevels || why ? undefined : 'It says how a .glb holds its levels of detail.'}>
          <SettingRow name="msftLod" />
        </Idle>
      </Idle>
      {!why && <p class="note">Type a count such as 5000, and levels such as 50%,25%.</p>}
    </Section>
  );
}
