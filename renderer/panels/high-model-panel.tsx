import { ArrowLeftRight, Sparkles, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { basename } from '../../core/files/paths.ts';
import type { BakeFile } from '../../core/commands.ts';
import { withBakeFile } from '../../core/recipe/bake-edits.ts';
import { BAKE_SETTINGS, NO_FILE } from '../../core/recipe/bake-settings.ts';
import { Button } from '../controls/button.tsx';
import { useDropTarget } from '../controls/drop-target.ts';
import { Section } from '../controls/section.tsx';
import { SettingRow } from '../controls/setting-row.tsx';
import { capitalised } from '../controls/wording.ts';
import { pickFiles, shownPath } from '../link/files.ts';
import { change, edit, settings, workspace } from '../link/state.ts';
import { describeMisses, flipHigh, isHighShown } from './baked-views.ts';
import { whyNoModel } from './why-not.ts';

export function HighModelPanel(): JSX.Element {
  const { offeredHigh, baked } = workspace.value ?? {};
  const { high, cage, reach } = settings.value;
  const [hasHigh, misses] = [high !== NO_FILE, describeMisses()];
  const found = reach === 'auto' && cage === NO_FILE ? baked?.reach : undefined;
  return (
    <Section title="High to low" note={hasHigh && found ? `reach ${Number(found.toPrecision(3))}` : undefined}>
      <FileRow role="high">
        {hasHigh && (
          <Button
            label="Show the high model"
            icon={ArrowLeftRight}
            look="bare"
            hint="Flip between the high and the low model (H)"
            aria-pressed={isHighShown.value}
            onClick={flipHigh}
          />
        )}
      </FileRow>
      {!hasHigh && offeredHigh !== undefined && (
        <Button
          label={`Bake from ${basename(offeredHigh)}`}
          icon={Sparkles}
          hint={`${shownPath(offeredHigh)} is named like this model's high model`}
          onClick={() => edit((recipe) => withBakeFile(recipe, 'high', offeredHigh))}
        />
      )}
      {(hasHigh || cage !== NO_FILE) && <FileRow role="cage" />}
      {hasHigh && <SettingRow name="reach" />}
      {misses && <SettingRow name="marksMisses" />}
      {misses && <p class="note warning">{misses}. Try a longer reach, or a cage.</p>}
    </Section>
  );
}

function FileRow({ role, children }: { role: BakeFile; children?: JSX.Element | false }): JSX.Element {
  const { label, help } = BAKE_SETTINGS[role];
  const path = settings.value[role] === NO_FILE ? undefined : settings.value[role];
  const name = path ? basename(path) : 'Pick or drop…';
  const clear = (): void =>
    change(role === 'high' ? { high: NO_FILE, cage: NO_FILE, showsHigh: false } : { cage: NO_FILE });
  return (
    <div class="row bake-file" data-file={role} {...useDropTarget(role)}>
      <span title={capitalised(help)}>{role === 'high' ? 'High' : label}</span>
      <div class="inline joined">
        <Button
          label={name}
          aria-label={`${label}: ${name}`}
          hint={path ? shownPath(path) : `${capitalised(help)}: pick one, or drop it here`}
          whyNot={whyNoModel()}
          onClick={() => pickFiles(role)}
        />
        {children}
        {path && <Button label={`Clear the ${label.toLowerCase()}`} icon={X} look="bare" onClick={clear} />}
      </div>
    </div>
  );
}
