// Starts the workbench.

import { render } from "preact";
import { followSource } from "./engine/facts";
import { start } from "./keeping/start";
import { quickLane } from "./results/inquiry";
import { followStudy } from "./results/live";
import { followText } from "./settings/forms";
import { compact } from "./sharing/link";
import { Compact } from "./shell/Compact";
import { listenToKeys } from "./shell/keys";
import { Workbench } from "./shell/Workbench";
import { messageOf } from "./ui/notices";

async function main(root: HTMLElement): Promise<void> {
  try {
    // Its worker starts up while the rule is being found.
    quickLane.engine.connect();
    await start();
    followStudy();
    followText();
    if (!compact) {
      followSource(quickLane);
      listenToKeys();
    }
    root.replaceChildren();
    render(compact ? <Compact /> : <Workbench />, root);
  } catch (error) {
    root.replaceChildren();
    render(
      <p class="starting" role="alert">
        friction could not start in this browser, which may be too old. ({messageOf(error)})
      </p>,
      root,
    );
  }
}

const root = document.getElementById("app");
if (root) void main(root);
