import type { Material } from 'three';
import type { Shader } from '../materials/shader-edits.ts';

export interface Hooks {
  /** Before the user's own edits, so it must leave every `#include` in place. */
  editFirst(shader: Shader): void;
  editLast?(shader: Shader): void;
  /** All that the edits depend on. */
  key(): unknown;
  beforeRender: Material['onBeforeRender'];
}

/** A user's hook often calls the one that it replaced, and a shader must be edited only once. */
const edited = new WeakSet<Shader>();

/** Hooks into a material, and leaves `onBeforeCompile`, its cache key and `onBeforeRender` free for the user to set. */
export function addHooks(material: Material, hooks: Hooks): void {
  let usersEdit: unknown;
  keepWrapped(material, 'onBeforeCompile', (users) => {
    usersEdit = users;
    return (shader, renderer) => {
      const isOutermost = !edited.has(shader);
      edited.add(shader);
      if (isOutermost) hooks.editFirst(shader);
      users.call(material, shader, renderer);
      if (isOutermost) hooks.editLast?.(shader);
    };
  });
  // three.js tells programs apart by the text of the hook, which the wrapper would hide.
  keepWrapped(
    material,
    'customProgramCacheKey',
    (users) => () => JSON.stringify([hooks.key(), String(usersEdit), users.call(material)]),
  );
  keepWrapped(material, 'onBeforeRender', (users) => (...drawing) => {
    users.apply(material, drawing);
    hooks.beforeRender(...drawing);
  });
}

/** Wraps the present value of a property, and each that is assigned to it later. */
function keepWrapped<Name extends keyof Material>(
  material: Material,
  name: Name,
  wrap: (users: Material[Name]) => Material[Name],
): void {
  let wrapped = wrap(material[name]);
  Object.defineProperty(material, name, {
    configurable: true,
    get: () => wrapped,
    set(users: Material[Name]) {
      wrapped = wrap(users);
    },
  });
}
