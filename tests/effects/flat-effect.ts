/** AGAL that draws the model in one colour. `fc0` starts as the first line says. */
export const flatEffect = (red: number) => `// fc0 = [${red}, 0, 0, 1] (colour)\nm44 op, va0, vc0\nmov oc, fc0\n`;

export const TEXTURED_EFFECT =
  'm44 op, va0, vc0\nmov v0, va1\ntex ft0, v0, fs0 <2d,nearest>\nmul oc, ft0, fc0\n// fc0 = [1, 1, 1, 1] (tint colour)\n';
