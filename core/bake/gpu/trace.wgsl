// Counts the open rays of each spot. A workgroup takes a square of neighbouring texels and a run of their rays. At any
// moment its threads trace nearly the same direction from nearly the same place, so they walk the tree together.

struct Job {
  // See lattice.ts.
  cell: mat2x2f,
  rays: u32,
  stride: u32,
  minDistance: f32,
  maxDistance: f32,
}

struct Spot {
  origin: array<f32, 3>,
  // 28 bits of normal, then the texel's place in its square of 4 by 4.
  bearing: u32,
  // The normal of its face, or in a raw bake the same normal again. Rays that do not rise above it do not count.
  horizon: u32,
}

override WORKGROUP_SIZE: u32;
override RAYS_PER_THREAD: u32;

@group(0) @binding(0) var<uniform> job: Job;
@group(1) @binding(0) var<storage> spots: array<Spot>;
// The rays that count and those of them that are open, in the high and low 16 bits.
@group(1) @binding(1) var<storage, read_write> tallies: array<atomic<u32>>;

const TURN = 6.283185307;
const NORMAL_STEPS = 8191.0;
// More than the error of a packed normal, so that no ray grazes its own face.
const LEAST_RISE = 0.0005;

fn unpackNormal(word: u32) -> vec3f {
  let bits = bitcast<i32>(word);
  let unfolded = vec2f(vec2(extractBits(bits, 0, 14), extractBits(bits, 14, 14))) / NORMAL_STEPS;
  let z = 1 - abs(unfolded.x) - abs(unfolded.y);
  return normalize(vec3(unfolded - sign(unfolded) * max(-z, 0), z));
}

// Each texel of a square of 4 by 4 moves the lattice to a different part of its cell. That leaves only noise so fine
// that the denoiser takes nearly all of it.
fn shiftOf(spot: Spot) -> vec2f {
  let place = reverseBits(spot.bearing) & 15;
  return job.cell * (vec2f(vec2(place, (place * 7) & 15)) + 0.5) / 16;
}

// Its seam is where the normal's z is a little below 0, as few flat faces have it.
fn frameAbout(normal: vec3f) -> mat3x3f {
  let side = select(1.0, -1.0, normal.z < -0.1);
  let slope = normal.xy / (side + normal.z);
  let tangent = vec3(1 - normal.x * slope.x * side, -normal.y * slope.x * side, -normal.x * side);
  return mat3x3(tangent, cross(normal, tangent), normal);
}

// Points spread evenly over the unit disc, lifted onto the hemisphere, are cosine-weighted.
fn rayAt(point: vec2f, origin: vec3f, frame: mat3x3f) -> Ray {
  let angle = TURN * (point.y - 0.5);
  let heading = vec2(cos(angle), sin(angle));
  let direction = frame * vec3(heading * sqrt(point.x), sqrt(1 - point.x));
  let across = frame * vec3(-heading.y, heading.x, 0);
  return Ray(origin, direction, across, cross(direction, across));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn trace(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  if id.x >= arrayLength(&spots) {
    return;
  }
  let spot = spots[id.x];
  let origin = vec3(spot.origin[0], spot.origin[1], spot.origin[2]);
  let frame = frameAbout(unpackNormal(spot.bearing));
  let horizon = unpackNormal(spot.horizon);
  let shift = shiftOf(spot);
  let first = id.y * RAYS_PER_THREAD;
  var tally = 0u;
  for (var index = first; index < min(first + RAYS_PER_THREAD, job.rays); index++) {
    let point = fract(vec2f(vec2(index, (index * job.stride) % job.rays)) / f32(job.rays) + shift);
    let ray = rayAt(point, origin, frame);
    if dot(ray.direction, horizon) > LEAST_RISE {
      tally += (1u << 16) + u32(!isOccluded(ray, thread));
    }
  }
  atomicAdd(&tallies[id.x], tally);
}
