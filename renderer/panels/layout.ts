import { signal } from '@preact/signals';

export const showsAssets = signal(true);
export const showsSettings = signal(true);
export const showsProblems = signal(false);
