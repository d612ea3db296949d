/** A square that faces +Z, with u along +X. Its normals lean towards +X by `lean`, a sine. */
export function plateObj({ lean = 0, z = 0, right = 1, head = '' } = {}) {
  const corners = [`-1 -1`, `${right} -1`, `${right} 1`, `-1 1`].map((corner) => `v ${corner} ${z}\n`).join('');
  const normal = `vn ${lean} 0 ${Math.sqrt(1 - lean ** 2)}\n`;
  return `${head}${corners}vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n${normal}f 1/1/1 2/2/1 3/3/1 4/4/1\n`;
}

export const highPlateObj = (lean: number, more: Parameters<typeof plateObj>[0] = {}) =>
  plateObj({ lean, z: 0.02, ...more });

export const smallBake = (settings: object = {}) =>
  JSON.stringify({ version: 1, settings: { size: 32, rays: 16, ...settings } });
