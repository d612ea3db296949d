import { Check, Link, TriangleAlert } from 'lucide-preact';
import { dirname, relative } from 'pathe';
import type { JSX } from 'preact';
import { countOf } from '../../core/diagnostic.ts';
import { mapsOf } from '../../core/model/material.ts';
import type { AskedFiles } from '../../core/protocol.ts';
import { Button } from '../controls/button.tsx';
import { useDropTarget } from '../controls/drop-target.ts';
import { Section } from '../controls/section.tsx';
import { pickFiles } from '../link/files.ts';
import { workspace } from '../link/state.ts';

/** Each file that the model asks for, and where it was found or looked for. */
export function FilesPanel(): JSX.Element | null {
  const { scene, failed } = workspace.value ?? {};
  const model = failed ?? scene;
  const maps = failed ? [] : (scene?.materials.flatMap(mapsOf).map(([, map]) => map) ?? []);
  const files = new Map([...(model?.companions ?? []), ...maps].map(({ asked, found }) => [asked, found ?? undefined]));
  if (!model || files.size === 0) return null;
  const missing = [...files.values()].filter((found) => found === undefined).length;
  return (
    <Section
      title="Files"
      note={missing > 0 ? `${missing} missing` : countOf(files.size, 'file')}
      startsClosed={missing === 0}
    >
      <ul aria-label="Files">
        {[...files].map(([asked, found]) => (
          <FileRow key={asked} asked={asked} found={found} model={model} />
        ))}
      </ul>
    </Section>
  );
}

function FileRow({ asked, found, model }: { asked: string; found?: string; model: AskedFiles }): JSX.Element {
  const fromModel = (path: string): string => relative(dirname(model.path), path) || "the model's folder";
  const whereabouts = found === model.path ? 'Inside the model' : found && `Found at ${fromModel(found)}`;
  return (
    <li class={`file-row ${found ? '' : 'warning'}`} {...useDropTarget({ relink: asked })}>
      {found ? <Check size={12} aria-label="found" /> : <TriangleAlert size={12} aria-label="missing" />}
      <span title={asked}>{asked}</span>
      <Button
        label={`Relink ${asked}`}
        icon={Link}
        look="bare"
        hint="Relink: pick another file, or drop one here"
        onClick={() => pickFiles({ relink: asked })}
      />
      <small title={found ?? model.searched.join('\n')}>
        {whereabouts ??
          `Looked in ${model.searched.slice(0, 8).map(fromModel).join(', ')}${model.searched.length > 8 ? ' and more' : ''}`}
      </small>
    </li>
  );
}
