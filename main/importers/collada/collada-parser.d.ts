declare module 'three/addons/loaders/collada/ColladaParser.js' {
  export class ColladaParser {
    parse(text: string): import('./library.ts').Parsed;
    parseGeometryPrimitive(primitive: import('@xmldom/xmldom').Element): import('./library.ts').Primitive;
    parseSource(source: import('@xmldom/xmldom').Element): import('./library.ts').Source<number | string>;
  }
}
