declare module 'three/addons/loaders/collada/ColladaParser.js' {
  export class ColladaParser {
    parse(text: string): import('./library.ts').Parsed;
  }
}
