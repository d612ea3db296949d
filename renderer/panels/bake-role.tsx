import { CircleDashed, CircleDot, CircleOff, Contrast, Moon, type LucideIcon } from 'lucide-preact';
import type { JSX } from 'preact';
import { BAKE_SETTINGS } from '../../core/recipe/bake-settings.ts';
import { Select } from '../controls/select.tsx';
import { change, settings } from '../link/state.ts';

export const ROLES = ['castOnly', 'receiveOnly', 'leaveOut', 'castAndReceive'] as const;
type Role = (typeof ROLES)[number] | 'auto';

const ICONS: Record<Role, LucideIcon> = {
  auto: CircleDashed,
  castOnly: Moon,
  receiveOnly: CircleDot,
  leaveOut: CircleOff,
  castAndReceive: Contrast,
};

const labelOf = (role: Role): string => (role === 'auto' ? 'Automatic' : BAKE_SETTINGS[role].label);

/** What an object does in the bake. The recipe knows it by its name, so namesakes go together. */
export function BakeRole({ name, tabIndex }: { name: string; tabIndex: number }): JSX.Element {
  const lists = settings.value;
  const role = ROLES.find((each) => lists[each].includes(name)) ?? 'auto';
  const Icon = ICONS[role];
  const listFor = (each: (typeof ROLES)[number], picked: Role): string[] =>
    lists[each].filter((other) => other !== name).concat(each === picked ? name : []);
  return (
    <div class={role === 'auto' ? 'icon-select' : 'icon-select set'}>
      <Select<Role>
        label={`${name} in the bake`}
        hint={`In the bake: ${labelOf(role)}`}
        options={['auto', ...ROLES]}
        value={role}
        textOf={labelOf}
        tabIndex={tabIndex}
        onChange={(picked) => change(Object.fromEntries(ROLES.map((each) => [each, listFor(each, picked)])))}
      />
      <Icon size={14} aria-hidden />
    </div>
  );
}
