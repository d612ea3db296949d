import { useSignal } from '@preact/signals';
import { Plus, X } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Livery } from '../../core/model/livery.ts';
import { Button } from '../controls/button.tsx';
import { Section } from '../controls/section.tsx';
import { change, settings } from '../link/state.ts';

export function LiveryPanel(): JSX.Element {
  const { liveries, primary, secondary, dirt, dirtColor } = settings.value;
  const typed = useSignal('');
  const keep = (event: Event): void => {
    event.preventDefault();
    const kept = { name: typed.value.trim() || freeName(liveries), primary, secondary, dirt, dirtColor };
    const at = liveries.findIndex(({ name }) => name === kept.name);
    change({ liveries: at < 0 ? [...liveries, kept] : liveries.with(at, kept) });
    typed.value = '';
  };
  return (
    <Section title="Liveries" note={liveries.length > 0 ? `${liveries.length} kept` : undefined}>
      {liveries.map((livery) => (
        <LiveryRow key={livery.name} livery={livery} />
      ))}
      <form class="inline" onSubmit={keep}>
        <input
          type="text"
          class="text-field"
          aria-label="Name of the livery"
          placeholder="Name this livery"
          value={typed.value}
          onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
        />
        <Button label="Keep" icon={Plus} onClick={keep} />
      </form>
      {liveries.length === 0 && <p class="note">Keep stores the colours and the dirt under a name.</p>}
    </Section>
  );
}

function freeName(liveries: Livery[], number = liveries.length + 1): string {
  return liveries.some(({ name }) => name === `Livery ${number}`) ? freeName(liveries, number + 1) : `Livery ${number}`;
}

function LiveryRow({ livery: { name, ...paint } }: { livery: Livery }): JSX.Element {
  const background = `linear-gradient(115deg, rgb(${paint.primary.join()}) 50%, rgb(${paint.secondary.join()}) 0)`;
  const isOnShow = (['primary', 'secondary', 'dirt', 'dirtColor'] as const).every(
    (key) => String(paint[key]) === String(settings.value[key]),
  );
  const remove = (): void => change({ liveries: settings.value.liveries.filter((other) => other.name !== name) });
  return (
    <div class="inline livery-row">
      <Button label={name} look="quiet" aria-pressed={isOnShow} onClick={() => change(paint)}>
        <i style={{ background }} />
      </Button>
      <Button label={`Remove ${name}`} icon={X} look="bare" onClick={remove} />
    </div>
  );
}
