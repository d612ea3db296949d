import { Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Destination } from '../../core/commands.ts';
import type { ImageHandle } from '../../core/protocol.ts';
import { pickFiles } from '../link/files.ts';
import { Button } from './button.tsx';
import { useDropTarget } from './drop-target.ts';
import { Thumbnail } from './thumbnail.tsx';

/** Takes back the user's choice. */
export type Reset = { label: string; run: () => void };

interface ImageSlotProps {
  label: string;
  destination: Destination;
  image?: ImageHandle;
  /** Where the image comes from, in a word or two. Without it the slot is empty, and takes one line. */
  source?: string;
  path?: string;
  /** Why an image that was asked for is not there. */
  fault?: 'missing' | 'unreadable';
  reset?: Reset;
}

/** A place for an image, which can be picked or dropped on it. */
export function ImageSlot(props: ImageSlotProps): JSX.Element {
  const { label, destination, image, source, path, fault, reset, ...data } = props;
  return (
    <div class={source ? 'slot' : 'slot empty'} {...data} {...useDropTarget(destination)}>
      <button type="button" title={path ?? 'Pick an image, or drop one here'} onClick={() => pickFiles(destination)}>
        <Thumbnail image={image} />
        <b>{label}</b>
        <small class={fault && 'warning'}>{image ? `${image.width} × ${image.height}` : fault}</small>
        <span>{source ?? 'Add…'}</span>
      </button>
      {reset && <Button label={reset.label} icon={Undo2} look="bare" onClick={reset.run} />}
    </div>
  );
}
