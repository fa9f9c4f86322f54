// How the tests, the benchmark and the screenshot start the system's Chromium.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")]);

const executablePath = process.env.CHROMIUM || onPath.find((path) => existsSync(path));
if (!executablePath) throw new Error("Install Chromium, or name it in CHROMIUM");

export const launchOptions = { executablePath, args: ["--disable-gpu", "--disable-quic"] };

export const PAGE = new URL("../dist/friction.html", import.meta.url).href;
