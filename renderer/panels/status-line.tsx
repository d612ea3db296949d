import { CircleCheck, CircleX, FolderSearch, Keyboard, PanelLeft, PanelRight, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { countOf, hasErrors } from '../../core/diagnostic.ts';
import { basename } from '../../core/files/paths.ts';
import { diagonalOf } from '../../core/model/bounds.ts';
import type { LoadedModel } from '../../core/protocol.ts';
import { Button, Toggle } from '../controls/button.tsx';
import { coordinatesOf } from '../controls/wording.ts';
import { pickFiles, shownPath } from '../link/files.ts';
import { isConnected, send, workspace } from '../link/state.ts';
import { allProblems, lastReload } from '../viewport/live-state.ts';
import { KEY_LIST_ID } from './keys.ts';
import { showsAssets, showsProblems, showsSettings } from './layout.ts';

export function StatusLine(): JSX.Element {
  const model = workspace.value?.model;
  return (
    <footer class="status">
      <ProblemCount />
      {model && <ModelFacts model={model} />}
      <CopyNote />
      <div class="activity" role="status">
        <Activity />
      </div>
      <Toggle label="Assets panel" icon={PanelLeft} hint="Assets panel ([)" state={showsAssets} />
      <Toggle label="Settings panel" icon={PanelRight} hint="Settings panel (])" state={showsSettings} />
      <Button label="Keys" icon={Keyboard} look="bare" hint="Keys (?)" popovertarget={KEY_LIST_ID} />
    </footer>
  );
}

function ProblemCount(): JSX.Element {
  const problems = allProblems.value;
  const severity = hasErrors(problems) ? 'error' : problems.length > 0 ? 'warning' : 'none';
  return (
    <div class={severity}>
      <Button
        label={problems.length > 0 ? countOf(problems.length, 'problem') : 'No problems'}
        icon={{ error: CircleX, warning: TriangleAlert, none: CircleCheck }[severity]}
        look="quiet"
        hint="Problems (P)"
        aria-expanded={showsProblems.value}
        onClick={() => (showsProblems.value = !showsProblems.value)}
      />
    </div>
  );
}

function ModelFacts({ model: { path, summary } }: { model: LoadedModel }): JSX.Element {
  const { min, max } = summary.bounds;
  const rounded = (point: number[]): string => coordinatesOf(point, diagonalOf(summary.bounds)).join(', ');
  const { triangles, lines = 0, points = 0 } = summary;
  const counts = Object.entries({ triangle: triangles, line: lines, point: points }).filter(([, count]) => count > 0);
  const size = max.map((value, axis) => Number((value - min[axis]).toPrecision(3))).join(' × ');
  return (
    <>
      <b title={shownPath(path)}>{basename(path)}</b>
      <span>{counts.map(([name, count]) => countOf(count, name)).join(', ')}</span>
      {triangles > 0 && <span class="optional">{countOf(summary.vertices, 'vertex', 'vertices')}</span>}
      <span class="optional" title={`From ${rounded(min)} to ${rounded(max)}`}>
        {size}
      </span>
    </>
  );
}

function CopyNote(): JSX.Element | null {
  const { copies: [copy, ...others] = [], model } = workspace.value ?? {};
  if (copy === undefined || !isConnected.value) return null;
  const which = copy === model?.path ? 'A copy' : `${basename(copy)} is a copy`;
  const more = others.length > 0 ? ` So are ${others.map((path) => basename(path)).join(', ')}.` : '';
  return (
    <>
      <span class="warning" title={`A browser hands over a copy of what is dropped, so its saves do not show.${more}`}>
        {which}: not watched
      </span>
      <Button label="Find on disk…" icon={FolderSearch} look="quiet" onClick={() => pickFiles({ original: copy })} />
    </>
  );
}

function Activity(): JSX.Element | null {
  const { baking, painting, optimizing, exporting, loading, searching, opening, notice, reload } =
    workspace.value ?? {};
  const step = baking ?? painting?.progress;
  const job = step && exporting ? { ...step, label: `${step.label} to export` } : (step ?? exporting ?? optimizing);
  if (!isConnected.value) return <span class="error">Drydock has stopped</span>;
  if (searching)
    return <Progress label={`Looking through ${basename(searching.folder)}: ${countOf(searching.files, 'file')}`} />;
  if (loading) return <Progress label={`${loading.step} ${basename(loading.file)}`} share={loading.share} />;
  if (opening !== undefined) return <span>Opening {basename(opening)}…</span>;
  if (job) return <Progress {...job} />;
  if (notice) return <span title={notice}>{notice}</span>;
  if (!reload || !lastReload.value) return null;

  const { files, noticedAt, readyAt, fetchedAt, drawnAt } = lastReload.value;
  return (
    <span title={files.join(', ')}>
      Reloaded {files.length === 1 ? files[0] : countOf(files.length, 'file')} in {drawnAt - noticedAt} ms{' '}
      <small>
        (read {readyAt - noticedAt}, send {fetchedAt - readyAt}, GPU {drawnAt - fetchedAt}) at{' '}
        {new Date(drawnAt).toTimeString().slice(0, 8)}
      </small>
    </span>
  );
}

function Progress({ label, share }: { label: string; share?: number }): JSX.Element {
  return (
    <>
      <span>{label}</span>
      {/* A bar that has had a value does not go back to having none, so it is made anew. */}
      <progress key={share === undefined} aria-label={label} value={share} />
      <Button label="Cancel" hint="Cancel (Esc)" onClick={() => send({ type: 'cancel' })} />
    </>
  );
}
