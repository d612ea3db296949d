import { thumbnailOf } from '../../core/checks/map-detail.ts';
import { factsOf, type ImageFacts } from '../../core/checks/shipped-maps.ts';
import { toDiagnostic, type Diagnostic } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { gpuFormatOf } from '../../core/images/gpu-size.ts';
import type { Image } from '../../core/images/image.ts';
import { getOrInsert } from '../../core/memoize.ts';
import { bytesOf, loadImage, type ImageRequest } from '../images/load-image.ts';

/** Each holds a thumbnail of a quarter of a megabyte. */
const MOST_REMEMBERED = 500;

export type SurveyedImage = { facts: ImageFacts; thumbnail: Image; error?: never } | { error: Diagnostic };

/** Decodes images for `check`. One that many models share is decoded once. */
export class ImageSurveyor {
  private readonly known = new Map<string, Promise<SurveyedImage>>();

  constructor(private readonly files: FileSource) {}

  survey({ path, embedded }: ImageRequest): Promise<SurveyedImage> {
    // To remember an embedded image would keep its model's bytes alive to the end of the run.
    if (embedded) return this.decode({ path, embedded }, `its map "${embedded.name}"`);
    if (this.known.size > MOST_REMEMBERED) this.known.clear();
    return getOrInsert(this.known, path, () => this.decode({ path }, 'the texture'));
  }

  private async decode(request: ImageRequest, name: string): Promise<SurveyedImage> {
    try {
      const bytes = bytesOf(request, this.files);
      const image = await loadImage(request, this.files, bytes);
      return {
        facts: { ...factsOf(image, name, gpuFormatOf(bytes)), file: request.path },
        thumbnail: thumbnailOf(image),
      };
    } catch (error) {
      return { error: toDiagnostic(error, request.path) };
    }
  }
}
