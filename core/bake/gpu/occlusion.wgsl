// Whether a ray hits anything. The layouts are those of ../kernels/tree.ts and ../kernels/facets.ts.

struct Node {
  lowX: vec4f,
  lowY: vec4f,
  lowZ: vec4f,
  highX: vec4f,
  highY: vec4f,
  highZ: vec4f,
  largestArea: vec4f,
  links: array<u32, 4>,
}

struct Facet {
  x: vec4f,
  y: vec4f,
  z: vec4f,
  plane: vec4f,
}

struct Ray {
  origin: vec3f,
  direction: vec3f,
  // At right angles to the direction and to each other.
  across: vec3f,
  up: vec3f,
}

@group(0) @binding(1) var<storage> nodes: array<Node>;
@group(0) @binding(2) var<storage> facets: array<Facet>;

// A cursor is the index of a node or of a leaf's first facet, above four bits for the children still to visit.
const UNVISITED = 15u;
const ROOT = 0u;

// One cursor for each level of this tree. The threads' stacks are interleaved, so that they use different banks.
override TREE_DEPTH: u32;
var<workgroup> stacks: array<u32, WORKGROUP_SIZE * TREE_DEPTH>;

// The cursor of a node, with the children whose boxes the ray passes through.
fn enter(link: u32, inverse: vec3f, offset: vec3f) -> u32 {
  let node = &nodes[link >> 4];
  let x0 = node.lowX * inverse.x + offset.x;
  let y0 = node.lowY * inverse.y + offset.y;
  let z0 = node.lowZ * inverse.z + offset.z;
  let x1 = node.highX * inverse.x + offset.x;
  let y1 = node.highY * inverse.y + offset.y;
  let z1 = node.highZ * inverse.z + offset.z;
  let entry = max(max(min(x0, x1), min(y0, y1)), max(min(z0, z1), vec4(job.minDistance)));
  let exit = min(min(max(x0, x1), max(y0, y1)), min(max(z0, z1), vec4(job.maxDistance)));
  let bits = select(vec4(0u), vec4(1u, 2u, 4u, 8u), entry <= exit);
  return link | bits.x | bits.y | bits.z | bits.w;
}

// Seen down the ray, a hit is on the same side of every edge. Facets that share an edge leave no gap.
fn hitsFacet(index: u32, ray: Ray) -> bool {
  let facet = facets[index];
  let x = facet.x - ray.origin.x;
  let y = facet.y - ray.origin.y;
  let z = facet.z - ray.origin.z;
  let u = x * ray.across.x + y * ray.across.y + z * ray.across.z;
  let v = x * ray.up.x + y * ray.up.y + z * ray.up.z;
  let left = u * v.yzwx;
  let right = v * u.yzwx;
  if any(left < right) == any(left > right) {
    return false;
  }
  let distance = dot(facet.plane.xyz, vec3(x.x, y.x, z.x)) / dot(facet.plane.xyz, ray.direction);
  let isInRange = distance >= job.minDistance && distance <= job.maxDistance;
  return isInRange && !(HAS_HOLES && isHoleAt(index, ray.origin + distance * ray.direction));
}

// Any hit will do, so children are visited in no special order.
fn isOccluded(ray: Ray, thread: u32) -> bool {
  let inverse = 1 / select(ray.direction, vec3(1e-20), abs(ray.direction) < vec3(1e-20));
  let offset = -ray.origin * inverse;
  var top = thread;
  var cursor = enter(ROOT, inverse, offset);
  var isHit = false;
  while !isHit && (cursor & UNVISITED) != 0 {
    // Threads wait for each other to reach a leaf, and then test their facets together.
    var leaf = 0u;
    while leaf == 0 && (cursor & UNVISITED) != 0 {
      let link = nodes[cursor >> 4].links[firstTrailingBit(cursor)];
      cursor &= cursor - 1;
      if (link & UNVISITED) != 0 {
        leaf = link;
      } else {
        if (cursor & UNVISITED) != 0 {
          stacks[top] = cursor;
          top += WORKGROUP_SIZE;
        }
        cursor = enter(link, inverse, offset);
      }
      if (cursor & UNVISITED) == 0 && top != thread {
        top -= WORKGROUP_SIZE;
        cursor = stacks[top];
      }
    }
    for (; !isHit && (leaf & UNVISITED) != 0; leaf &= leaf - 1) {
      isHit = hitsFacet((leaf >> 4) + firstTrailingBit(leaf), ray);
    }
  }
  return isHit;
}
