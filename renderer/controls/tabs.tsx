import type { ComponentChildren, JSX } from 'preact';

/** What is going on in a tab, which shows while another is in front. */
export interface Mark {
  kind: 'on' | 'running' | 'attention';
  says: string;
}

interface TabListProps<Name extends string> {
  label: string;
  names: readonly Name[];
  chosen: Name;
  markOf: (name: Name) => Mark | undefined;
  onChoose: (name: Name) => void;
}

export function focusTab(name: string): void {
  document.getElementById(`tab-${name}`)?.focus();
}

/** One stop for the Tab key. The arrows, Home and End choose. */
export function TabList<Name extends string>(props: TabListProps<Name>): JSX.Element {
  const { label, names, chosen, markOf, onChoose } = props;
  function chooseByKey(event: KeyboardEvent, at: number): void {
    const place = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 }[event.key];
    if (place === undefined || event.altKey || event.shiftKey) return;
    event.preventDefault();
    // Elsewhere these arrows step through the folder.
    event.stopPropagation();
    const name = names.at(place) ?? chosen;
    onChoose(name);
    focusTab(name);
  }
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {names.map((name, at) => {
        const mark = markOf(name);
        return (
          <button
            key={name}
            type="button"
            role="tab"
            id={`tab-${name}`}
            aria-controls={`panel-${name}`}
            aria-selected={name === chosen}
            tabIndex={name === chosen ? 0 : -1}
            title={mark?.says}
            onClick={() => onChoose(name)}
            onKeyDown={(event) => chooseByKey(event, at)}
          >
            <span>
              {name}
              {mark && <i class={`mark ${mark.kind}`} aria-hidden />}
            </span>
          </button>
        );
      })}
    </div>
  );
}

interface TabPanelProps {
  name: string;
  isChosen: boolean;
  children: ComponentChildren;
}

/** It is only hidden, so that what is unfolded or half typed in it stays. */
export function TabPanel({ name, isChosen, children }: TabPanelProps): JSX.Element {
  return (
    <div role="tabpanel" id={`panel-${name}`} aria-label={`${name} settings`} hidden={!isChosen}>
      {children}
    </div>
  );
}
