import { useSignal } from '@preact/signals';
import { Focus, Undo2 } from 'lucide-preact';
import { basename } from 'pathe';
import type { JSX } from 'preact';
import { countOf } from '../../core/diagnostic.ts';
import { targetOf, type MapTarget } from '../../core/maps/map-choice.ts';
import { withOcclusion } from '../../core/maps/with-occlusion.ts';
import { mapsOf, SLOTS, type Slot } from '../../core/model/material.ts';
import type { SceneMap, SceneMaterial } from '../../core/protocol.ts';
import { Button } from '../controls/button.tsx';
import { useDropTarget } from '../controls/drop-target.ts';
import { Section } from '../controls/section.tsx';
import { Thumbnail } from '../controls/thumbnail.tsx';
import { pickFiles } from '../link/files.ts';
import { send, workspace } from '../link/state.ts';
import { shownModel, soloMaterial } from '../viewport/live-state.ts';

const SLOT_LABELS: Partial<Record<Slot, string>> = { ao: 'AO', metalrough: 'Metal, rough' };

export function MapsPanel(): JSX.Element | null {
  const { scene, occlusion } = workspace.value ?? {};
  const picked = useSignal({ sceneId: 0, index: 0 });
  if (!scene) return null;
  const materials = withOcclusion(scene.materials, occlusion);
  const firstUsed = Math.min(shownModel.value?.parts[0].material ?? 0, materials.length - 1);
  const index = picked.value.sceneId === scene.id ? Math.min(picked.value.index, materials.length - 1) : firstUsed;
  const isSolo = soloMaterial.value !== undefined;
  const pick = (number: number): void => {
    picked.value = { sceneId: scene.id, index: number };
    if (isSolo) soloMaterial.value = number;
  };
  return (
    <Section title="Maps" note={countOf(materials.length, 'material')}>
      <div class="inline">
        <select aria-label="Material" value={index} onChange={({ currentTarget }) => pick(currentTarget.selectedIndex)}>
          {materials.map((material, option) => (
            <option key={option} value={option}>
              {describeMaterial(material)}
            </option>
          ))}
        </select>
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
      {SLOTS.filter((slot) => slot !== (materials[index].pbr ? 'specular' : 'metalrough')).map((slot) => (
        <MapSlot key={slot} target={targetOf(materials, index, slot)} map={materials[index].maps[slot]} />
      ))}
    </Section>
  );
}

function describeMaterial(material: SceneMaterial): string {
  const lacksMap = mapsOf(material).some(([, map]) => !map.image);
  return `${material.name || '(unnamed)'}${lacksMap ? '  (a map is missing)' : ''}`;
}

function MapSlot({ target, map }: { target: MapTarget; map?: SceneMap }): JSX.Element {
  const image = map?.image;
  const isEmbedded = map?.found === workspace.value?.scene?.path;
  const name = map && basename(isEmbedded ? map.asked : (map.found ?? map.asked));
  const state = image ? `${image.width} × ${image.height}` : map && (map.found ? 'unreadable' : 'missing');
  return (
    <div class="slot" data-slot={target.slot} data-lacking={(map && !image) || undefined} {...useDropTarget(target)}>
      <button
        type="button"
        title={map?.found ?? map?.asked ?? 'Pick an image, or drop one here'}
        onClick={() => pickFiles(target)}
      >
        <Thumbnail image={image} />
        <b>{SLOT_LABELS[target.slot] ?? target.slot}</b>
        <small>{state}</small>
        <span class={name ? undefined : 'faint'}>{name ?? 'Drop or pick an image'}</span>
      </button>
      {map?.isChosen && (
        <Button
          label={`Use the model's own ${target.slot} map`}
          icon={Undo2}
          look="bare"
          onClick={() => send({ type: 'reset-map', target })}
        />
      )}
    </div>
  );
}
