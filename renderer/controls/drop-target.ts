import { useSignal } from '@preact/signals';
import type { Destination } from '../../core/commands.ts';
import { dropFiles } from '../link/files.ts';

interface DropTarget {
  'data-drop': boolean | undefined;
  onDragOver: (event: DragEvent) => void;
  onDragLeave: () => void;
  onDrop: (event: DragEvent) => void;
}

/** Props that make an element take dropped files. The innermost target gets them, and has `data-drop` meanwhile. */
export function useDropTarget(destination: Destination): DropTarget {
  const isOver = useSignal(false);
  return {
    'data-drop': isOver.value || undefined,
    onDragOver(event) {
      isOver.value = !event.defaultPrevented && (event.dataTransfer?.types.includes('Files') ?? false);
      if (isOver.value) event.preventDefault();
    },
    onDragLeave: () => (isOver.value = false),
    onDrop(event) {
      isOver.value = false;
      if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
      event.preventDefault();
      void dropFiles(event.dataTransfer, destination);
    },
  };
}
