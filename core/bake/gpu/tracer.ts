import holesCode from './holes.wgsl?raw';
import { latticeFor } from './lattice.ts';
import occlusionCode from './occlusion.wgsl?raw';
import { type GpuSetup, SPOT_BYTES, type TracedSlice } from './setup.ts';
import traceCode from './trace.wgsl?raw';

/** It may be called again before it has answered. */
export type Tracer = (spots: Uint8Array) => Promise<TracedSlice>;

/** The buffers of one slice in flight. */
interface Slot {
  spots: GPUBuffer;
  tallies: GPUBuffer;
  readback: GPUBuffer;
}

const SHADER = traceCode + occlusionCode + holesCode;
const WORKGROUP_SIZE = 64;
/** Few, so that even a small slice has threads enough to fill a GPU, and no thread runs for long. */
const RAYS_PER_THREAD = 32;
/** A binding must hold whole words, and at least one element of its array. */
const BUFFER_GRAIN = 64;

function jobBytes({ rays, minDistance, maxDistance }: GpuSetup): Uint8Array {
  const { cell, stride } = latticeFor(rays);
  const { buffer } = Float32Array.of(...cell.flat(), 0, 0, minDistance, maxDistance);
  new Uint32Array(buffer).set([rays, stride], 4);
  return new Uint8Array(buffer);
}

function upload(device: GPUDevice, bytes: Uint8Array, usage: GPUBufferUsageFlags): GPUBufferBinding {
  const size = Math.max(1, Math.ceil(bytes.length / BUFFER_GRAIN)) * BUFFER_GRAIN;
  const buffer = device.createBuffer({ size, usage, mappedAtCreation: true });
  new Uint8Array(buffer.getMappedRange()).set(bytes);
  buffer.unmap();
  return { buffer };
}

function createSlot(device: GPUDevice, capacity: number): Slot {
  const { COPY_DST, COPY_SRC, MAP_READ, STORAGE } = GPUBufferUsage;
  return {
    spots: device.createBuffer({ size: capacity * SPOT_BYTES, usage: STORAGE | COPY_DST }),
    tallies: device.createBuffer({ size: capacity * 4, usage: STORAGE | COPY_DST | COPY_SRC }),
    readback: device.createBuffer({ size: capacity * 4, usage: MAP_READ | COPY_DST }),
  };
}

/** A command that fails does nothing and throws nothing, which would leave a map of zeros. */
async function checked<Result>(device: GPUDevice, command: () => Result): Promise<Result> {
  const filters: GPUErrorFilter[] = ['validation', 'out-of-memory', 'internal'];
  for (const filter of filters) device.pushErrorScope(filter);
  const result = command();
  const error = (await Promise.all(filters.map(() => device.popErrorScope()))).find(Boolean);
  if (error) throw new Error(error.message);
  return result;
}

/** Compiles the shader and uploads the setup. */
export async function createTracer(device: GPUDevice, setup: GpuSetup): Promise<Tracer> {
  const module = await checked(device, () => device.createShaderModule({ code: SHADER }));
  const constants = { WORKGROUP_SIZE, RAYS_PER_THREAD, TREE_DEPTH: setup.treeDepth, HAS_HOLES: Number(setup.hasHoles) };
  const pipeline = await device.createComputePipelineAsync({ layout: 'auto', compute: { module, constants } });
  const bind = (group: number, resources: GPUBufferBinding[]): GPUBindGroup =>
    device.createBindGroup({
      layout: pipeline.getBindGroupLayout(group),
      entries: resources.map((resource, binding) => ({ binding, resource })),
    });
  const setupGroup = await checked(device, () =>
    bind(0, [
      upload(device, jobBytes(setup), GPUBufferUsage.UNIFORM),
      ...setup.tables.map((table) => upload(device, table, GPUBufferUsage.STORAGE)),
    ]),
  );
  const freeSlots: Slot[] = [];
  let lastFinish = 0;

  function submit(spots: Uint8Array, count: number): Slot {
    const slot = freeSlots.pop() ?? createSlot(device, setup.sliceCapacity);
    device.queue.writeBuffer(slot.spots, 0, spots);
    const encoder = device.createCommandEncoder();
    encoder.clearBuffer(slot.tallies, 0, count * 4);
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, setupGroup);
    pass.setBindGroup(1, bind(1, [{ buffer: slot.spots, size: spots.length }, { buffer: slot.tallies }]));
    pass.dispatchWorkgroups(Math.ceil(count / WORKGROUP_SIZE), Math.ceil(setup.rays / RAYS_PER_THREAD));
    pass.end();
    encoder.copyBufferToBuffer(slot.tallies, 0, slot.readback, 0, count * 4);
    device.queue.submit([encoder.finish()]);
    return slot;
  }

  return async (spots) => {
    const count = spots.length / SPOT_BYTES;
    const submitted = performance.now();
    const slot = await checked(device, () => submit(spots, count));
    await slot.readback.mapAsync(GPUMapMode.READ, 0, count * 4);
    const tallies = new Uint32Array(slot.readback.getMappedRange(0, count * 4)).slice();
    slot.readback.unmap();
    freeSlots.push(slot);
    const start = Math.max(submitted, lastFinish);
    lastFinish = performance.now();
    return { tallies, milliseconds: lastFinish - start };
  };
}
