const hex = (words: string): number[] => words.split(/\s+/).map((word) => parseInt(word, 16));

/** The standard's 64 ways to split a block in two (a bit a texel) and in three (two bits a texel). */
const HALVES = hex(`cccc 8888 eeee ecc8 c880 feec fec8 ec80 c800 ffec fe80 e800 ffe8 ff00 fff0 f000
  f710 008e 7100 08ce 008c 7310 3100 8cce 088c 3110 6666 366c 17e8 0ff0 718e 399c
  aaaa f0f0 5a5a 33cc 3c3c 55aa 9696 a55a 73ce 13c8 324c 3bdc 6996 c33c 9966 0660
  0272 04e4 4e40 2720 c936 936c 39c6 639c 9336 9cc6 817e e718 ccf0 0fcc 7744 ee22`);
const THIRDS = hex(`aa685050 6a5a5040 5a5a4200 5450a0a8 a5a50000 a0a05050 5555a0a0 5a5a5050
  aa550000 aa555500 aaaa5500 90909090 94949494 a4a4a4a4 a9a59450 2a0a4250
  a5945040 0a425054 a5a5a500 55a0a0a0 a8a85454 6a6a4040 a4a45000 1a1a0500
  0050a4a4 aaa59090 14696914 69691400 a08585a0 aa821414 50a4a450 6a5a0200
  a9a58000 5090a0a8 a8a09050 24242424 00aa5500 24924924 24499224 50a50a50
  500aa550 aaaa4444 66660000 a5a0a5a0 50a050a0 69286928 44aaaa44 66666600
  aa444444 54a854a8 95809580 96969600 a85454a8 80959580 aa141414 96960000
  aaaa1414 a05050a0 a0a5a5a0 96000000 40804080 a9a8a9a8 aaaaaa44 2a4a5254`);

/** For each split, the texel in each later subset whose index is a bit shorter. In the first subset it is texel 0. */
const ANCHORS = [
  [],
  ['fffffffffffffffff282288f28228822ff6828ff28222ff66268ff22fffff22f'],
  [
    '33ff83ff88666533338f336a588685ff8f356a8ff3f5ffff3f55585a5a8dfc33',
    'f883ff38fffffff8f8f3f8f83f6affa8f3faa89a6f8f3668f3ffffffffff3ff8',
  ],
].map((lists) =>
  HALVES.map((_, split) => lists.reduce((texels, list) => texels | (1 << parseInt(list[split], 16)), 1)),
);

export function subsetOf(subsets: number, split: number, texel: number): number {
  return subsets === 1 ? 0 : subsets === 2 ? (HALVES[split] >> texel) & 1 : (THIRDS[split] >> (2 * texel)) & 3;
}

/** A bit for each texel whose index is a bit shorter. */
export function anchorsOf(subsets: number, split: number): number {
  return ANCHORS[subsets - 1][split];
}
