import { Map as MapIcon, Save } from 'lucide-preact';
import type { JSX } from 'preact';
import type { BakedSheet } from '../../core/protocol.ts';
import { withKind } from '../../core/recipe/bake-edits.ts';
import { BAKE_KIND_NAMES, type BakeKind } from '../../core/recipe/bake-settings.ts';
import { Button } from '../controls/button.tsx';
import { SelectRow } from '../controls/select.tsx';
import { Thumbnail } from '../controls/thumbnail.tsx';
import { kindLabel } from '../controls/wording.ts';
import { pickFiles } from '../link/files.ts';
import { change, edit, settings, workspace } from '../link/state.ts';
import { bakedKinds, pickedSheet, showMap, shownKind } from './baked-views.ts';
import { whyNoModel } from './why-not.ts';

const USES: Record<BakeKind, string> = {
  ao: 'Shade in creases and corners. It is exported.',
  normal: "The high model's detail, in tangent space. It is exported.",
  'object-normal': "The high model's normals, in model space",
  bent: 'The mean open direction, in tangent space',
  height: 'How far the high model lies outside the low one',
  curvature: 'Light on edges and dark in creases, for wear and dirt',
  thickness: 'Dark where the model is thin, for light that shines through',
  position: "The place in the model's box, for gradients",
  id: 'A colour for each material, for masks',
  diffuse: "The high model's base colour. It is exported.",
};

export function KindChoice(): JSX.Element {
  const { kinds } = settings.value;
  return (
    <div class="kinds" role="group" aria-label="Maps to bake">
      {BAKE_KIND_NAMES.map((kind) => {
        const isOn = kinds.includes(kind);
        const isLast = isOn && kinds.length === 1;
        return (
          <label key={kind} title={isLast ? 'A bake needs one map. Pick another first.' : USES[kind]}>
            <input
              type="checkbox"
              checked={isOn}
              disabled={isLast}
              onChange={() => edit((recipe) => withKind(recipe, kind, !isOn))}
            />
            {kindLabel(kind)}
          </label>
        );
      })}
    </div>
  );
}

/** What the bake has made, to look at and to save. */
export function BakedMaps(): JSX.Element {
  const { sheets = [] } = workspace.value?.baked ?? {};
  const [sheet, shown] = [pickedSheet.value, shownKind.value];
  const kinds = bakedKinds.value;
  const isFlat = shown !== undefined && settings.value.view === 'layout';
  return (
    <>
      {sheet && (
        <SelectRow
          label="Maps of"
          options={[...sheets.keys()]}
          value={sheets.indexOf(sheet)}
          textOf={(at) => nameOf(sheets[at])}
          onChange={(at) => change({ bakedSheet: at, ...(isFlat && { uvSet: sheets[at].uvSet }) })}
        />
      )}
      {kinds.length > 0 && (
        <div class="baked-maps" role="group" aria-label="Baked maps">
          {kinds.map((kind) => (
            <button
              key={kind}
              type="button"
              title={`${kindLabel(kind)}: show this map alone (K)`}
              aria-pressed={kind === shown}
              onClick={() => (kind === shown ? showMap(undefined) : showMap(kind, isFlat))}
            >
              <Thumbnail image={sheet?.thumbnails[kind]} />
              <span>{kindLabel(kind)}</span>
            </button>
          ))}
        </div>
      )}
      <div class="inline wide">
        <Button
          label="Flat"
          icon={MapIcon}
          hint="Show the map flat, under its UVs (U)"
          whyNot={kinds.length > 0 ? undefined : 'No map is baked yet.'}
          aria-pressed={isFlat}
          onClick={() => showMap(shown ?? kinds[0], !isFlat)}
        />
        <Button
          label="Save maps…"
          icon={Save}
          hint="Write each chosen map as a PNG, into a folder"
          whyNot={whyNoModel()}
          onClick={() => pickFiles('export-maps')}
        />
      </div>
    </>
  );
}

function nameOf({ material }: BakedSheet): string {
  const { model } = workspace.value ?? {};
  const { name, tile } = model?.materials.at(material ?? 0) ?? {};
  return [name, tile].filter(Boolean).join(', ') || '(unnamed)';
}
