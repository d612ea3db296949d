// Where alpha masks cut holes. The layouts and the rule are those of ../kernels/materials.ts.

struct Cutout {
  across: vec4f,
  down: vec4f,
  firstTexel: u32,
  width: u32,
  height: u32,
  isLast: u32,
}

// Without any, the tables are not read.
override HAS_HOLES: bool;

@group(0) @binding(3) var<storage> facetSurfaces: array<u32>;
@group(0) @binding(4) var<storage> cutouts: array<Cutout>;
// Four texels to a word.
@group(0) @binding(5) var<storage> maskTexels: array<u32>;

fn isCutAway(cutout: Cutout, point: vec3f) -> bool {
  let share = fract(vec2(dot(cutout.across, vec4(point, 1)), dot(cutout.down, vec4(point, 1))));
  let size = vec2(cutout.width, cutout.height);
  let place = min(vec2u(share * vec2f(size)), size - 1);
  let texel = cutout.firstTexel + place.y * size.x + place.x;
  return extractBits(maskTexels[texel / 4], texel % 4 * 8, 8) == 0;
}

// For a point in the plane of the facet. Cutouts are numbered from 1.
fn isHoleAt(facet: u32, point: vec3f) -> bool {
  for (var number = facetSurfaces[facet] >> 1; number != 0;) {
    let cutout = cutouts[number - 1];
    if isCutAway(cutout, point) {
      return true;
    }
    number = select(number + 1, 0u, cutout.isLast != 0);
  }
  return false;
}
