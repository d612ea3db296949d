import { Download, FolderOutput } from 'lucide-preact';
import type { JSX } from 'preact';
import { EXPORT_SETTINGS, type ExportSettings } from '../../core/recipe/export-settings.ts';
import { Button } from '../controls/button.tsx';
import { Section } from '../controls/section.tsx';
import { Select } from '../controls/select.tsx';
import { SettingRow } from '../controls/setting-row.tsx';
import { change, send, settings, workspace } from '../link/state.ts';

const { to, ...OPTIONS } = EXPORT_SETTINGS;
const FORMATS = to.kind.type === 'choice' ? to.kind.options : [];

export function ExportButton(): JSX.Element {
  return (
    <div class="split-button">
      <Button
        label="Export"
        icon={Download}
        look="strong"
        hint="Write the engine's file, with the baked AO map (Ctrl+E)"
        disabled={!workspace.value?.model}
        onClick={() => send({ type: 'export' })}
      />
      <Select
        label={to.label}
        hint="The format to export"
        options={FORMATS}
        value={settings.value.to}
        textOf={(format) => `.${format}`}
        onChange={(format) => change({ to: format as ExportSettings['to'] })}
      />
    </div>
  );
}

export function ExportPanel(): JSX.Element {
  return (
    <Section title="Export" note={`.${settings.value.to}`}>
      {Object.keys(OPTIONS).map((name) => (
        <SettingRow key={name} name={name as keyof ExportSettings} />
      ))}
      <SettingRow name="exportOnSave" />
      {workspace.value?.listing && (
        <Button
          label="Export the folder"
          icon={FolderOutput}
          hint="Convert every listed model with these options, and bake each if this one is baked"
          onClick={() => send({ type: 'export-folder' })}
        />
      )}
    </Section>
  );
}
