import { orUndefined } from '../../core/or-undefined.ts';

// What outlasts a reload of this tab. A browser that is set to keep no site data throws, and then nothing does.

export const recall = (key: string): string | undefined => orUndefined(() => sessionStorage.getItem(key)) ?? undefined;

export function remember(key: string, value: string): void {
  orUndefined(() => sessionStorage.setItem(key, value));
}
