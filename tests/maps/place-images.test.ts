import { describe, expect, test } from 'vitest';
import { AssetFinder } from '../../core/maps/asset-finder.ts';
import { findMaps } from '../../core/maps/find-maps.ts';
import type { MapChoice } from '../../core/maps/map-choice.ts';
import { fillMissingMaps, placeImages } from '../../core/maps/place-images.ts';
import { createMapRef, createMaterial, SLOTS, type MapRef, type Material } from '../../core/model/material.ts';
import { memoryFiles } from '../support/files.ts';

const painted = (name: string, asked: string, found: string | null = `/model/${asked}`) =>
  createMaterial(name, { maps: { diffuse: createMapRef(asked, { found }) } });
const listed = (choices: MapChoice[]) =>
  choices.map(({ material, slot, file }) => `${material ?? 'all'} ${slot} ${file}`);

describe('looking in a folder', () => {
  const car = ['body', 'wheel'].map((name) => painted(name, `textures/${name}/diffuse.png`, null));

  test.each([
    [
      ['/x/body/diffuse.png', '/x/wheel/diffuse.png'],
      ['body diffuse /x/body/diffuse.png', 'wheel diffuse /x/wheel/diffuse.png'],
    ],
    [
      ['/x/body/diffuse.jpg', '/x/wheel/diffuse.png'],
      ['body diffuse /x/body/diffuse.jpg', 'wheel diffuse /x/wheel/diffuse.png'],
    ],
    [['/old/body/diffuse.png', '/x/Textures/Body/diffuse.png'], ['body diffuse /x/Textures/Body/diffuse.png']],
    [['/x/wheel/diffuse.png'], ['wheel diffuse /x/wheel/diffuse.png']],
    [['/x/a/diffuse.png', '/x/b/diffuse.png'], []],
  ])('tells the namesakes %j apart by their paths', (images, expected) => {
    expect(listed(fillMissingMaps(car, images))).toEqual(expected);
  });
});

describe('dropped images', () => {
  const four = [
    painted('Body', 'paint.png'),
    painted('Body Glass', 'g.png'),
    painted('Wheel', 'tyre.tga'),
    painted('Metal', 'steel.png'),
  ];
  const drop = (materials: Material[], ...images: string[]) =>
    listed(
      placeImages(
        materials,
        images.map((name) => `/${name}`),
      ),
    );

  test.each([
    ['tyre.tga', 'Wheel diffuse'],
    ['TYRE.png', 'Wheel diffuse'],
    ['tyre_n.png', 'Wheel normal'],
    ['car_Wheel_BaseColor.png', 'Wheel diffuse'],
    ['car_BodyGlass_Normal_OpenGL.png', 'Body Glass normal'],
    ['XyGloss.tga', 'all roughness'],
    ['car_Metal_Roughness.png', 'Metal roughness'],
    ['X_Metallic.1001.png', 'all metalness'],
    ['metal.png', 'Metal diffuse'],
    ['car.ao.png', 'all ao'],
    ['rust.png', 'all diffuse'],
  ])('%s goes to %s', (image, place) => {
    expect(drop(four, image)).toEqual([`${place} /${image}`]);
  });

  test('of a set go to their own slots, or nowhere', () => {
    const set = ['BaseColor', 'Normal', 'ORM', 'Roughness', 'Metallic', 'Unknown'].map((kind) => `X_${kind}.png`);
    expect(drop(four, ...set)).toEqual([
      'all diffuse /X_BaseColor.png',
      'all ao /X_ORM.png',
      'all normal /X_Normal.png',
      'all metalrough /X_ORM.png',
      'all roughness /X_Roughness.png',
      'all metalness /X_Metallic.png',
    ]);
  });

  test.each(['x-height.png', 'rock_disp_4k.png', 'X_Coat_Roughness.png'])('%s has no slot', (image) =>
    expect(drop(four, image)).toEqual([]),
  );

  test('do not fight for a slot', () => {
    expect(drop(four, 'rust.png', 'moss.png')).toEqual([]);
    expect(drop(four, 'tyre.png', 'moss.png')).toEqual(['Wheel diffuse /tyre.png']);
  });

  test('go to the materials that miss such a map, if any do', () => {
    expect(drop([...four, painted('Seat', 'cloth.png', null)], 'rust.png')).toEqual(['Seat diffuse /rust.png']);
  });

  test('stand for no two different images of one name', () => {
    const car = ['body', 'wheel'].map((name) => painted(name, `${name}/diffuse.png`));
    expect(drop(car, 'diffuse.png')).toEqual([]);
    expect(drop(car, 'wheel/diffuse.png')).toEqual(['wheel diffuse /wheel/diffuse.png']);
  });
});

describe('a chosen image', () => {
  const layout: Partial<MapRef> = {
    uv: 2,
    transform: [2, 0, 0, 0, 2, 0],
    wrap: ['clamp', 'mirror'],
    isPixelated: true,
    swizzle: 'ggg1',
  };

  function chooseAo(file: string, maps: Material['maps'], present: string[]) {
    const files = memoryFiles(Object.fromEntries(['/far/new.png', ...present].map((path) => [path, ''])));
    const declared = {
      file,
      materials: [createMaterial('m', { maps })],
      places: new Map(),
      guessedSlots: [],
      occlusionUvSet: 1,
    };
    return findMaps(declared, [{ slot: 'ao', file: '/far/new.png' }], new AssetFinder(files, file), files).materials[0]
      .maps.ao;
  }

  test.each([[[]], [['/model/old.png']]])('keeps the layout of the map that it stands for, among %j', (present) => {
    expect(chooseAo('/model/p.gltf', { ao: createMapRef('old.png', layout) }, present)).toEqual(
      createMapRef('/far/new.png', { ...layout, found: '/far/new.png' }),
    );
  });

  test('is not read as the packed image that it replaces', () => {
    const maps = { ao: createMapRef('old.png', layout) };
    expect(chooseAo('/model/p.bin', maps, ['/model/old.png'])).toMatchObject({ uv: 2, swizzle: 'rgba' });
    expect(chooseAo('/model/p.bin', maps, [])).toMatchObject({ uv: 2, swizzle: 'ggg1' });
  });

  test("takes the bake's UV set in an empty AO slot", () => {
    expect(chooseAo('/model/p.gltf', {}, [])).toMatchObject({ uv: 1, swizzle: 'rgba' });
  });
});

test('a map in an empty slot is not multiplied by the flat value that it replaces', () => {
  const files = memoryFiles({ '/new.png': '' });
  const pbr = { metalness: 0, roughness: 0.5, normalScale: 1, occlusionStrength: 1 };
  const materials = [createMaterial('m', { pbr, diffuse: [1, 0, 0], maps: { diffuse: createMapRef('new.png') } })];
  const declared = { file: '/a.fbx', materials, places: new Map(), guessedSlots: SLOTS, occlusionUvSet: 1 };
  const choices = (['diffuse', 'emissive', 'metalness'] as const).map((slot) => ({ slot, file: '/new.png' }));
  expect(findMaps(declared, choices, new AssetFinder(files, '/a.fbx'), files).materials[0]).toMatchObject({
    diffuse: [1, 0, 0],
    emissive: [1, 1, 1],
    pbr: { metalness: 1, roughness: 0.5 },
  });
});
