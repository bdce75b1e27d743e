import { describe, expect, test } from 'vitest';
import { GpuError } from '../../src/main/compute/backend.ts';
import { Gpu } from '../../src/main/compute/gpu/device.ts';
import { createGpuBackend } from '../../src/main/compute/gpu/gpu-backend.ts';
import { chooseBackend } from '../../src/main/formation/choose-backend.ts';
import { UserError } from '../../src/shared/errors.ts';
import { testAdapters } from '../support/adapters.ts';
import { cramped } from '../support/backends.ts';
import { modelCollect } from '../support/collect-model.ts';
import { form, openModel } from '../support/forming.ts';

const adapters = await testAdapters();

describe.each(adapters)('$name', (adapter) => {
  const faults = {
    'is lost': (device) => device.destroy(),
    'reports an error': (device) => device.createBuffer({ size: 4, usage: 0 }),
  };
  // The image has two panels of three blocks each.
  test.each([
    ['is lost', 1],
    ['is lost', 6],
    ['reports an error', 6],
  ])('a device that %s at block %i gives a GpuError and no image', async (fault, block) => {
    const gpu = await Gpu.open(adapter);
    const backend = cramped(await createGpuBackend(gpu), 4);
    const history = await openModel(modelCollect({ pulses: 12, samples: 40 }));
    let reads = 0;
    const read = (...parts) => {
      if (++reads === block) faults[fault](gpu.device);
      return history.signal.read(...parts);
    };
    const forming = form(
      { ...history, signal: { ...history.signal, read } },
      { size: [70, 9], spacing: 0.2 },
      backend,
    );
    await expect(forming.finally(() => backend.close())).rejects.toThrow(GpuError);
    expect(reads).toBeGreaterThanOrEqual(block);
  });
});

async function choose(request, found) {
  const find = typeof found === 'function' ? found : async () => found;
  const { backend, ...choice } = await chooseBackend(
    { backend: 'auto', precision: 'mixed', threads: 1, ...request },
    find,
  );
  await backend.close();
  return { kind: backend.kind, ...choice };
}

const broken = (software) => ({
  name: 'Broken',
  software,
  request: () => Promise.reject(new GpuError('Broken has gone away')),
});

test('auto never opens a software adapter', async () => {
  expect(await choose({}, [broken(true)])).toMatchObject({
    kind: 'cpu',
    failures: [],
    reason: expect.stringMatching(/software/),
  });
});

test.each([{ backend: 'cpu' }, { precision: 'double' }])('%j opens no adapter', async (request) => {
  expect(await choose(request, [broken(false)])).toMatchObject({ kind: 'cpu', failures: [] });
});

test('failing hardware, or a missing Dawn, leaves auto on the CPU with the reason', async () => {
  expect(await choose({}, [broken(false)])).toMatchObject({
    kind: 'cpu',
    failures: ['Broken has gone away'],
  });
  expect(await choose({}, () => Promise.reject(new GpuError('no Dawn')))).toMatchObject({
    kind: 'cpu',
    failures: ['no Dawn'],
  });
});

test('a driver that fails in any other way does the same', async () => {
  const odd = { name: 'Odd', software: false, request: () => Promise.reject(new TypeError('no limits')) };
  expect(await choose({}, [odd])).toMatchObject({
    kind: 'cpu',
    failures: [expect.stringMatching(/Odd.*no limits/)],
  });
});

test('asking for a GPU that cannot be had is an error', async () => {
  await expect(choose({ backend: 'gpu' }, [])).rejects.toThrow(GpuError);
  await expect(choose({ backend: 'gpu' }, [broken(false)])).rejects.toThrow('Broken has gone away');
  await expect(choose({ device: 1 }, [broken(false)])).rejects.toThrow(UserError);
});

describe.runIf(adapters.length > 0)('with a working adapter', () => {
  test('auto moves on from failing hardware to the next', async () => {
    const found = [broken(false), { ...adapters[0], software: false }];
    expect(await choose({}, found)).toMatchObject({ kind: 'gpu', failures: ['Broken has gone away'] });
  });

  test('a compiler that simplifies float-float arithmetic fails the self-test', async () => {
    async function request() {
      const native = await adapters[0].request();
      const requestDevice = async (options) => {
        const device = await native.requestDevice(options);
        const compile = device.createShaderModule.bind(device);
        const simplified = (code) => code.replace('opaque(rest - opaque(sum - large))', '0');
        return Object.defineProperty(device, 'createShaderModule', {
          value: ({ code }) => compile({ code: simplified(code) }),
        });
      };
      return { limits: native.limits, requestDevice };
    }
    expect(await choose({}, [{ name: 'Hasty', software: false, request }])).toMatchObject({
      kind: 'cpu',
      failures: [expect.stringMatching(/Hasty failed the self-test: it reached/)],
    });
  });
});
