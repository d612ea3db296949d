import { useSignal } from '@preact/signals';
import { Focus } from 'lucide-preact';
import type { JSX } from 'preact';
import { countOf } from '../../core/diagnostic.ts';
import { targetOf, withoutChoice, type MapTarget } from '../../core/maps/map-choice.ts';
import { sourceOf, withBake, withPaint } from '../../core/content.ts';
import { basename } from '../../core/files/paths.ts';
import { isLayerSlot } from '../../core/model/layers.ts';
import { mapsOf, SLOTS, type Slot } from '../../core/model/material.ts';
import type { LoadedMap, LoadedMaterial } from '../../core/protocol.ts';
import { Button } from '../controls/button.tsx';
import { ImageSlot } from '../controls/image-slot.tsx';
import { Section } from '../controls/section.tsx';
import { Select } from '../controls/select.tsx';
import { slotLabel } from '../controls/wording.ts';
import { shownPath } from '../link/files.ts';
import { edit, workspace } from '../link/state.ts';
import { shownModel, soloMaterial } from '../viewport/live-state.ts';

export function MapsPanel(): JSX.Element | null {
  const { model, baked, painted } = workspace.value ?? {};
  const picked = useSignal({ sceneId: 0, index: 0 });
  if (!model) return null;
  const materials = withBake(model.materials, baked);
  const { parts = [], loose = [] } = shownModel.value ?? {};
  const firstUsed = Math.min(sourceOf({ painted }, parts.at(0)?.material ?? 0), materials.length - 1);
  const index = picked.value.sceneId === model.id ? Math.min(picked.value.index, materials.length - 1) : firstUsed;
  const usesIt = ({ material }: { material: number }): boolean => sourceOf({ painted }, material) === index;
  const isLoose = loose.some(usesIt) && !parts.some(usesIt);
  // The artist's own maps stay in their slots. An empty one shows the mask that is made.
  const masked = withPaint(materials, painted).find((each, at) => usesIt({ material: at }) && each.maps.misc);
  const maps = { misc: masked?.maps.misc, ...materials[index].maps };
  const slotOf = (slot: Slot): JSX.Element => (
    <MapSlot key={slot} target={targetOf(materials, index, slot)} map={maps[slot]} />
  );
  const isSolo = soloMaterial.value !== undefined;
  const pick = (number: number): void => {
    picked.value = { sceneId: model.id, index: number };
    if (isSolo) soloMaterial.value = number;
  };
  return (
    <Section title="Maps" note={countOf(materials.length, 'material')}>
      <div class="inline">
        <Select
          label="Material"
          options={[...materials.keys()]}
          value={index}
          textOf={(at) => describeMaterial(materials[at])}
          onChange={pick}
        />
        {materials.length > 1 && (
          <Button
            label="Show only this material"
            icon={Focus}
            look="bare"
            aria-pressed={isSolo}
            onClick={() => (soloMaterial.value = isSolo ? undefined : index)}
          />
        )}
      </div>
      {isLoose ? <p class="note">Points and lines take no maps.</p> : slotsOf(materials[index]).map(slotOf)}
    </Section>
  );
}

/** Those that are filled, and those that would be of use. Metal and roughness are in one map or in two. */
function slotsOf({ pbr, maps }: LoadedMaterial): Slot[] {
  const isSeparate = (maps.roughness ?? maps.metalness) !== undefined;
  const applies: Partial<Record<Slot, boolean>> = {
    specular: !pbr,
    metalrough: pbr !== undefined && !isSeparate,
    roughness: pbr !== undefined && (isSeparate || !maps.metalrough),
    metalness: pbr !== undefined && (isSeparate || !maps.metalrough),
  };
  return SLOTS.filter((slot) => maps[slot] !== undefined || (applies[slot] ?? !isLayerSlot(slot)));
}

function describeMaterial(material: LoadedMaterial): string {
  const lacksMap = mapsOf(material).some(([, map]) => !map.image);
  // Quake and Doom tools name a material by a path, whose start would fill the field.
  const name = material.name.replace(/^([\w/]{16,})\/(\w+)$/, '$2, in $1') || '(unnamed)';
  return `${name}${lacksMap ? '  (a map is missing)' : ''}`;
}

function MapSlot({ target, map }: { target: MapTarget; map?: LoadedMap }): JSX.Element {
  const isEmbedded = map?.found === workspace.value?.model?.path;
  const fault = map?.found ? 'unreadable' : 'missing';
  const { materials = [] } = workspace.value?.model ?? {};
  const run = (): void => edit((recipe) => ({ ...recipe, maps: withoutChoice(recipe.maps, target, materials) }));
  const reset = { label: `Use the model's own ${target.slot} map`, run };
  return (
    <ImageSlot
      data-slot={target.slot}
      label={slotLabel(target.slot)}
      destination={target}
      image={map?.image}
      source={map && basename(isEmbedded ? map.asked : (map.found ?? map.asked))}
      path={map && shownPath(map.found ?? map.asked)}
      fault={map && !map.image ? fault : undefined}
      reset={map?.isChosen ? reset : undefined}
    />
  );
}
