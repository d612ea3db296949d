import { InputError } from '../diagnostic.ts';

export const unusableMap = (name: string, reason: string): InputError =>
  new InputError(`the map "${name}" cannot be used: ${reason}`);
