import { type ChildProcess, spawnSync } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { estimateCpuSeconds } from '../../core/bake/gpu/payoff.ts';
import { InputError } from '../../core/diagnostic.ts';
import type { BakeControl, BakeResult } from '../../pipeline/bake/baker.ts';
import type { Adapter, GpuCalls } from '../../pipeline/bake/gpu-process.ts';
import { type Machine, THIS_MACHINE } from '../../pipeline/bake/machine.ts';
import { oneOffBaker, settingsWith } from './baking.ts';
import { provideAdapter } from './gpu-driver.ts';
import { modelOf, randomScene } from './scenes.ts';

const SUBJECT = { model: modelOf(randomScene(5)) };
const SETTINGS = settingsWith({ size: 48, rays: 8 });
/** So slow that any GPU beats it. */
const FEEBLE_CORES = 1e-6;

const children: ChildProcess[] = [];
subscribe('child_process', (message) => children.push((message as { process: ChildProcess }).process));
let isOnSwiftShader: boolean;
let onCpu: BakeResult;

beforeAll(async () => {
  isOnSwiftShader = (await provideAdapter()) === 'SwiftShader';
  onCpu = await bake(THIS_MACHINE, { device: 'cpu' });
  children.length = 0;
});

afterEach(async () => {
  // However a bake ends, it leaves no process behind.
  for (const child of children.splice(0)) {
    await expect.poll(() => child.signalCode).toBe('SIGKILL');
  }
});

function bake(machine: Machine, control: BakeControl = {}): Promise<BakeResult> {
  return oneOffBaker(2, machine).bake(SUBJECT, SETTINGS, control);
}

/** The real adapter, passed off as hardware unless `claims` says otherwise, with any calls that `meddle` replaces. */
function machineWith(claims: Partial<Adapter> = {}, meddle?: (gpu: GpuCalls) => Partial<GpuCalls>): Machine {
  return {
    cores: FEEBLE_CORES,
    mayHaveGpu: () => true,
    async startGpu(signal) {
      const gpu = await THIS_MACHINE.startGpu(signal);
      return { ...gpu, open: async () => ({ ...(await gpu.open()), isSoftware: false, ...claims }), ...meddle?.(gpu) };
    },
  };
}

function setVariable(name: string, value: string): void {
  const before = process.env[name];
  process.env[name] = value;
  onTestFinished(() => {
    if (before === undefined) delete process.env[name];
    else process.env[name] = before;
  });
}

function crashOnceUnderWay(share: number): void {
  if (share > 0) children[0].kill('SIGKILL');
}

describe('auto', () => {
  test('takes a hardware adapter for a long bake, with progress from 0 to 1', async () => {
    const shares: number[] = [];
    const map = await bake(machineWith(), { onProgress: (share) => shares.push(share) });
    expect(map).toMatchObject({ device: 'gpu', warnings: [] });
    expect([shares[0], shares.at(-1)]).toEqual([0, 1]);
    expect(new Set(shares).size).toBeGreaterThan(3);
  });

  test.each<[string, Partial<Machine>]>([
    ['for a short bake', { cores: 1 }],
    ['where there can be no GPU', { mayHaveGpu: () => false }],
  ])('does not start Dawn %s', async (_, changes) => {
    expect(await bake({ ...machineWith(), ...changes })).toEqual(onCpu);
    expect(children).toEqual([]);
  });

  test('never takes a software adapter', async () => {
    const honest = { ...machineWith(), startGpu: THIS_MACHINE.startGpu };
    expect(await bake(isOnSwiftShader ? honest : machineWith({ isSoftware: true }))).toEqual(onCpu);
    expect(children).toHaveLength(1);
  });

  test('says nothing when there is no adapter', async () => {
    setVariable('VK_ICD_FILENAMES', 'no-such-driver.json');
    expect(await bake(machineWith())).toEqual(onCpu);
  });

  test('gives up on an adapter that is slower than the CPU', async () => {
    const stall = async (): Promise<never> => Promise.reject((await once(children[0], 'error'))[0]);
    const coresForTwoSeconds = estimateCpuSeconds(SUBJECT.model.mesh.indices.length / 3, SETTINGS, 1) / 2;
    expect(await bake({ ...machineWith({}, () => ({ trace: stall })), cores: coresForTwoSeconds })).toEqual(onCpu);
  });

  test('bakes on the CPU, with a warning, when the driver crashes half way', async () => {
    const shares: number[] = [];
    const map = await bake(machineWith(), { onProgress: (share) => (shares.push(share), crashOnceUnderWay(share)) });
    expect(map).toEqual({
      ...onCpu,
      warnings: ['baked on the CPU, because the GPU failed: its process ended with SIGKILL'],
    });
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  });

  test('bakes on the CPU, with a warning, when the device refuses a command', async () => {
    const map = await bake(machineWith({}, (gpu) => ({ load: (setup) => gpu.load({ ...setup, sliceCapacity: 1 }) })));
    expect(map).toEqual({ ...onCpu, warnings: [expect.stringMatching(/the GPU failed: .*Buffer/)] });
  });
});

describe('gpu', () => {
  test.each([
    ['VK_ICD_FILENAMES', 'no-such-driver.json', 'cannot bake on the GPU: no adapter was found'],
    ['NODE_OPTIONS', '--no-addons', 'cannot bake on the GPU: the optional package "webgpu" is not installed'],
  ])('is an error with %s=%s', async (name, value, message) => {
    setVariable(name, value);
    const failure = bake(THIS_MACHINE, { device: 'gpu' });
    await expect(failure).rejects.toThrow(InputError);
    await expect(failure).rejects.toThrow(message);
  });

  test('refuses a model that is too large for a buffer', async () => {
    const failure = bake(machineWith({ name: 'the card', maxTableBytes: 100 }), { device: 'gpu' });
    await expect(failure).rejects.toThrow(/the model needs a buffer of .* and the card allows/);
  });

  test('can be cancelled while it runs', async () => {
    const cancel = new AbortController();
    const onProgress = (share: number): void => (share > 0 ? cancel.abort() : undefined);
    const control: BakeControl = { device: 'gpu', signal: cancel.signal, onProgress };
    const endless = oneOffBaker(2).bake(SUBJECT, settingsWith({ size: 4096, rays: 64 }), control);
    await expect(endless).rejects.toMatchObject({ name: 'AbortError' });
  });

  test('lets a program terminate the thread that bakes, bake again, and exit', () => {
    const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', 'tsx', 'tests/bake/gpu-threads.ts'], {
      encoding: 'utf8',
      timeout: 50_000,
    });
    expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: 'under way\ngpu gpu\n', stderr: '' });
  });
});
