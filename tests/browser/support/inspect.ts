import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { join } from "node:path";

const PHONE = { width: 375, height: 740 };
const SCREENSHOTS = process.env.SCREENSHOTS;

/** Checks a screen in both themes and at phone width. With SCREENSHOTS set to a folder, it saves a picture of each. */
export async function inspect(page: Page, name: string): Promise<void> {
  const desktop = page.viewportSize();
  await expect(page.getByRole("status", { name: /^Loading/ })).toHaveCount(0);

  await useTheme(page, "dark");
  await expectAccessible(new AxeBuilder({ page }).withRules("color-contrast"), `${name}, dark`);
  await capture(page, `${name}-dark`);

  await useTheme(page, "light");
  await expectAccessible(new AxeBuilder({ page }), name);
  await capture(page, `${name}-light`);

  await page.setViewportSize(PHONE);
  await expect
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth), `${name} fits a phone`)
    .toBeLessThanOrEqual(PHONE.width);
  await capture(page, `${name}-phone`);
  if (desktop) await page.setViewportSize(desktop);
}

async function useTheme(page: Page, colorScheme: "light" | "dark"): Promise<void> {
  await page.emulateMedia({ colorScheme });
  await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", colorScheme);
  // Colours on their way would fail the check of contrast.
  await page.waitForFunction(() => !document.getAnimations().some((running) => running instanceof CSSTransition));
}

async function expectAccessible(axe: AxeBuilder, name: string): Promise<void> {
  // The legacy mode opens no second page, and the console has no frames.
  const { violations } = await axe.setLegacyMode().analyze();
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary ?? ""}`));
  expect.soft(serious, `axe on ${name}`).toEqual([]);
}

async function capture(page: Page, name: string): Promise<void> {
  if (!SCREENSHOTS) return;
  const fullPage = (await page.getByRole("dialog").count()) === 0;
  // The header is fixed, and would otherwise lie across the middle of the picture.
  if (fullPage) await page.evaluate("scrollTo(0, 0)");
  await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), fullPage, animations: "disabled" });
}
