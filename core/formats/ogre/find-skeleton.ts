import { decodeText } from '../../text/text-file.ts';
import type { ReadContext } from '../reader.ts';
import { readBinarySkeleton } from './binary-skeleton.ts';
import type { Skeleton } from './parts.ts';

/** Some exporters leave the `.xml` off. */
export const isXml = (file: string, bytes: Uint8Array): boolean =>
  /\.xml$/i.test(file) || /^\s*</.test(decodeText(bytes.subarray(0, 64)));

/** With the animations that it borrows. In the same form as the mesh, if there are both. */
export async function findSkeleton(
  asked: string,
  prefersXml: boolean,
  { readCompanion, warn }: ReadContext,
): Promise<Skeleton | undefined> {
  const opened = new Set<string>();
  const open = async (name: string, loss: string): Promise<Skeleton | undefined> => {
    const stem = name.replace(/(\.skeleton)?(\.xml)?$/i, '');
    const names = [`${stem}.skeleton`, `${stem}.skeleton.xml`];
    const found = readCompanion(name, prefersXml ? names.toReversed() : names);
    if ('missing' in found) warn(`the skeleton ${found.missing}, so ${loss}`, 'missing-file');
    if ('missing' in found || opened.has(found.file)) return undefined;
    opened.add(found.file);
    const { file, bytes } = found;
    const skeleton = (isXml(file, bytes) ? (await import('./xml-skeleton.ts')).readXmlSkeleton : readBinarySkeleton)(
      bytes,
      file,
    );
    for (const link of skeleton.links) {
      const lender = await open(link.name, 'its animations are left out');
      if (lender) borrow(skeleton, lender, link.scale);
    }
    return skeleton;
  };
  return open(asked, 'the mesh has no bones');
}

/** As in OGRE, bones are paired by id, moves are scaled, and a skeleton's own animation of a name comes first. */
function borrow({ bones, animations }: Skeleton, lender: Skeleton, scale: number): void {
  const [withId, names] = [new Map(bones.map((bone) => [bone.id, bone])), new Set(animations.map(({ name }) => name))];
  for (const animation of lender.animations.filter(({ name }) => !names.has(name))) {
    const tracks = animation.tracks.flatMap(({ bone: { id }, keys }) => {
      const bone = withId.get(id);
      const scaled = keys.map(({ time, pose }) => ({
        time,
        pose: pose.map((value, at) => (at < 3 ? scale * value : value)),
      }));
      return bone ? { bone, keys: scaled } : [];
    });
    animations.push({ ...animation, tracks });
  }
}
