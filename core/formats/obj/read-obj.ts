import { InputError, warning } from '../../diagnostic.ts';
import type { Pieces } from '../../files/file-source.ts';
import { assembleModel } from '../../geometry/assemble.ts';
import { rootFrameOf } from '../../model/frame.ts';
import { NO_TRIANGLES, type Model } from '../../model/model.ts';
import { showVertexColours, type ReadContext } from '../reader.ts';
import { readMaterials } from './libraries.ts';
import { ObjScanner } from './obj-scanner.ts';
import { ObjStatements } from './statements.ts';
import { toTriangles } from './triangles.ts';
import { verticesOf } from './vertices.ts';

/** Reads a Wavefront OBJ and its material libraries. OBJ names no up axis; Y is the custom. */
export function readObj(bytes: Pieces, context: ReadContext): Model {
  const scanner = new ObjScanner(bytes, context.file);
  if (scanner.text.slice(0, 64).includes('\0')) {
    throw new InputError('this is not a Wavefront OBJ: it holds binary data, or UTF-16 with no byte order mark');
  }
  const obj = new ObjStatements(scanner);
  const { origin, ...vertices } = verticesOf(obj, context.warn);
  const loose = obj.loose.parts(vertices);
  if (obj.triangleCount + loose.length === 0) throw scanner.error(NO_TRIANGLES, scanner.text.trimmedEnd());
  if (obj.endsInCloud) doubtCloud(obj, scanner, context);
  if (obj.firstUnreadShape) {
    const message = 'free-form curves and surfaces are left out: export them as polygons';
    context.report(warning(message, scanner.place(obj.firstUnreadShape.offset)));
  }
  if (obj.firstUnknown) {
    const message = `"${obj.firstUnknown.name.slice(0, 24)}" is no statement of OBJ: lines like this one are skipped`;
    context.report(warning(message, scanner.place(obj.firstUnknown.offset)));
  }
  const triangles = toTriangles(obj, vertices, scanner);
  const materials = readMaterials(obj, scanner, context);
  if (triangles.colours) for (const material of materials) showVertexColours(material, vertices.alphas);
  const nodes = obj.nodes.map((node) => ({ ...node, frame: [...rootFrameOf({ origin })] }));
  return { ...assembleModel(triangles, nodes, materials), loose: loose.length > 0 ? loose : undefined, origin };
}

/** A cloud has no use for materials, and every program ends its last line. */
function doubtCloud(obj: ObjStatements, scanner: ObjScanner, { report }: ReadContext): void {
  const end = scanner.text.trimmedEnd();
  const [lacksLineEnd, wantsMaterials] = [end === scanner.text.bytes.length, obj.libraries.length > 0];
  if (lacksLineEnd && wantsMaterials) throw scanner.cutShort('before the faces of its last vertices');
  if (lacksLineEnd || (wantsMaterials && obj.triangleCount === 0))
    report(
      warning('its last vertices have no faces, and are shown as points: it may be cut short', scanner.place(end)),
    );
}
