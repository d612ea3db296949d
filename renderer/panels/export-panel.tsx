import { Check, Download, FolderOpen, FolderOutput, TriangleAlert, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { basename, dirname } from '../../core/files/paths.ts';
import type { ExportKind } from '../../core/commands.ts';
import type { ExportTarget, Origin } from '../../core/protocol.ts';
import { EXPORT_FORMATS, EXPORT_SETTINGS } from '../../core/recipe/export-settings.ts';
import { Button, type ButtonProps } from '../controls/button.tsx';
import { Section } from '../controls/section.tsx';
import { Select } from '../controls/select.tsx';
import { SettingRow } from '../controls/setting-row.tsx';
import type { Mark } from '../controls/tabs.tsx';
import { pickFiles } from '../link/files.ts';
import { change, edit, send, settings, workspace } from '../link/state.ts';
import { ExportOptions } from './export-options.tsx';
import { whyNoModel } from './why-not.ts';

const STATUS: Record<ExportTarget['status'], string> = {
  current: 'up to date',
  outdated: 'out of date',
  earlier: 'from an earlier save',
  missing: 'missing',
};

const WHY_UNWATCHED: Partial<Record<Origin, string>> = {
  copy: 'The saves of a dropped copy are not seen. Find it on disk first.',
  shape: 'A shape has no file that could be saved.',
};

const firstLagging = (): ExportTarget | undefined =>
  workspace.value?.targets?.find(({ status }) => status !== 'current');

const describeTarget = ({ path, status }: ExportTarget): string => `${basename(path)} is ${STATUS[status]}`;

function isModelRefused(): boolean {
  const { refused, refusedExport } = workspace.value ?? {};
  return refused !== undefined && (refusedExport === 'export' || refusedExport === 'export-folder');
}

export function ExportButton(): JSX.Element {
  const lagging = firstLagging();
  return (
    <div class="split-button">
      <Button
        label="Export"
        icon={Download}
        look="strong"
        hint={lagging ? describeTarget(lagging) : "Write the engine's file, with the baked maps (Ctrl+E)"}
        whyNot={whyNoModel()}
        onClick={() => send({ type: 'export' })}
      >
        {lagging && <i class="dot" aria-hidden />}
      </Button>
      <Select
        label={EXPORT_SETTINGS.to.label}
        hint="The format to export"
        options={EXPORT_FORMATS}
        value={settings.value.to}
        textOf={(format) => `.${format}`}
        onChange={(format) => change({ to: format })}
      />
    </div>
  );
}

export function exportMark(): Mark | undefined {
  const { exporting } = workspace.value ?? {};
  const lagging = firstLagging();
  if (exporting) return { kind: 'running', says: 'Exporting' };
  if (isModelRefused()) return { kind: 'attention', says: 'A file is in the way' };
  if (lagging) return { kind: 'attention', says: describeTarget(lagging) };
  return settings.value.exportOnSave ? { kind: 'on', says: 'Export on save is on' } : undefined;
}

export function ExportPanel(): JSX.Element {
  const { targets = [], listing, model } = workspace.value ?? {};
  const status = targets.length > 0 ? STATUS[firstLagging()?.status ?? 'current'] : undefined;
  return (
    <>
      <Section title="Places" note={status}>
        {isModelRefused() && (
          <p class="note warning">A file is in the way. Replace it from the problems list, or pick another place.</p>
        )}
        {targets.length === 0 ? (
          <p class="note">Export (Ctrl+E) writes a .{settings.value.to}, and its place is listed here.</p>
        ) : (
          <ul class="files exports" aria-label="Exports">
            {targets.map((target) => (
              <TargetRow key={target.path} {...target} />
            ))}
          </ul>
        )}
        <SettingRow name="exportOnSave" whyNot={model && WHY_UNWATCHED[model.origin]} />
        <Button
          label="Export as…"
          icon={FolderOpen}
          hint="Pick where this model goes (Ctrl+Shift+E)"
          whyNot={whyNoModel()}
          onClick={() => pickFiles('export')}
        />
        {listing && (
          <ExportInto
            kind="export-folder"
            label="Export the folder"
            icon={FolderOutput}
            hint="Convert every listed model, each with its own settings and bake"
          />
        )}
      </Section>
      <ExportOptions />
    </>
  );
}

/** The desktop app always asks where. A browser has a usual place, and a second button for another. */
export function ExportInto({ kind, ...button }: ButtonProps & { kind: ExportKind }): JSX.Element {
  const { hasNativeDialogs, listing, model } = workspace.value ?? {};
  const mustAsk = kind === 'export-folder' && model?.origin === 'copy' && model.path.startsWith(listing?.folder ?? '');
  return (
    <div class="inline wide">
      <Button {...button} onClick={() => (mustAsk ? pickFiles(kind) : send({ type: kind }))} />
      {!hasNativeDialogs && (
        <Button label={`${button.label} into…`} icon={FolderOpen} look="bare" onClick={() => pickFiles(kind)} />
      )}
    </div>
  );
}

function TargetRow({ path, status }: ExportTarget): JSX.Element {
  const isCurrent = status === 'current';
  const forget = (): void =>
    edit((before) => ({
      ...before,
      exports: Object.fromEntries(Object.entries(before.exports).filter(([, each]) => each !== path)),
    }));
  return (
    <li class={isCurrent ? 'file-row' : 'file-row warning'}>
      {isCurrent ? <Check size={12} aria-hidden /> : <TriangleAlert size={12} aria-hidden />}
      <span title={path}>{describeTarget({ path, status })}</span>
      <Button
        label={`Forget ${basename(path)}`}
        icon={X}
        look="bare"
        hint="Stop exporting there. The file stays."
        onClick={forget}
      />
      <small class="path" title={path}>
        <bdi>{dirname(path)}</bdi>
      </small>
    </li>
  );
}
