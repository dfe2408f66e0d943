// Times a 1024 x 1024 soup in the page, and the same soup in the command that $PARLOUR names.

import { execFileSync } from "node:child_process";
import { shutDown, visit } from "./browser";
import { settled, shows } from "./visitor";

const EXPONENT = 14;
const PLAY_SECONDS = 4;

async function seconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

await visit("life", async (page) => {
  await page.selectOption("#pattern", "1024");
  await shows(page, "#population", /^5\d{5}$/);
  const saving = page.waitForEvent("download");
  await page.click("#life-save");
  const soup = await (await saving).path();

  await page.locator("#life-speed").fill("0");
  await page.click("#life-play");
  const generation = async () => Number(await page.innerText("#generation"));
  const first = await generation();
  const played = await seconds(() => page.waitForTimeout(1000 * PLAY_SECONDS));
  console.log(`${(((await generation()) - first) / played).toFixed(1)} frames a second`);

  await page.click("#life-play");
  // Opening it again drops the checkpoints, from which the step would otherwise start.
  await page.setInputFiles("#life-file", soup);
  await settled(page);
  await page.locator("#life-speed").fill(`${EXPONENT}`);
  const inPage = await seconds(async () => {
    await page.click("#life-step");
    await page.waitForFunction(
      (end) => document.getElementById("generation")?.textContent === end,
      `${2 ** EXPONENT}`,
    );
  });
  const command = process.env.PARLOUR ?? "parlour";
  const run = (generations: number) =>
    seconds(() => execFileSync(command, ["life", "run", soup, "-g", `${generations}`]));
  const native = (await run(2 ** EXPONENT)) - (await run(0));
  console.log(
    `${2 ** EXPONENT} generations: page ${inPage.toFixed(2)} s, native ${native.toFixed(2)} s`,
  );
  console.log(`${Math.round((100 * native) / inPage)}% of native speed`);
});
await shutDown();
