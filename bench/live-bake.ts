// From a click on Bake until the page has handed the first draft, and then the final map, to the GPU.
import { printTable } from './support/measure.ts';
import { withWindow } from './support/window.ts';

const rows: (string | number)[][] = [];
// Each has a window and a cache of its own, since no bake is made twice.
for (const label of ['First run', 'Second', 'Third']) {
  await withWindow([], async (page) => {
    await page.waitForTimeout(3000);
    const times = await page.getByRole('button', { name: 'Bake', exact: true }).evaluate(
      (button: HTMLElement) =>
        new Promise<number[]>((resolve) => {
          const [start, seen] = [performance.now(), [] as number[]];
          const observer = new MutationObserver(
            () => seen.push(Math.round(performance.now() - start)) === 2 && resolve(seen),
          );
          observer.observe(document.body, { subtree: true, attributeFilter: ['data-revision'] });
          button.click();
        }),
    );
    rows.push([label, ...times]);
  });
}
printTable(['Sample ship', 'Draft, ms', 'Final map, ms'], rows);
