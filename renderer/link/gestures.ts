// A gesture is one step of undo: a drag, a held key, or all that is typed into a field.

const page = crypto.randomUUID();
let count = 0;

for (const type of ['pointerdown', 'focusin', 'drop']) addEventListener(type, () => count++, { capture: true });
// After its handlers, since a control may make its last edit in them.
addEventListener('change', () => count++);
addEventListener(
  'keydown',
  ({ repeat, target }) => repeat || (target instanceof Element && target.matches('[type=text]')) || count++,
  { capture: true },
);

export const currentGesture = (): string => `${page} ${count}`;
