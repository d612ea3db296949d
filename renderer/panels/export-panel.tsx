import { FolderOutput } from 'lucide-preact';
import type { JSX } from 'preact';
import { EXPORT_SETTINGS, type ExportSettings } from '../../core/settings/export-settings.ts';
import { Button } from '../controls/button.tsx';
import { Section } from '../controls/section.tsx';
import { SettingRow } from '../controls/setting-row.tsx';
import { send, settings, workspace } from '../link/state.ts';

export function ExportPanel(): JSX.Element {
  return (
    <Section title="Export" note={`.${settings.value.to}`}>
      {Object.keys(EXPORT_SETTINGS).map((name) => (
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
