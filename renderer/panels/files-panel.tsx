import { Check, Link, TriangleAlert } from 'lucide-preact';
import { dirname, relative } from 'pathe';
import type { JSX } from 'preact';
import { countOf } from '../../core/diagnostic.ts';
import { mapsOf } from '../../core/model/material.ts';
import type { Scene } from '../../core/protocol.ts';
import { Button } from '../controls/button.tsx';
import { useDropTarget } from '../controls/drop-target.ts';
import { Section } from '../controls/section.tsx';
import { pickFiles } from '../link/files.ts';
import { workspace } from '../link/state.ts';

/** Each file that the model asks for, and where it was found or looked for. */
export function FilesPanel(): JSX.Element | null {
  const scene = workspace.value?.scene;
  const maps =
    scene?.materials.flatMap(mapsOf).map(([, { asked, found }]) => [asked, found ?? undefined] as const) ?? [];
  const files = new Map([...(scene?.companions.map(({ asked, found }) => [asked, found] as const) ?? []), ...maps]);
  if (!scene || files.size === 0) return null;
  const missing = [...files.values()].filter((found) => found === undefined).length;
  return (
    <Section
      title="Files"
      note={missing > 0 ? `${missing} missing` : countOf(files.size, 'file')}
      startsClosed={missing === 0}
    >
      <ul aria-label="Files">
        {[...files].map(([asked, found]) => (
          <FileRow key={asked} asked={asked} found={found} scene={scene} />
        ))}
      </ul>
    </Section>
  );
}

function FileRow({ asked, found, scene }: { asked: string; found?: string; scene: Scene }): JSX.Element {
  const fromModel = (path: string): string => relative(dirname(scene.path), path) || "the model's folder";
  const whereabouts = found === scene.path ? 'Inside the model' : found && `Found at ${fromModel(found)}`;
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
      <small title={found ?? scene.searched.join('\n')}>
        {whereabouts ??
          `Looked in ${scene.searched.slice(0, 8).map(fromModel).join(', ')}${scene.searched.length > 8 ? ' and more' : ''}`}
      </small>
    </li>
  );
}
