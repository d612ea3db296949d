import { Eraser } from 'lucide-preact';
import type { JSX } from 'preact';
import type { LoadedEffect } from '../../core/protocol.ts';
import { Button } from '../controls/button.tsx';
import { forget, tune, tuning } from './tuning.ts';

const FORGET = {
  name: () => tune({ effect: undefined }),
  value: (name: string) => forget('values', name),
  texture: (name: string) => forget('textures', name),
  technique: () => tune({ technique: undefined }),
  choice: (name: string) => forget('choices', name),
};

/** A button for each thing that the user has set and the effect's file no longer has. */
export function Strays({ loaded }: { loaded?: LoadedEffect }): JSX.Element {
  const { effect: picked, choices = {} } = tuning.value;
  // With nothing to draw, the name or any choice may be the cause.
  const strays = loaded?.strays ?? Object.keys(choices).map((name) => ({ kind: 'choice', name }) as const);
  // An OGRE material also goes by the first word of its name.
  const isLost = picked !== undefined && !loaded?.names.some((name) => `${name} `.startsWith(`${picked} `));
  return (
    <>
      {[...(isLost ? [{ kind: 'name', name: picked } as const] : []), ...strays].map(({ kind, name }) => (
        <Button
          key={`${kind} ${name}`}
          label={`Forget the ${kind} "${name}"`}
          icon={Eraser}
          hint="It is set, but the effect cannot use it"
          onClick={() => FORGET[kind](name)}
        />
      ))}
    </>
  );
}
