// A gesture is one step of undo: a drag, a held key, or all that is typed into a field.

const page = crypto.randomUUID();
let count = 0;

const isTextField = (target: EventTarget | null): boolean => target instanceof Element && target.matches('[type=text]');

for (const type of ['pointerdown', 'drop']) addEventListener(type, () => count++, { capture: true });
// A slider gets the focus after the first move of its drag.
addEventListener('focusin', ({ target }) => isTextField(target) && count++, { capture: true });
// After its handlers, since a control may make its last edit in them.
addEventListener('change', () => count++);
addEventListener('keydown', ({ repeat, target }) => repeat || isTextField(target) || count++, { capture: true });

export const currentGesture = (): string => `${page} ${count}`;
