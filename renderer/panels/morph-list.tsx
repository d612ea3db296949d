import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { countOf } from '../../core/diagnostic.ts';
import { LongList } from '../controls/long-list.tsx';
import { Section } from '../controls/section.tsx';
import { shownModel } from '../viewport/live-state.ts';

/** Each name once, since the meshes of one face repeat them. */
const names = computed(() => {
  const all = (shownModel.value?.nodes ?? []).flatMap(({ morphWeights = [], mesh }) =>
    morphWeights.map((_, at) => mesh?.morphNames?.[at] || `Target ${at}`),
  );
  return [...new Set(all)];
});

export function MorphList(): JSX.Element | null {
  if (names.value.length === 0) return null;
  return (
    <Section title="Morphs" note={countOf(names.value.length, 'target')} startsClosed>
      <LongList
        label="Morph targets"
        items={names.value}
        rowHeight={22}
        heightShare={0.22}
        row={(name, tabIndex) => (
          <div class="node-row" tabIndex={tabIndex}>
            <span title={name}>{name}</span>
          </div>
        )}
      />
    </Section>
  );
}
