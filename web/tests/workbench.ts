// The workbench as a user handles it, at either width. Any test fails if the page throws, logs an
// error, shows an alert or asks the network for anything.

import { readFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { PAGE } from "./chromium.js";

export { PAGE, expect };

/** How many games the tests have simulated, in the page and on the command line. */
export const GAMES = "2000";

/** A d6 against a target: with `target = 4`, it passes half the time. */
export const SIMPLE = `title = "Simple test"
turns = 4

[parameters]
target = { value = 4, label = "Target", range = "2..6" } # a comment to keep

[steps]
roll = "orders += d6 >= target"

[measures]
passes = { value = "orders == 1", label = "It passes", better = "higher" }
`;

/** A link of version 1, made without the engine. */
export function linkTo(text: string | Buffer, name = "shared"): string {
  const body = Buffer.concat([Buffer.from(`${name}\n`), Buffer.from(text)]);
  return `${PAGE}#rule=1.${deflateSync(body).toString("base64url")}`;
}

export class Workbench {
  readonly report: Locator;
  readonly status: Locator;
  readonly editor: Locator;
  readonly dialog: Locator;

  constructor(
    readonly page: Page,
    readonly onPhone: boolean,
  ) {
    this.report = page.locator(".report");
    this.status = page.locator(".status");
    this.editor = page.getByRole("textbox", { name: "Rule text" });
    this.dialog = page.getByRole("dialog").last();
  }

  async visit(address = PAGE): Promise<void> {
    await this.page.goto(address);
    await expect(this.status).toBeVisible();
  }

  async press(target: Locator): Promise<void> {
    await (this.onPhone ? target.tap() : target.click());
  }

  async button(name: string, within: Page | Locator = this.page): Promise<void> {
    await this.press(within.getByRole("button", { name, exact: true }).first());
  }

  async menu(name: string, item: string | RegExp, within: Page | Locator = this.page) {
    await this.button(name, within);
    await this.press(this.page.getByRole("menuitem", { name: item }).first());
  }

  /** Fills in a dialog that asks one thing. */
  async reply(text: string): Promise<void> {
    await this.dialog.getByRole("textbox").fill(text);
    await this.press(this.dialog.locator("button.primary"));
  }

  async pane(name: "Settings" | "Rule text" | "Help"): Promise<void> {
    await this.press(this.page.getByRole(this.onPhone ? "button" : "tab", { name, exact: true }));
  }

  async results(tab?: string): Promise<void> {
    if (this.onPhone) await this.button("Results");
    if (tab) await this.press(this.page.getByRole("tab", { name: tab }));
  }

  /** Waits for an up-to-date answer that holds `words`. */
  async shows(words: string | RegExp): Promise<void> {
    await this.results();
    await expect(this.page.locator(".report:not(.stale) .answer")).toContainText(words);
  }

  /** The same, for words anywhere in the report. */
  async mentions(words: string | RegExp): Promise<void> {
    await this.results();
    await expect(this.page.locator(".report:not(.stale)")).toContainText(words);
  }

  async finished(): Promise<void> {
    await expect(this.status).toHaveAttribute("data-status", "done");
  }

  slider(name: string): Locator {
    return this.page.getByRole("slider", { name, exact: true });
  }

  async slide(name: string, value: number): Promise<void> {
    await this.pane("Settings");
    await this.slider(name).fill(String(value));
  }

  group(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  async rules(): Promise<void> {
    await this.press(this.page.getByRole("button", { name: /^Rules:/ }));
  }

  async ask(dice: string): Promise<void> {
    await this.rules();
    const box = this.dialog.getByLabel("A quick dice question");
    await box.fill(dice);
    await box.press("Enter");
  }

  async openBuiltIn(name: string): Promise<void> {
    await this.rules();
    await this.press(this.page.locator(`[data-rule="${name}"]`));
  }

  async openFile(name: string, content: string | Buffer): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.menu("Menu", "Open a file");
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  async paste(target: Locator, text: string): Promise<void> {
    await target.focus();
    await target.evaluate((element, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      const init = { clipboardData, bubbles: true, cancelable: true };
      element.dispatchEvent(new ClipboardEvent("paste", init));
    }, text);
  }

  /** Types at the end of the rule's text. */
  async append(text: string): Promise<void> {
    await this.pane("Rule text");
    await this.editor.press("Control+End");
    await this.page.keyboard.insertText(text);
  }

  async saved(action: () => Promise<void>): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  /** The open rule's text, as its file would have it. */
  async text(): Promise<string> {
    return (await this.saved(() => this.menu("Menu", "Save as a file"))).bytes.toString();
  }

  async textHolds(words: string): Promise<void> {
    await expect.poll(() => this.text()).toContain(words);
  }

  async askForReport(): Promise<void> {
    await (this.onPhone ? this.menu("Menu", "Download report") : this.button("Download report"));
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

export const test = base.extend<{ bench: Workbench }>({
  permissions: ["clipboard-read", "clipboard-write"],
  bench: async ({ context, page, isMobile }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => {
      if (message.type() === "error" && !message.text().includes("forbidden.invalid")) {
        faults.push(message.text());
      }
    });
    context.on("dialog", (dialog) => {
      if (dialog.type() !== "beforeunload") faults.push(`alert: ${dialog.message()}`);
      void dialog.accept();
    });
    context.on("request", (request) => {
      if (!/^(file|blob|data):/.test(request.url())) faults.push(`request: ${request.url()}`);
    });
    await context.setOffline(true);
    // Storage is not touched here: used so early in a file's load, Chromium's can be a stand-in
    // that no other tab or later load sees.
    await context.addInitScript((games) => {
      Storage.prototype.getItem = function (this: Record<string, string>, key) {
        const usual = key === "friction.preferences" ? JSON.stringify({ version: 1, games }) : null;
        return this[key] ?? usual;
      };
    }, GAMES);
    await use(new Workbench(page, isMobile));
    expect(faults).toEqual([]);
  },
});
